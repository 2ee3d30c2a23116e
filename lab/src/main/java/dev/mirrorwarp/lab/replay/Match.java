package dev.mirrorwarp.lab.replay;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.input.TraceRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongSupplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plays a trace on a {@link Fleet}, simulated or real. It moves players between homes, injects the faults, and records
 * the history.
 */
final class Match {
    private record Heard(int mirror, Message message, long micros) {}

    private final int rows;
    private final MeshSpec mesh;
    private final Fleet fleet;
    private final HistorySink history;
    private final LongSupplier clockMicros;
    private final double speed;
    private final ToIntFunction<TraceRow> homes;
    private final Queue<Heard> news = new ConcurrentLinkedQueue<>();
    private final Queue<Faults.Fault> faults;
    private final List<MirrorTracker> trackers;
    private final List<RegionPlayers> playersByRegion = new ArrayList<>();
    private final HistoryMerger merger = new HistoryMerger(this::finalized);
    private final StallDetector stallDetector;

    private final OutageLog outages = new OutageLog();

    private long startMicros;
    /** Game time stands still while all mirrors are down. All figures are from after that, so the latest lead fits them. */
    private long gameLeadMicros;

    private long offered;
    private long lastFinalMicros;
    private long finalityGapMicros;
    private int evictions;
    private boolean finishing;

    /** {@code speed} divides the times of the trace and of the faults. */
    Match(Trace trace, MeshSpec mesh, Fleet fleet, HistorySink history, LongSupplier clockMicros, double speed) {
        this.mesh = mesh;
        this.fleet = fleet;
        this.history = history;
        this.clockMicros = clockMicros;
        this.speed = speed;
        rows = trace.rows().size();
        homes = mesh.homes(trace);
        faults = new ArrayDeque<>(mesh.faults().schedule());
        trackers =
                Stream.generate(MirrorTracker::new).limit(mesh.sites().size()).toList();
        stallDetector = new StallDetector(mesh);
    }

    /** Takes what a mirror says, from any thread. */
    void hear(int mirror, Message message) {
        news.add(new Heard(mirror, message, clockMicros.getAsLong()));
    }

    /** Starts the match if the mesh is up and its clocks agree, and returns whether it did. */
    boolean begin() {
        readNews();
        if (!trackers.stream().allMatch(MirrorTracker::isInSync)) {
            return false;
        }
        startMicros = clockMicros.getAsLong();
        lastFinalMicros = startMicros;
        finalityGapMicros = 0;
        evictions = 0;
        IntStream.range(0, trackers.size())
                .forEach(region -> playersByRegion.add(new RegionPlayers(region, mesh, trackers, fleet)));
        return true;
    }

    /** What the clock reads at a time of the trace. */
    long dueMicros(long traceMicros) {
        return startMicros + (long) ((double) traceMicros / speed);
    }

    /** Gives the next rows to their players. */
    void offer(List<TraceRow> due, ToLongFunction<TraceRow> dueMicros) {
        offered += due.size();
        due.stream()
                .collect(Collectors.groupingBy(homes::applyAsInt, TreeMap::new, Collectors.toList()))
                .forEach((region, own) -> playersByRegion.get(region).offer(own, dueMicros));
    }

    /**
     * Does all that is due, and returns when that should next be.
     *
     * @throws ReplayException if the match has stalled
     */
    long advance() {
        readNews();
        boolean played = finalRows() == rows;
        // With nothing left to play, waiting for a fault would show nothing.
        while (!faults.isEmpty() && (played || dueMicros(faults.element().micros()) <= clockMicros.getAsLong())) {
            strike(faults.remove());
        }
        readNews();
        long now = clockMicros.getAsLong();
        long next =
                faults.isEmpty() ? Long.MAX_VALUE : dueMicros(faults.element().micros());
        trackers.forEach(tracker -> tracker.advance(now));
        if (!played) {
            for (RegionPlayers regionPlayers : playersByRegion) {
                regionPlayers.advance(now);
                next = Math.min(next, regionPlayers.deadlineMicros());
            }
        } else if (!finishing) {
            finishing = true;
            alive().forEach(mirror -> fleet.send(mirror, new Message.Finish(merger.lastRowCut())));
        }
        watch(now);
        return next;
    }

    long finalRows() {
        return merger.rows();
    }

    boolean isOver() {
        return finishing && unfinished().isEmpty();
    }

