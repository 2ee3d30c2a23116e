package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.lab.input.TraceRow;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * The players of one region. They keep each row until it is final. When their home stops serving, they move to the nearest
 * mirror that does, and send it all of those rows again, in order.
 */
final class RegionPlayers {
    /** TCP, the WebSocket handshake and the join. */
    private static final int ROUND_TRIPS_TO_MOVE = 3;

    private static final long NEVER = Long.MAX_VALUE;

    private record Pending(TraceRow row, long dueMicros) {}

    private final int region;
    private final MeshSpec mesh;
    private final List<MirrorTracker> trackers;
    private final Fleet fleet;
    private final Set<String> players = new HashSet<>();
    private final Map<Integer, Pending> unfinal = new LinkedHashMap<>();

    private int home;
    private long shift;
    private boolean connected = true;
    private long arrivalMicros = NEVER;
    /** When play stopped, unless it has resumed. */
    private long lostMicros = NEVER;

    private int lastResent;

    int moves;
    long pauseMicros;
    long failoverMicros;

    RegionPlayers(int region, MeshSpec mesh, List<MirrorTracker> trackers, Fleet fleet) {
        this.region = region;
        this.mesh = mesh;
        this.trackers = trackers;
        this.fleet = fleet;
        home = region;
        shift = trackers.get(home).shift();
    }

    void offer(List<TraceRow> rows, ToLongFunction<TraceRow> dueMicros) {
        for (TraceRow row : rows) {
            players.add(row.player());
            unfinal.put(row.number(), new Pending(row, dueMicros.applyAsLong(row)));
        }
        if (connected) {
            fleet.send(home, new Message.Play(shift, rows));
        }
    }

    void accepted(int mirror, List<Integer> rows, long micros) {
        if (mirror != home || !connected) {
            return;
        }
        for (int row : rows) {
            Pending pending = unfinal.get(row);
            if (row == lastResent) {
                resume(micros);
            } else if (pending != null && row > lastResent) {
                pauseMicros = Math.max(pauseMicros, micros - pending.dueMicros);
            }
        }
    }

    void finalized(int row) {
        unfinal.remove(row);
    }

    void advance(long micros) {
        if (shift != 0 && trackers.get(home).shift() != shift) {
            if (lostMicros == NEVER && !players.isEmpty()) {
                lostMicros = trackers.get(home).troubleMicros();
                moves += players.size();
            }
            shift = 0;
            connected = false;
            arrivalMicros = NEVER;
        }
        if (shift == 0) {
            IntStream.range(0, trackers.size())
                    .filter(mirror -> trackers.get(mirror).shift() != 0)
                    .boxed()
                    .min(Comparator.comparingLong(this::roundTripMicros))
                    .ifPresent(nearest -> {
                        home = nearest;
                        shift = trackers.get(home).shift();
                        arrivalMicros = micros + ROUND_TRIPS_TO_MOVE * roundTripMicros(home);
                    });
        }
        if (micros >= arrivalMicros) {
            arrive(micros);
        }
    }

    long deadlineMicros() {
        return arrivalMicros;
    }

    private void arrive(long micros) {
        arrivalMicros = NEVER;
        connected = true;
        List<TraceRow> rows = unfinal.values().stream().map(Pending::row).toList();
        if (rows.isEmpty()) {
            resume(micros);
        } else {
            lastResent = rows.get(rows.size() - 1).number();
            fleet.send(home, new Message.Play(shift, rows));
        }
    }

    private void resume(long micros) {
        failoverMicros = Math.max(failoverMicros, micros - lostMicros);
        lostMicros = NEVER;
    }

    private long roundTripMicros(int mirror) {
        return mesh.sites().get(mirror).latencyMicros().get(region)
                + mesh.sites().get(region).latencyMicros().get(mirror);
    }
}
