package dev.mirrorwarp.sim.chaos;

import dev.mirrorwarp.core.cluster.MirrorReport;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.membership.MeshView;
import dev.mirrorwarp.core.store.MemoryDisk;
import dev.mirrorwarp.sim.Bottleneck;
import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Does the damage, and later undoes all that can be. */
final class FaultInjector {
    enum Fault {
        CRASH,
        /** A crash, and another while the epoch is changing. */
        SECOND_CRASH,
        POWER_CUT_OF_ALL,
        WIPE,
        /** The disk is put back from a backup that was taken a little earlier. */
        RESTORE,
        /** A mirror that is down is removed from the mesh, and later added again under its name. */
        RETIRE,
        LEAVE,
        PAUSE,
        CLOCK_STEP,
        ISOLATION,
        ONE_WAY_ISOLATION,
        BROKEN_LINK,
        ONE_WAY_LINK,
        SPLIT,
        /** The leader reaches just under half of the others. */
        LEADER_CUT,
        /** All that a mirror sends shares one narrow link. */
        NARROW_UPLINK,
        SLOW_RULES,
        SLOW_DISK
    }

    private final Simulation simulation;
    private final Choices choices;
    private final int size;
    private final List<Fault> repertoire = new ArrayList<>();
    private final int[][] blocks;
    private final List<String> log = new ArrayList<>();
    private final IntConsumer onDiskReplaced;
    private final Duration[] diskLatencies;

    /** Only one disk goes in a run: the promise is for a minority, and a second might go before the first is replaced. */
    private boolean diskLost;

    private boolean restored;
    private boolean slowedRules;
    private int pending;

    /** The process that was asked to remove a mirror, until that one has stopped. It may have to wait for the other faults to end. */
    private @Nullable Mirror remover;

    FaultInjector(Simulation simulation, Choices choices, IntConsumer onDiskReplaced) {
        this.onDiskReplaced = onDiskReplaced;
        this.simulation = simulation;
        this.choices = choices;
        size = simulation.mirrors().size();
        blocks = new int[size][size];
        diskLatencies = new Duration[size];
        for (int mirror = 0; mirror < size; mirror++) {
            diskLatencies[mirror] = Duration.ofMillis(choices.of(0, 2, 20, 150));
            simulation.mirror(mirror).setDiskLatency(diskLatencies[mirror]);
        }
        // A run with a few kinds of fault goes deeper into them than one with all.
        for (int kinds = 1 + choices.below(6); kinds > 0; kinds--) {
            repertoire.add(choices.of(Fault.values()));
        }
        simulation.tap((from, to, datagram) -> blocks[from][to] == 0);
    }

    void strike() {
        int a = choices.below(size);
        int b = (a + 1 + choices.below(size - 1)) % size;
        Fault fault = repertoire.get(choices.below(repertoire.size()));
        Duration length = choices.of(
                choices.millis(0, 300),
                choices.millis(300, 3_000),
                choices.millis(300, 3_000),
                choices.millis(3_000, 20_000));
        log.add(simulation.time().micros() / 1_000 + " ms: " + fault + " of m" + a + " and m" + b + " for "
                + length.toMillis() + " ms");
        SimulatedMirror victim = simulation.mirror(a);
        switch (fault) {
            case CRASH -> crash(victim, length);
            case SECOND_CRASH -> {
                crash(victim, length);
                after(choices.millis(1_400, 2_600), () -> crash(simulation.mirror(b), choices.millis(0, 3_000)));
            }
            case POWER_CUT_OF_ALL ->
                simulation.mirrors().forEach(mirror -> crash(mirror, length.plus(choices.millis(0, 1_000))));
            case WIPE -> wipe(a, length);
            case RESTORE -> restore(a, length);
            case RETIRE -> retire(a, b, length);
            case LEAVE -> {
                victim.leave();
                after(Duration.ofSeconds(3), () -> crash(victim, length));
            }
            case PAUSE -> victim.pause(length);
            case CLOCK_STEP -> victim.stepClock(Duration.ofMillis(choices.of(-5_000, -40, 600, 3_600_000)));
            case ISOLATION -> block((from, to) -> from == a || to == a, length);
            case ONE_WAY_ISOLATION ->
                block(choices.chance(0.5) ? (from, to) -> from == a : (from, to) -> to == a, length);
            case BROKEN_LINK -> block((from, to) -> (from == a && to == b) || (from == b && to == a), length);
            case ONE_WAY_LINK -> block((from, to) -> from == a && to == b, length);
            case LEADER_CUT -> block(leaderCut(), length);
            case NARROW_UPLINK -> narrowUplink(a, length);
            case SLOW_RULES -> {
                slowedRules = true;
                victim.slowDown(choices.millis(20, 200));
                after(length, () -> victim.slowDown(Duration.ZERO));
            }
            case SLOW_DISK -> {
                victim.setDiskLatency(choices.millis(500, 4_000));
                after(length, () -> victim.setDiskLatency(diskLatencies[a]));
            }
            case SPLIT -> {
                int side = choices.below(1 << size);
                block((from, to) -> (side >> from & 1) != (side >> to & 1), length);
            }
        }
    }