    /** @throws ReplayException if the mirrors' states differ */
    MatchResult end() {
        List<Map<String, Long>> states = alive().mapToObj(
                        mirror -> requireNonNull(trackers.get(mirror).done).state())
                .toList();
        if (!states.stream().allMatch(states.get(0)::equals)) {
            throw new ReplayException("the mirrors have ended with different states");
        }
        List<MirrorMetrics> figures = new ArrayList<>();
        alive().forEach(mirror -> {
            Message.Done done = requireNonNull(trackers.get(mirror).done);
            history.state(mirror, done.state());
            figures.add(done.figures());
        });
        return new MatchResult(
                alive().mapToObj(mesh.names()::get).toList(),
                figures,
                merger.hashOf(merger.lastRowCut()),
                new RecoveryStats(
                        playersByRegion.stream()
                                .mapToInt(regionPlayers -> regionPlayers.moves)
                                .sum(),
                        evictions,
                        longestMillis(regionPlayers -> regionPlayers.pauseMicros),
                        longestMillis(regionPlayers -> regionPlayers.failoverMicros),
                        (double) finalityGapMicros / 1_000),
                startMicros + gameLeadMicros,
                outages.until(clockMicros.getAsLong() - startMicros));
    }

    private void readNews() {
        for (Heard heard = news.poll(); heard != null; heard = news.poll()) {
            read(heard.mirror, heard.message, heard.micros);
        }
    }

    private void read(int mirror, Message message, long micros) {
        long finalCut = merger.finalCut();
        if (message instanceof Message.Status status) {
            trackers.get(mirror).hear(status, micros);
            noteService(mirror, status, micros);
        } else if (message instanceof Message.Accepted accepted) {
            playersByRegion.forEach(regionPlayers -> regionPlayers.accepted(mirror, accepted.rows(), micros));
        } else if (message instanceof Message.Settled cut) {
            merger.hear(cut);
        } else if (message instanceof Message.Final cut) {
            merger.hear(nameOf(mirror), cut);
            // A restarted mirror may finalize a cut again, if it had not yet stored that it was final.
            if (trackers.get(mirror).deliver(cut.cut())) {
                cut.results().forEach(result -> history.result(mirror, result.row(), result.value()));
            }
        } else if (message instanceof Message.PutOut) {
            evictions++;
        } else if (message instanceof Message.Done done) {
            trackers.get(mirror).done = done;
        }
        if (merger.finalCut() > finalCut && !finishing) {
            finalityGapMicros = Math.max(finalityGapMicros, micros - lastFinalMicros);
            lastFinalMicros = micros;
        }
    }

    private void noteService(int mirror, Message.Status status, long micros) {
        boolean hasBegun = !playersByRegion.isEmpty();
        if (status.shift() != 0 && !trackers.get(mirror).isStruck()) {
            gameLeadMicros = status.gameMicros() - micros;
            outages.up(nameOf(mirror), micros - startMicros);
        } else if (status.shift() == 0 && hasBegun) {
            outages.down(nameOf(mirror), Outage.Cause.OUT_OF_THE_MESH, micros - startMicros);
        }
    }

    private void finalized(int row) {
        history.event(row);
        playersByRegion.forEach(regionPlayers -> regionPlayers.finalized(row));
    }

    private void strike(Faults.Fault fault) {
        MirrorTracker tracker = trackers.get(fault.mirror());
        tracker.strike(clockMicros.getAsLong());
        switch (fault.kind()) {
            case CRASH -> {
                tracker.down = true;
                fleet.crash(fault.mirror());
            }
            case RESTART -> {
                tracker.down = false;
                fleet.restart(fault.mirror());
            }
            case ISOLATE, RECONNECT -> {
                tracker.isolations += fault.kind() == Faults.Kind.ISOLATE ? 1 : -1;
                fleet.isolate(IntStream.range(0, trackers.size())
                        .filter(mirror -> trackers.get(mirror).isolations > 0)
                        .boxed()
                        .collect(Collectors.toSet()));
            }
        }
        if (tracker.isStruck()) {
            Outage.Cause cause = tracker.down ? Outage.Cause.CRASHED : Outage.Cause.CUT_OFF;
            outages.down(nameOf(fault.mirror()), cause, clockMicros.getAsLong() - startMicros);
        }
    }

    private String nameOf(int mirror) {
        return mesh.sites().get(mirror).name();
    }

    private void watch(long micros) {
        if (finishing) {
            stallDetector.await(unfinished(), micros);
        } else {
            // While the faults leave no majority, a lack of progress is not a stall.
            boolean hopeful =
                    2 * trackers.stream().filter(MirrorTracker::isStruck).count() < trackers.size();
            stallDetector.check(hopeful ? offered : finalRows(), finalRows(), micros);
        }
    }

    private List<String> unfinished() {
        return alive().filter(mirror -> trackers.get(mirror).done == null)
                .mapToObj(mesh.names()::get)
                .toList();
    }

    private IntStream alive() {
        return IntStream.range(0, trackers.size()).filter(mirror -> !trackers.get(mirror).down);
    }

    private double longestMillis(ToLongFunction<RegionPlayers> micros) {
        return (double) playersByRegion.stream().mapToLong(micros).max().orElseThrow() / 1_000;
    }
}
