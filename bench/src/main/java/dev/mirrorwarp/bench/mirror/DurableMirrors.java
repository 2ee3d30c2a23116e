package dev.mirrorwarp.bench.mirror;

import dev.mirrorwarp.bench.duel.DuelGame;
import dev.mirrorwarp.bench.duel.DuelMesh;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.harness.TrialSpec;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Whole mirrors that play {@link DuelGame}. */
public final class DurableMirrors implements Trial {
    /**
     * The trial's arguments.
     *
     * @param everPlayers how many have acted before it begins, which sets the size of the world
     * @param everRooms how many rooms have been played in before it begins
     */
    public record Plan(int mirrors, int players, int rooms, double perSecond, int everPlayers, int everRooms) {
        public Plan(int mirrors, int players, int rooms, double perSecond) {
            this(mirrors, players, rooms, perSecond, 0, 0);
        }

        public Plan afterPlayers(int count) {
            return new Plan(mirrors, players, rooms, perSecond, count, everRooms);
        }

        public Plan afterRooms(int count) {
            return new Plan(mirrors, players, rooms, perSecond, everPlayers, count);
        }

        public TrialSpec as(String name, Class<? extends Trial> trial) {
            return TrialSpec.of(name, trial, mirrors, players, rooms, perSecond, everPlayers, everRooms);
        }

        private static Plan of(List<String> arguments) {
            return new Plan(
                    Integer.parseInt(arguments.get(0)),
                    Integer.parseInt(arguments.get(1)),
                    Integer.parseInt(arguments.get(2)),
                    Double.parseDouble(arguments.get(3)),
                    Integer.parseInt(arguments.get(4)),
                    Integer.parseInt(arguments.get(5)));
        }
    }

    /** A rate that three mirrors hold on two cores, if each command has to wake a room. */
    public static final int WAKES_PER_SECOND = 4_000;

    private static final int FILLING_SECONDS = 150;

    private final DuelMesh mesh;

    public DurableMirrors(List<String> arguments) throws IOException, InterruptedException {
        Plan plan = Plan.of(arguments);
        mesh = new DuelMesh(plan.mirrors);
        if (plan.everPlayers > 0) {
            fill(plan);
        }
        if (plan.everRooms > 0) {
            openRooms(plan.everRooms);
        }
        mesh.offer(plan.players, plan.rooms, plan.perSecond);
    }

    @Override
    public Map<String, Double> round(Duration length) throws InterruptedException {
        return mesh.probe(length);
    }

    @Override
    public void finish() {
        mesh.finish();
    }

    /**
     * Fills the world. It sends two commands for each player, since the mirrors do not keep step and a few commands are
     * refused.
     */
    private void fill(Plan plan) throws InterruptedException {
        mesh.offer(plan.everPlayers, plan.rooms, Double.POSITIVE_INFINITY);
        awaitFilled(() -> mesh.accepted() >= 2L * plan.everPlayers);
    }

    private void openRooms(int count) throws InterruptedException {
        mesh.offer(2 * count, count, WAKES_PER_SECOND);
        awaitFilled(() -> mesh.rooms() >= count);
    }

    private static void awaitFilled(BooleanSupplier filled) throws InterruptedException {
        Meter meter = new Meter();
        while (!filled.getAsBoolean()) {
            Trial.check(meter.seconds() < FILLING_SECONDS, "the world did not fill");
            Thread.sleep(10);
        }
    }
}
