package dev.mirrorwarp.sim.chaos;

import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Does the damage, and later undoes all that can be. */
final class FaultInjector {
    enum Fault {
        CRASH,
        /** A crash, and another while the epoch is changing. */
        SECOND_CRASH,
        POWER_CUT_OF_ALL,
        WIPE,
        LEAVE,
        PAUSE,
        CLOCK_STEP,
        ISOLATION,
        ONE_WAY_ISOLATION,
        BROKEN_LINK,
        ONE_WAY_LINK,
        SPLIT
    }

    private final Simulation simulation;
    private final Choices choices;
    private final int size;
    private final List<Fault> repertoire = new ArrayList<>();
    private final int[][] blocks;
    private final List<String> log = new ArrayList<>();
    private boolean wiped;
    private int pending;

    FaultInjector(Simulation simulation, Choices choices) {
        this.simulation = simulation;
        this.choices = choices;
        size = simulation.mirrors().size();
        blocks = new int[size][size];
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
            case WIPE -> wipe(victim, length);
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

    List<String> log() {
        return log;
    }

    private void crash(SimulatedMirror mirror, Duration downtime) {
        mirror.crash();
        restartAfter(downtime, mirror);
    }

    /** Only one disk in a run: the promise is for a minority, and a second might go before the first is replaced. */
    private void wipe(SimulatedMirror mirror, Duration downtime) {
        if (!wiped) {
            wiped = true;
            mirror.wipe();
            restartAfter(downtime, mirror);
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
