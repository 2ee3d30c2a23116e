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
    private static final long READ_INTERVAL_SECONDS = 2;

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
            joiners.shutdown();
            // Either server drops a client that leaves its pings unanswered.
            while (!joiners.awaitTermination(READ_INTERVAL_SECONDS, TimeUnit.SECONDS)) {
                seated(filling).forEach(seat -> seat.socket().read(update -> {}));
            }
            return seated(filling);
        } finally {
            joiners.shutdownNow();
        }
    }

    /** The seats of the rooms that are full by now. */
    private static List<RoomHost.Seat> seated(List<Future<List<RoomHost.Seat>>> rooms)
            throws InterruptedException, ExecutionException {
        List<RoomHost.Seat> seats = new ArrayList<>();
        for (Future<List<RoomHost.Seat>> room : rooms) {
            if (room.isDone()) {
                seats.addAll(room.get());
            }
        }
        return seats;
    }
}
