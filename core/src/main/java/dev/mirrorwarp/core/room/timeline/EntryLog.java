package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.BrokenInvariant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A room's entries that are not yet final, by cut and by stamp. */
final class EntryLog {
    /** What one cut adds to the one before. */
    private static final class Page {
        final long cut;
        final EntryMap entries = new EntryMap();
        PackedCommands pack = PackedCommands.EMPTY;

        Page(long cut) {
            this.cut = cut;
        }
    }

    private final NavigableMap<Long, Page> pages = new TreeMap<>();
    /** By the low bits of their cuts, the pages last looked up. Arrivals and own commands are often a cut apart. */
    private final @Nullable Page[] recent = new Page[4];

    private long settledCut;

    /** Later pages hold only entries that wait, such as timers. */
    private long lastPlacedCut;

    private int size;

    @Nullable
    Entry find(Stamp stamp) {
        Page page = existingPage(stamp.cut());
        return page == null ? null : page.entries.find(stamp);
    }

    Entry add(Entry entry) {
        Stamp stamp = entry.stamp();
        BrokenInvariant.unless(stamp.cut() > settledCut, "no event appears in a settled cut");
        pageOf(stamp.cut()).entries.add(entry);
        size++;
        return entry;
    }

    /** Forgets an entry that was never placed. */
    void remove(Entry entry) {
        Page page = pageOf(entry.stamp().cut());
        page.entries.remove(entry);
        size--;
        if (page.entries.size() == 0 && page.pack.size() == 0) {
            removePage(page.cut);
        }
    }

    void place(Entry entry) {
        entry.stage = Entry.Stage.PLACED;
        lastPlacedCut = Math.max(lastPlacedCut, entry.stamp().cut());
    }

    /** Gives an entry up, and returns the pack that is to have it. */
    PackedCommands pack(Entry entry) {
        Page page = pageOf(entry.stamp().cut());
        page.entries.remove(entry);
        if (page.pack == PackedCommands.EMPTY) {
            page.pack = new PackedCommands(requireNonNull(entry.header).room());
        }
        return page.pack;
    }

    /** Takes back an entry that was packed. */
    void unpack(Entry entry) {
        size--;
        place(add(entry));
    }

    /** It changes nothing, so game code may ask. */
    PackedCommands packOf(long cut) {
        Page page = recentPage(cut);
        page = page != null ? page : pages.get(cut);
        return page == null ? PackedCommands.EMPTY : page.pack;
    }

    List<PackedCommands> unsettledPacks(long firstCut, long lastCut) {
        return pages.tailMap(Math.max(firstCut, settledCut + 1)).values().stream()
                .takeWhile(page -> page.cut <= Math.min(lastCut, lastPlacedCut))
                .map(page -> page.pack)
                .toList();
    }

    /** The placed entries that this cut adds to the one before, in stamp order, but for those that are packed. */
    List<Entry> of(long cut) {
        Page page = pages.get(cut);
        List<Entry> entries = page == null ? new ArrayList<>() : page.entries.values();
        entries.removeIf(entry -> !entry.isPlaced());
        entries.sort(null);
        return entries;
    }

    /** Visits the placed entries after a stamp, but for those that are packed. */
    void forEachAfter(Stamp stamp, Consumer<Entry> action) {
        for (Page page : pages.subMap(stamp.cut(), true, lastPlacedCut, true).values()) {
            for (Entry entry : page.entries.values()) {
                if (entry.isPlaced() && stamp.isBefore(entry.stamp())) {
                    action.accept(entry);
                }
            }
        }
    }

    /** The entries after the settled cut, placed or not, but for those that are packed. */
    Stream<Entry> unsettled() {
        return pages.tailMap(settledCut, false).values().stream().flatMap(page -> page.entries.values().stream());
    }

    /** One home's commands after the settled cut, placed or not, but for those that are packed. */
    List<Entry> unsettledOf(int mirror) {
        return unsettled()
                .filter(entry -> entry.header != null && entry.stamp().mirror() == mirror)
                .toList();
    }

    /** The first cut after the settled one that has an entry, or {@link Long#MAX_VALUE}. */
    long firstOpenCut() {
        if (recentPage(settledCut + 1) != null) {
            return settledCut + 1;
        }
        Long cut = pages.higherKey(settledCut);
        return cut == null ? Long.MAX_VALUE : cut;
    }

    long settledCut() {
        return settledCut;
    }

    void settled(long cut) {
        settledCut = Math.max(settledCut, cut);
    }

    /** Makes all after a cut unsettled. */
    void rewind(long cut) {
        settledCut = cut;
    }

    /** Forgets a cut, and returns its entries that were not packed. */
    Collection<Entry> drop(long cut) {
        Page page = removePage(cut);
        if (page == null) {
            return List.of();
        }
        size -= page.entries.size() + page.pack.size();
        return page.entries.values();
    }

    int size() {
        return size;
    }

    private Page pageOf(long cut) {
        Page page = existingPage(cut);
        return page != null ? page : pages.computeIfAbsent(cut, Page::new);
    }

    private @Nullable Page existingPage(long cut) {
        Page page = recentPage(cut);
        if (page == null) {
            page = pages.get(cut);
            recent[slotOf(cut)] = page;
        }
        return page;
    }

    private @Nullable Page removePage(long cut) {
        recent[slotOf(cut)] = null;
        return pages.remove(cut);
    }

    private @Nullable Page recentPage(long cut) {
        Page page = recent[slotOf(cut)];
        return page != null && page.cut == cut ? page : null;
    }

    private int slotOf(long cut) {
        return (int) cut & (recent.length - 1);
    }
}
