package dev.mirrorwarp.bench.wan;

import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.bench.peers.PlainCodec;
import dev.mirrorwarp.bench.peers.PlainWorld;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A node of Aeron or JGroups. It applies the others' events in order of arrival, so unlike mirrors the nodes do not
 * converge.
 */
final class FifoNode {
    private final int number;
    private final Stopwatch stopwatch;
    private final PlainWorld world = new PlainWorld();
    private final long[] nextSerials;

    /** Each sender deals its events to this many streams in turn, and order holds only within one. */
    FifoNode(int number, int streams, Stopwatch stopwatch) {
        nextSerials = LongStream.range(0, (long) DriverThreads.NODES * streams).toArray();
        this.number = number;
        this.stopwatch = stopwatch;
    }

    static List<FifoNode> all(int streams, Stopwatch stopwatch) {
        return IntStream.range(0, DriverThreads.NODES)
                .mapToObj(number -> new FifoNode(number, streams, stopwatch))
                .toList();
    }

    static byte[] encode(long serial, CommandSequence.Act act) {
        return ByteBuffer.allocate(Long.BYTES + PlainCodec.BYTES)
                .putLong(serial)
                .put(PlainCodec.encode(act))
                .array();
    }

    /** After a gap it applies no more of that stream's events, and so never has them all. */
    synchronized void receive(ByteBuffer message) {
        long serial = message.getLong();
        int stream = (int) (serial % nextSerials.length);
        if (serial == nextSerials[stream]) {
            nextSerials[stream] += nextSerials.length;
            world.apply(PlainCodec.decode(message));
            stopwatch.stop(serial, number, System.nanoTime());
        }
    }

    /** Whether it has applied each of the others' events with a serial below this. */
    synchronized boolean hasAll(long events) {
        return LongStream.of(nextSerials).allMatch(next -> Stopwatch.homeOf(next) == number || next >= events);
    }
}
