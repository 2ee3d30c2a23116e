package dev.mirrorwarp.sim.chaos;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.core.room.RoomTurn;
import dev.mirrorwarp.core.rules.RuleGuard;
import dev.mirrorwarp.core.rules.Runaway;
import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.sim.Simulation;
import java.time.Duration;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What rooms and their threads do to a mirror: rules that run away on some mirrors and not on others, timers that cost more than
 * their period or come due in a pile, and turns that are cut short or wait for a thread.
 */
final class RoomFaults {
    enum Kind {
        OVERFLOW,
        HANG,
        HANG_IN_CHECK,
        COSTLY,
        PILE
    }

    /** Misbehaves on the mirrors whose bits are set: at once, or in a timer if there is a delay. Otherwise it counts. */
    record Misbehave(Kind kind, int mirrors, int delayMillis) {}

    record Misfire(Kind kind, int mirrors) {}

    record StopMisfiring() {}

    /** Sets a timer that is far enough off for its room to fall asleep first. */
    record Doze(int millis) {}

    record Stir() {}

    private static final Table<Integer, Integer> COUNT =
            Table.of("count", Integer.class, Integer.class).orElse(0);

    private static final int PILE_TIMERS = 1_500;

    private final Choices choices;
    private final double delayedShare;

    /** A real turn ends after a millisecond, however cheap its steps are. */
    private final int maxSteps;

    // The turn that is running. There is none while the oracle runs a rule, which then behaves.
    private @Nullable RoomTurn turn;
    private @Nullable SimulatedMirror machine;
    private int mirror;
    private @Nullable Runaway hung;

    RoomFaults(Choices choices) {
        this.choices = choices;
        delayedShare = choices.of(0.0, 0.05, 0.5);
        maxSteps = choices.of(4, 50, Integer.MAX_VALUE);
    }

    Game.Builder declare(Game.Builder game) {
        return game.table(COUNT)
                .command(Misbehave.class, (command, home) -> check(command), this::misbehave)
                .timer(Misfire.class, (misfire, world) -> strike(misfire.kind, misfire.mirrors, world))
                .timer(StopMisfiring.class, (stop, world) -> world.cancel("misfire"))
                .command(Doze.class, (doze, world) -> world.schedule(Duration.ofMillis(doze.millis), new Stir()))
                .timer(Stir.class, (stir, world) -> world.put(COUNT, 1, world.get(COUNT, 1) + 1));
    }

    /** Takes over the turns of a simulation's mirrors. */
    void attach(Simulation simulation) {
        for (int number = 0; number < simulation.mirrors().size(); number++) {
            int self = number;
            simulation.mirror(number).setTurnRunner((next, work) -> {
                if (choices.chance(delayedShare)) {
                    long delayMicros = choices.of(100, 100, 2_000, 2_000, 30_000);
                    simulation
                            .time()
                            .after(
                                    delayMicros,
                                    () -> simulation
                                            .mirror(self)
                                            .serve((core, now) -> run(simulation, self, next, work)));
                } else {
                    run(simulation, self, next, work);
                }
            });
        }
    }

    Misbehave misbehaviour(int mirrors) {
        Kind kind = choices.of(Kind.values());
        int where = choices.of((1 << mirrors) - 1, 1 << choices.below(mirrors), choices.below(1 << mirrors));
        int delayMillis = switch (kind) {
            case COSTLY, PILE -> choices.of(1, 5);
            case OVERFLOW, HANG, HANG_IN_CHECK -> choices.of(0, 1 + choices.below(3_000));
        };
        return new Misbehave(kind, where, delayMillis);
    }

    private void run(Simulation simulation, int number, RoomTurn next, IntConsumer work) {
        turn = next;
        mirror = number;
        machine = simulation.mirror(number);
        try {
            work.accept(choices.chance(delayedShare) ? 1 + choices.below(3) : maxSteps);
        } catch (RuleGuard.Abandoned abandoned) {
            // The room stays away for as long as a watchdog would take.
            Runaway runaway = requireNonNull(hung);
            simulation
                    .time()
                    .after(1_000_000, () -> simulation.mirror(number).serve((core, now) -> next.abandon(runaway)));
        } finally {
            turn = null;
        }
    }

    private boolean check(Misbehave command) {
        if (command.kind == Kind.HANG_IN_CHECK && isOn(command.mirrors)) {
            hang();
        }
        return true;
    }

    private void misbehave(Misbehave command, World world) {
        Duration delay = Duration.ofMillis(command.delayMillis);
        if (command.kind == Kind.COSTLY) {
            world.repeat("misfire", delay, new Misfire(command.kind, command.mirrors));
            world.schedule(Duration.ofSeconds(3), new StopMisfiring());
        } else if (command.kind == Kind.PILE) {
            IntStream.range(0, PILE_TIMERS)
                    .forEach(i -> world.schedule(delay, new Misfire(command.kind, command.mirrors)));
        } else if (delay.isZero()) {
            strike(command.kind, command.mirrors, world);
        } else {
            world.schedule(delay, new Misfire(command.kind, command.mirrors));
        }
    }

    private void strike(Kind kind, int mirrors, World world) {
        // First, so that the rule has read and written when it goes wrong.
        world.put(COUNT, 0, world.get(COUNT, 0) + 1);
        if (isOn(mirrors)) {
            switch (kind) {
                case OVERFLOW -> throw new StackOverflowError();
                case HANG -> hang();
                case HANG_IN_CHECK -> {}
                case COSTLY, PILE -> requireNonNull(machine).spend(Duration.ofMillis(20));
            }
        }
    }

    private boolean isOn(int mirrors) {
        return turn != null && (mirrors >> mirror & 1) == 1;
    }

    private void hang() {
        RuleGuard guard = requireNonNull(turn).guard();
        hung = guard.abandon(guard.currentCall(), "never returned", new StackTraceElement[0]);
    }
}
