package dev.mirrorwarp.core.timeline;

import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.BrokenInvariant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The entries that are not yet final, by stamp and by cut. */
final class History {
    private final Map<Stamp, Entry> byStamp = new LinkedHashMap<>();
    private final NavigableMap<Long, List<Entry>> placedByCut = new TreeMap<>();
    private long settledCut;

    @Nullable
    Entry find(Stamp stamp) {
        return byStamp.get(stamp);
    }

    Entry add(Entry entry) {
        BrokenInvariant.unless(entry.stamp().cut() > settledCut, "no event appears behind a settled cut");
        byStamp.put(entry.stamp(), entry);
        return entry;
    }

    /** Forgets an entry that was never placed. */
    void remove(Entry entry) {
        byStamp.remove(entry.stamp());
    }

    void place(Entry entry) {
        entry.placed = true;
        placedByCut
                .computeIfAbsent(entry.stamp().cut(), cut -> new ArrayList<>())
                .add(entry);
    }

    /** The placed entries that this cut adds to the one before, in stamp order. */
    List<Entry> of(long cut) {
        List<Entry> entries = placedByCut.getOrDefault(cut, new ArrayList<>());
        entries.sort(null);
        return entries;
    }

    void forEachAfter(Stamp stamp, Consumer<Entry> action) {
        for (List<Entry> entries : placedByCut.tailMap(stamp.cut()).values()) {
            for (Entry entry : entries) {
                if (stamp.isBefore(entry.stamp())) {
                    action.accept(entry);
                }
            }
        }
    }

    /** One home's commands after the settled cut, placed or not. */
    List<Entry> unsettledOf(int mirror) {
        return byStamp.values().stream()
                .filter(entry -> entry.header != null
                        && entry.stamp().mirror() == mirror
                        && entry.stamp().cut() > settledCut)
                .toList();
    }

    long settledCut() {
        return settledCut;
    }

    void settled(long cut) {
        settledCut = cut;
    }

    List<Entry> drop(long cut) {
        List<Entry> entries = Objects.requireNonNullElse(placedByCut.remove(cut), List.of());
        entries.forEach(this::remove);
        return entries;
    }

    int size() {
        return byStamp.size();
    }
}
