package dev.mirrorwarp.core.room.shedding;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.room.timeline.Entry;
import dev.mirrorwarp.core.room.timeline.StampQueue;
import org.jspecify.annotations.Nullable;

/** Oldest stamp first. A policy reaches only the front, so even placeholders take their places in order, which is cheapest. */
final class StampOrderQueue implements WaitingQueue {
    private final StampQueue queue = new StampQueue();

    @Override
    public void add(Entry entry) {
        queue.add(entry);
    }

    @Override
    public void superseded(Entry entry) {}

    @Override
    public @Nullable Entry oldest() {
        return queue.peek();
    }

    @Override
    public Entry next() {
        return requireNonNull(queue.peek());
    }

    @Override
    public boolean take(Entry next) {
        boolean waiting = queue.peek() == next;
        if (waiting) {
            queue.remove();
        }
        return waiting;
    }

    @Override
    public @Nullable Entry takeObsolete() {
        return queue.size() > 0 && next().isSuperseded() ? queue.remove() : null;
    }

    @Override
    public @Nullable Entry takeValid() {
        return queue.size() > 0 && !next().isSuperseded() ? queue.remove() : null;
    }

    @Override
    public int size() {
        return queue.size();
    }
}
