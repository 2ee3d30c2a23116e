package dev.mirrorwarp.core.health;

import java.util.EnumMap;
import java.util.Map;

/** One mirror's counts since its start. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box on every packet.
public final class Counters {
    private final long[] counts = new long[Counter.values().length];

    public void add(Counter counter) {
        add(counter, 1);
    }

    public void add(Counter counter, long amount) {
        counts[counter.ordinal()] += amount;
    }

    public long get(Counter counter) {
        return counts[counter.ordinal()];
    }

    public Map<Counter, Long> snapshot() {
        Map<Counter, Long> snapshot = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.values()) {
            snapshot.put(counter, get(counter));
        }
        return snapshot;
    }

    /** Adds these counts to others, and starts again from 0. */
    public void moveTo(Counters total) {
        for (int i = 0; i < counts.length; i++) {
            total.counts[i] += counts[i];
            counts[i] = 0;
        }
    }
}
