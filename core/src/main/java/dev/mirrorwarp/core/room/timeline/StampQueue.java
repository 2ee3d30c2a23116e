package dev.mirrorwarp.core.room.timeline;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Entries, oldest first. One home's nearly always come in order, so each home has a plain queue, and only the rest a heap. */
public final class StampQueue {
    private static final int MAX_LANES = 16;

    private final List<Deque<Entry>> lanes = new ArrayList<>();
    private final Queue<Entry> stragglers = new PriorityQueue<>();

    /** Whichever holds the oldest entry. */
    private Queue<Entry> front = stragglers;

    private int size;

    public void add(Entry entry) {
        int number = entry.stamp().mirror() % MAX_LANES;
        while (lanes.size() <= number) {
            lanes.add(new ArrayDeque<>());
        }
        Deque<Entry> lane = lanes.get(number);
        Queue<Entry> queue = lane.isEmpty() || lane.getLast().compareTo(entry) < 0 ? lane : stragglers;
        queue.add(entry);
        size++;
        if (queue.peek() == entry) {
            consider(queue);
        }
    }

    public @Nullable Entry peek() {
        return front.peek();
    }

    public Entry remove() {
        Entry oldest = front.remove();
        size--;
        front = stragglers;
        for (int number = 0; number < lanes.size(); number++) {
            consider(lanes.get(number));
        }
        return oldest;
    }

    public int size() {
        return size;
    }

    private void consider(Queue<Entry> queue) {
        if (!queue.isEmpty() && (front.isEmpty() || queue.element().compareTo(front.element()) < 0)) {
            front = queue;
        }
    }
}
