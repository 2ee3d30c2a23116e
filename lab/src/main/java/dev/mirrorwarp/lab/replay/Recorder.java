package dev.mirrorwarp.lab.replay;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Mirror;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Listens to one mirror, measures it, and passes on its final history. */
final class Recorder implements Listener {
    private final int self;
    private final MeshSpec.Site site;
    private final Consumer<Message> match;
    private final Histogram delay = Samples.newHistogram();
    private final Histogram excess = Samples.newHistogram();
    private final Histogram finality = Samples.newHistogram();
    private final Histogram absence = Samples.newHistogram();

    private final TimeSeries.Builder course = new TimeSeries.Builder();
    private int lives;
    private int peakSize;

    Recorder(int self, MeshSpec.Site site, Consumer<Message> match) {
        this.self = self;
        this.site = site;
        this.match = match;
    }

    @Override
    public void ran(Stamp stamp, long delayMicros, boolean readState) {
        if (stamp.mirror() != self) {
            delay.recordValue(delayMicros);
            course.ran(stamp.micros() + delayMicros, delayMicros);
            if (readState) {
                // The clocks differ a little, so an event can seem to arrive faster than its link allows.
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
    public void loaded(Cut last) {
        lives++;
        match.accept(new Message.Final(last.number(), last.hash(), List.of()));
    }

    @Override
    public void settled(Cut cut) {
        match.accept(new Message.Settled(
                cut.number(),
                cut.hash(),
                applied(cut)
                        .map(receipt -> (int) requireNonNull(receipt.header()).number())
                        .toList()));
    }

    @Override
    public void finalized(Cut cut, long gameMicros) {
        applied(cut)
                .forEach(receipt ->
                        finality.recordValue(gameMicros - receipt.stamp().micros()));
        match.accept(new Message.Final(
                cut.number(),
                cut.hash(),
                cut.effects().stream()
                        .map(effect -> (TraceGame.Result) effect.value())
                        .toList()));
    }

    @Override
    public void putOut(String reason) {
        match.accept(new Message.PutOut());
    }

    @Override
    public void diverged(String peer, long cut, String firstDifference) {
        throw new ReplayException(
                site.name() + " and " + peer + " disagree at cut " + cut + ", first in " + firstDifference);
    }

    /** How often the mirror has loaded or copied a world. */
    int lives() {
        return lives;
    }

    void observe(Mirror mirror) {
        peakSize = Math.max(peakSize, mirror.size());
        course.count(mirror.gameMicros(), mirror.counters());
    }

    MirrorMetrics figures(Mirror mirror) {
        return new MirrorMetrics(
                mirror.counters().snapshot(),
                Samples.of(delay),
                Samples.of(excess),
                Samples.of(finality),
                Samples.of(absence),
                course.build(),
                peakSize);
    }

    /** A row that was sent again has a receipt for each copy. */
    private static Stream<Cut.Receipt> applied(Cut cut) {
        return cut.receipts().stream().filter(receipt -> receipt.outcome().spendsNumber());
    }
}