    /** Runs until the last fault has ended, and takes the loss off the routes. */
    void relent() {
        simulation.reroute(route -> route.withLoss(0).withCorruption(0));
        simulation.time().runUntil(() -> pending == 0, Long.MAX_VALUE / 2);
    }

    /** Leaves a bare majority sound. The others are slow, or lose some of their links, until the result is run. */
    Runnable spareOnlyAMajority() {
        List<Integer> order = new ArrayList<>(IntStream.range(0, size).boxed().toList());
        Collections.shuffle(order, choices.random);
        List<Integer> others = order.subList(size / 2 + 1, size);
        boolean[][] broken = new boolean[size][size];
        Links links = choices.chance(0.5) ? leaderCut() : (from, to) -> broken[from][to];
        for (int other : others) {
            for (int peer = 0; peer < size; peer++) {
                broken[other][peer] = choices.chance(0.3);
                broken[peer][other] = choices.chance(0.3);
            }
        }
        boolean slow = choices.chance(0.3);
        log.add(simulation.time().micros() / 1_000 + " ms: a lasting "
                + (slow ? "slow disk on " + others : "partition"));
        if (slow) {
            others.forEach(other -> simulation.mirror(other).setDiskLatency(Duration.ofSeconds(8)));
            return () -> others.forEach(other -> simulation.mirror(other).setDiskLatency(diskLatencies[other]));
        }
        if (choices.chance(0.3)) {
            simulation.mirrors().forEach(mirror -> crash(mirror, choices.millis(0, 1_000)));
        }
        count(links, 1);
        return () -> count(links, -1);
    }

    /** Whether nothing is still to come of the faults so far. */
    boolean areOver() {
        return pending == 0
                && simulation.mirrors().stream()
                        .noneMatch(each -> each.isUp() && each.mirror().equals(remover));
    }

    boolean hasRestoredADisk() {
        return restored;
    }

    boolean hasSlowedRules() {
        return slowedRules;
    }

    List<String> log() {
        return log;
    }

    private void crash(SimulatedMirror mirror, Duration downtime) {
        mirror.crash();
        restartAfter(downtime, mirror);
    }

    private void wipe(int mirror, Duration downtime) {
        if (!diskLost) {
            diskLost = true;
            empty(mirror, downtime);
        }
    }

    private void empty(int mirror, Duration downtime) {
        onDiskReplaced.accept(mirror);
        simulation.mirror(mirror).wipe();
        restartAfter(downtime, simulation.mirror(mirror));
    }

