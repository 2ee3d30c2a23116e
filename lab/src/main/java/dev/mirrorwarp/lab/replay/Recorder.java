package dev.mirrorwarp.lab.replay;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.Listener;
import dev.mirrorwarp.core.Mirror;
import dev.mirrorwarp.core.event.Effect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.rules.TableCodec;
import dev.mirrorwarp.core.timeline.Cut;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** Listens to one mirror, measures it, and passes on its final history. */
final class Recorder implements Listener {
    /** Takes one mirror's final history. */
    interface History extends AutoCloseable {
        History IGNORED = new History() {};

        default void event(long row) {}

        default void result(int row, long value) {}

        default void state(Map<String, Long> values) {}

        @Override
        default void close() {}
    }

    private final int self;
    private final Mesh.Site site;
    private final History history;
    private final Histogram delay = Samples.newHistogram();
    private final Histogram excess = Samples.newHistogram();
    private final Histogram finality = Samples.newHistogram();
    private final Histogram absence = Samples.newHistogram();
    private final Map<Key, Row> state = new LinkedHashMap<>();
    private final Course.Builder course = new Course.Builder();
    private long finalRows;
    private long hash;
    private int peakSize;

    Recorder(int self, Mesh.Site site, History history) {
        this.self = self;
        this.site = site;
        this.history = history;
    }

    @Override
    public void ran(Stamp stamp, long delayMicros, boolean readState) {
        if (stamp.mirror() != self) {
            delay.recordValue(delayMicros);
            course.ran(stamp.micros() + delayMicros, delayMicros);
            if (readState) {
                // Clocks agree only so well, and an event can seem to have beaten its link.
                excess.recordValue(
                        Math.max(0, delayMicros - site.latencyMicros().get(stamp.mirror())));
            }
        }
    }

    @Override
    public void healed(Stamp stamp, long absentMicros) {
        absence.recordValue(absentMicros);
    }

    @Override
    public void finalized(Cut cut, long gameMicros) {
        for (Cut.Receipt receipt : cut.receipts()) {
            history.event(requireNonNull(receipt.header()).number());
            finality.recordValue(gameMicros - receipt.stamp().micros());
            finalRows++;
            hash = cut.hash();
        }
        for (Effect effect : cut.effects()) {
            TraceGame.Result result = (TraceGame.Result) effect.value();
            history.result(result.row(), result.value());
        }
        cut.changes().forEach(change -> state.put(change.row().key(), change.row()));
    }

    @Override
    public void diverged(String peer, long cut, String firstDifference) {
        throw new ReplayException(
                site.name() + " and " + peer + " disagree at cut " + cut + ", first in " + firstDifference);
    }

    long finalRows() {
        return finalRows;
    }

    void observe(Mirror mirror) {
        peakSize = Math.max(peakSize, mirror.size());
        course.count(mirror.gameMicros(), mirror.counters());
    }

    /** Passes on the final state, and returns the figures. */
    Figures finish(Mirror mirror) {
        TableCodec<String, Long> table = mirror.rules().table(TraceGame.VALUES);
        Map<String, Long> values = new TreeMap<>();
        state.values().stream()
                .filter(row -> row.key().table() == table.number())
                .forEach(row -> table.apply(row, values));
        history.state(values);
        return new Figures(
                mirror.counters().snapshot(),
                Samples.of(delay),
                Samples.of(excess),
                Samples.of(finality),
                Samples.of(absence),
                course.build(),
                peakSize,
                hash);
    }
}
