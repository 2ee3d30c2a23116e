package dev.mirrorwarp.wire.client;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Works out the tables that a player is shown in each frame, a little in the past or predicted, and tells of their corrections. */
final class Interpolator {
    private final Plan plan;
    private final View view;
    private final RoomClock clock;
    private final InputSender inputs;
    private final Queue<Runnable> news;
    private final Map<String, CorrectionSmoother<?, ?>> smoothers = new LinkedHashMap<>();
    private @Nullable StepPredictor predictor;

    Interpolator(Plan plan, View view, RoomClock clock, InputSender inputs, Queue<Runnable> news) {
        this.plan = plan;
        this.view = view;
        this.clock = clock;
        this.inputs = inputs;
        this.news = news;
    }

    long shownMicros(boolean finalOnly, long nowMicros) {
        return predictor == null || finalOnly ? clock.pastMicros(finalOnly, nowMicros) : clock.arrivalMicros(nowMicros);
    }

    <K, V> Map<K, V> scan(Table<K, V> table, Blend<V> blend, long nowMicros) {
        view.keepPast(table);
        CorrectionSmoother<K, V> smoother =
                Objects.requireNonNullElseGet(smootherOf(table), () -> new CorrectionSmoother<>(table, blend));
        smoothers.put(table.name(), smoother);
        smoother.blend = blend;
        Map<K, V> rows = unsmoothed(smoother, nowMicros);
        rows.replaceAll((key, value) -> view.isShownAtOnce(key, clock.followsSteps())
                ? value
                : smoother.smooth(key, value, clock.followsSteps(), nowMicros));
        return Collections.unmodifiableMap(rows);
    }

    /** A new version of the game may have no step. */
    void welcome() {
        predictor = clock.followsSteps() ? predictor : null;
    }

    void inputSent() {
        if (predictor != null) {
            predictor.restart();
        }
    }

    /** Applies an update's steps that concern rows, and returns whether those shown may have changed. */
    boolean update(ServerMessage.Update update, ServerMessage.Welcome welcome, long nowMicros) {
        List<Runnable> comparisons = new ArrayList<>();
        if (clock.followsSteps() || update.ops().stream().anyMatch(Op.Revised.class::isInstance)) {
            smoothers.values().forEach(smoother -> comparisons.add(watch(smoother, nowMicros)));
            plan.corrections.forEach(listener -> comparisons.add(watch(listener, nowMicros)));
        }
        boolean changed = view.update(update.ops(), update.gameMicros(), welcome.schema());
        for (Op op : update.ops()) {
            if (op instanceof Op.Tick tick && clock.followsSteps()) {
                inputs.hear(tick);
                predictFrom(tick.number(), welcome, update.ops().contains(new Op.Synced()));
            }
        }
        comparisons.forEach(Runnable::run);
        return changed;
    }

    @SuppressWarnings("unchecked") // It has this table's types.
    private <K, V> @Nullable CorrectionSmoother<K, V> smootherOf(Table<K, V> table) {
        CorrectionSmoother<?, ?> smoother = smoothers.get(table.name());
        return smoother != null
                        && smoother.table.keyType() == table.keyType()
                        && smoother.table.valueType() == table.valueType()
                ? (CorrectionSmoother<K, V>) smoother
                : null;
    }

    private void predictFrom(long tick, ServerMessage.Welcome welcome, boolean isSnapshot) {
        if (plan.step != null && view.isSynced()) {
            if (predictor == null || isSnapshot) {
                predictor = new StepPredictor(plan.step, view, welcome, clock.ticks(), inputs, this::report);
            }
            predictor.restart(tick);
        }
    }

    /** Reads a table before an update, and returns what compares it afterwards. */
    private <K, V> Runnable watch(CorrectionSmoother<K, V> smoother, long nowMicros) {
        Map<K, V> before = new HashMap<>();
        guarded(() -> before.putAll(unsmoothed(smoother, nowMicros)));
        return () ->
                guarded(() -> smoother.add(before, unsmoothed(smoother, nowMicros), clock.followsSteps(), nowMicros));
    }

    /** A blend is the user's code, and must not keep an update from being applied. */
    private void guarded(Runnable blending) {
        try {
            blending.run();
        } catch (RuntimeException e) {
            report(e);
        }
    }

    private void report(RuntimeException failure) {
        news.add(() -> {
            throw failure;
        });
    }

    private <K, V> Runnable watch(Plan.CorrectionListener<K, V> listener, long nowMicros) {
        Table<K, V> table = listener.table();
        StepPredictor old = predictor;
        if (old == null || clock.isFinalOnly(table)) {
            return () -> view.corrections(table).forEach(correction -> tell(listener, correction));
        }
        long micros = shownMicros(false, nowMicros);
        CorrectionSmoother<K, V> smoother = smootherOf(table);
        Blend<V> blend = smoother == null ? (from, to, share) -> to : smoother.blend;
        Map<K, V> before = new HashMap<>();
        if (old.covers(micros)) {
            guarded(() -> before.putAll(old.scanAt(table, micros, blend)));
        }
        return () -> guarded(() -> {
            StepPredictor next = requireNonNull(predictor);
            if (next.covers(micros)) {
                next.scanAt(table, micros, blend)
                        .forEach((key, after) ->
                                tell(listener, new Correction<>(key, before.getOrDefault(key, after), after)));
            }
        });
    }

    private <K, V> void tell(Plan.CorrectionListener<K, V> listener, Correction<K, V> correction) {
        if (!correction.before().equals(correction.after())) {
            news.add(() -> listener.listener().accept(correction));
        }
    }

    private <K, V> Map<K, V> unsmoothed(CorrectionSmoother<K, V> smoother, long nowMicros) {
        boolean finalOnly = clock.isFinalOnly(smoother.table);
        long micros = shownMicros(finalOnly, nowMicros);
        return predictor == null || finalOnly
                ? view.scanAt(
                        smoother.table, micros, clock.delayMicros(finalOnly), smoother.blend, clock.followsSteps())
                : predictor.scanAt(smoother.table, micros, smoother.blend);
    }
}
