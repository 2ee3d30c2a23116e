package dev.mirrorwarp.bench.smallrooms;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Fills a host's rooms, many at a time, since a busy server is slow to answer each player. */
final class Seating {
    private static final int ROOMS_AT_ONCE = 32;
    private static final long READ_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(2);

    private Seating() {}

    /** Returns the seats, room by room. */
    static List<RoomHost.Seat> fill(RoomHost host, int rooms) throws InterruptedException, ExecutionException {
        ExecutorService joiners = Executors.newFixedThreadPool(ROOMS_AT_ONCE);
        try {
            List<Future<List<RoomHost.Seat>>> filling = new ArrayList<>();
            while (filling.size() < rooms) {
                int room = filling.size();
                filling.add(joiners.submit(() -> host.fill(room)));
            }
            List<RoomHost.Seat> seats = new ArrayList<>();
            long readNanos = System.nanoTime();
            for (Future<List<RoomHost.Seat>> room : filling) {
                seats.addAll(room.get());
                // Either server drops a client that leaves its pings unanswered.
                if (System.nanoTime() - readNanos > READ_INTERVAL_NANOS) {
                    seats.forEach(seat -> seat.socket().read(update -> {}));
                    readNanos = System.nanoTime();
                }
            }
            return seats;
        } finally {
            joiners.shutdownNow();
        }
    }
}
