package dev.mirrorwarp.core.timeline;

import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The entries to look at again, oldest first: so each is seen once, after all that could still change its reads. */
final class Agenda {
    private final Queue<Entry> entries = new PriorityQueue<>();

    void add(Entry entry, @Nullable Entry culprit) {
        if (!entry.onAgenda) {
            entry.onAgenda = true;
            entry.culprit = culprit;
            entries.add(entry);
        }
    }

    @Nullable
    Entry peek() {
        return entries.peek();
    }

    Entry take() {
        Entry entry = entries.remove();
        entry.onAgenda = false;
        return entry;
    }
}
