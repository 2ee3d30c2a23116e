package dev.mirrorwarp.lab.input;

import java.util.List;

/**
 * One command of a trace.
 *
 * @param number its place in time order, from 1
 * @param micros when it reaches the player's home, from the start of the match, rounded down
 * @param reads the keys that its rule reads
 * @param writes the keys that it reads and then changes
 * @param sets the keys that it overwrites unread
 * @param paddedBytes the size to which its payload is padded, if it is smaller
 */
public record TraceRow(
        int number,
        long micros,
        String player,
        List<String> reads,
        List<String> writes,
        List<String> sets,
        int paddedBytes) {
    public TraceRow {
        reads = List.copyOf(reads);
        writes = List.copyOf(writes);
        sets = List.copyOf(sets);
    }

    public TraceRow(
            int number, long micros, String player, List<String> reads, List<String> writes, List<String> sets) {
        this(number, micros, player, reads, writes, sets, 0);
    }
}