    private void restore(int mirror, Duration age) {
        if (diskLost) {
            return;
        }
        diskLost = true;
        SimulatedMirror machine = simulation.mirror(mirror);
        MemoryDisk backup = machine.backUp();
        // At worst a minority misses what happens next, and is then all that the backup meets.
        boolean forks = choices.chance(0.5);
        List<SimulatedMirror> others =
                simulation.mirrors().stream().filter(other -> other != machine).toList();
        int missing = (size - 1) / 2;
        if (forks) {
            others.subList(0, missing).forEach(other -> crash(other, age.plusMillis(100)));
        }
        after(age, () -> {
            if (forks) {
                others.subList(missing, others.size()).forEach(other -> crash(other, choices.millis(2_000, 8_000)));
            }
            restored = true;
            onDiskReplaced.accept(mirror);
            machine.restore(backup);
            // An operator does as the mirror says.
            machine.onHalt(halt -> empty(mirror, choices.millis(0, 2_000)));
            restartAfter(choices.millis(0, 2_000), machine);
        });
    }

    private void retire(int mirror, int asked, Duration downtime) {
        if (diskLost || size < 3) {
            return;
        }
        diskLost = true;
        SimulatedMirror machine = simulation.mirror(mirror);
        String name = machine.mirror().view().name();
        SimulatedMirror other = simulation.mirror(asked);
        // Enough epochs meanwhile have Raft take a snapshot in which the name is retired.
        int restarts = choices.chance(0.2) ? 7 : 0;
        Duration silence = choices.millis(0, 4_000);
        crash(machine, silence.plus(downtime).plusSeconds(2L * restarts));
        after(silence, () -> {
            // As on a server, only an active mirror takes the request.
            if (other.isUp() && other.mirror().view().stage() == MirrorReport.Stage.ACTIVE) {
                remover = other.mirror();
                other.serve((core, now) -> core.retire(name));
            }
        });
        for (int restart = 1; restart <= restarts; restart++) {
            after(silence.plusSeconds(2L * restart), () -> crash(other, Duration.ZERO));
        }
        machine.onHalt(removed -> {
            if (remover == null) {
                throw removed;
            }
            remover = null;
            machine.onHalt(again -> {
                throw again;
            });
            empty(mirror, choices.millis(0, 2_000));
            after(choices.millis(2_000, 6_000), () -> crash(machine, choices.millis(0, 1_000)));
        });
    }

    /** In a mesh of even size, that leaves the leader with exactly half. */
    private Links leaderCut() {
        int leader = IntStream.range(0, size).filter(this::leads).findFirst().orElse(0);
        int cut = size / 2;
        return (from, to) -> (from == leader || to == leader) && Math.floorMod(from + to - 2 * leader, size) <= cut;
    }

    private boolean leads(int mirror) {
        MeshView view = simulation.mirror(mirror).mirror().view();
        return simulation.mirror(mirror).isUp() && view.leader().equals(Optional.of(view.name()));
    }

    private void narrowUplink(int mirror, Duration length) {
        Bottleneck uplink = new Bottleneck(choices.of(128, 500, 2_000), 1_000L * choices.of(0, 20, 100, 1_000));
        for (int peer : IntStream.range(0, size).filter(peer -> peer != mirror).toArray()) {
            simulation.reroute(mirror, peer, route -> route.through(uplink));
            after(length, () -> simulation.reroute(mirror, peer, route -> route.through(null)));
        }
    }

    private void restartAfter(Duration downtime, SimulatedMirror mirror) {
        after(downtime, () -> {
            if (!mirror.isUp()) {
                mirror.start();
            }
        });
    }

    private interface Links {
        boolean include(int from, int to);
    }

    private void block(Links links, Duration length) {
        count(links, 1);
        after(length, () -> count(links, -1));
    }

    private void count(Links links, int change) {
        for (int from = 0; from < size; from++) {
            for (int to = 0; to < size; to++) {
                blocks[from][to] += links.include(from, to) ? change : 0;
            }
        }
    }

    private void after(Duration delay, Runnable action) {
        pending++;
        simulation.time().after(delay.toNanos() / 1_000, () -> {
            pending--;
            action.run();
        });
    }
}
