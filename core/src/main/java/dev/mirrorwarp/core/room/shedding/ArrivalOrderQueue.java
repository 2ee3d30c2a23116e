package dev.mirrorwarp.core.room.shedding;

import dev.mirrorwarp.core.room.timeline.Entry;
import java.util.LinkedHashSet;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** First come, first run, as in the papers. A policy reaches every entry. */
final class ArrivalOrderQueue implements WaitingQueue {
    private final NavigableSet<Entry> valid = new TreeSet<>();
    private final NavigableSet<Entry> obsolete = new TreeSet<>();

    /** Both of those, in order of arrival. */
    private final Set<Entry> arrived = new LinkedHashSet<>();

    @Override
    public void add(Entry entry) {
        (entry.isSuperseded() ? obsolete : valid).add(entry);
        arrived.add(entry);
    }

    @Override
    public void superseded(Entry entry) {
        if (valid.remove(entry)) {
            obsolete.add(entry);
        }
    }

    @Override
    public @Nullable Entry oldest() {
        NavigableSet<Entry> older =
                valid.isEmpty() || (!obsolete.isEmpty() && obsolete.first().compareTo(valid.first()) < 0)
                        ? obsolete
                        : valid;
        return older.isEmpty() ? null : older.first();
    }

    @Override
    public Entry next() {
        return arrived.iterator().next();
    }

    @Override
    public boolean take(Entry next) {
        return arrived.remove(next) && (valid.remove(next) || obsolete.remove(next));
    }

    @Override
    public @Nullable Entry takeObsolete() {
        return takeFirst(obsolete);
    }

    @Override
    public @Nullable Entry takeValid() {
        return takeFirst(valid);
    }

    @Override
    public int size() {
        return arrived.size();
    }

    private @Nullable Entry takeFirst(NavigableSet<Entry> entries) {
        Entry first = entries.pollFirst();
        arrived.remove(first);
        return first;
    }
}
