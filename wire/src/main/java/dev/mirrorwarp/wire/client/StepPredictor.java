package dev.mirrorwarp.wire.client;

import dev.mirrorwarp.api.Rejection;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.wire.Ticks;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Runs the game's step ahead of the home: from the last update, with the player's own inputs, to the tick that is to be shown. */
final class StepPredictor {
    /** With no word from the home for longer than this, a guess is worse than standing still. */
    private static final long MAX_LEAD_MICROS = 500_000;

    private final Consumer<World> step;
    private final View view;
    private final ServerMessage.Welcome welcome;
    private final Ticks ticks;
    private final InputSender inputs;
    private final Consumer<RuntimeException> onFailure;
    private long homeTick;
    private long tick;
    private PredictedWorld previous;
    private PredictedWorld current;
    private boolean failed;

    StepPredictor(
            Consumer<World> step,
            View view,
            ServerMessage.Welcome welcome,
            Ticks ticks,
            InputSender inputs,
            Consumer<RuntimeException> onFailure) {
        this.step = step;
        this.view = view;
        this.welcome = welcome;
        this.ticks = ticks;
        this.inputs = inputs;
        this.onFailure = onFailure;
        current = new PredictedWorld(view, welcome);
        previous = current;
    }

    /** Starts over, from rows that are as a tick left them. */
    void restart(long homeTick) {
        this.homeTick = homeTick;
        restart();
    }

    /** Starts over, since the rows or the inputs have changed. */
    void restart() {
        tick = homeTick;
        current = new PredictedWorld(view, welcome);
        previous = current;
    }

    /** The tick that is simulated for showing a time. */
    long tickFor(long micros) {
        return Math.max(tick, Math.min(ticks.after(micros), homeTick + ticks.covering(MAX_LEAD_MICROS)));
    }

    /** A table after the tick for a time. */
    <K, V> Map<K, V> scan(Table<K, V> table, long micros) {
        for (long target = tickFor(micros); tick < target; ) {
            tick++;
            previous = current;
            current = stepped(previous);
        }
        return current.scan(table);
    }

    /** A table between that tick and the one before. */
    <K, V> Map<K, V> scanAt(Table<K, V> table, long micros, Blend<V> blend) {
        Map<K, V> to = scan(table, micros);
        double share = 1 - (double) (ticks.microsOf(tick) - micros) / (double) ticks.microsOf(1);
        Map<K, V> from = previous.scan(table);
        Map<K, V> rows = new LinkedHashMap<>(to);
        if (share < 1) {
            rows.replaceAll((key, value) -> blend.between(from.getOrDefault(key, value), value, Math.max(0, share)));
        }
        return rows;
    }

    /** As on a mirror, a step that throws changes nothing. */
    private PredictedWorld stepped(PredictedWorld before) {
        PredictedWorld world = before.next(ticks.microsOf(tick), inputs.at(tick));
        try {
            step.accept(world);
            return world;
        } catch (RuntimeException e) {
            if (!failed && !(e instanceof Rejection)) {
                failed = true;
                onFailure.accept(e);
            }
            return before;
        }
    }
}
