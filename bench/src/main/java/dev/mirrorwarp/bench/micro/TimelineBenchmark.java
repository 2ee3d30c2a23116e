package dev.mirrorwarp.bench.micro;

import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.duel.DuelGame;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.health.Counter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One event of a thousand players' duel, with its share of settling, hashing and finalizing the cuts. */
@State(Scope.Thread)
public class TimelineBenchmark {
    private static final int DRAFTS = 10_000;

    private final LoneTimeline timeline = new LoneTimeline();
    private final List<LoneTimeline.Draft> mixed = drafts(Record.class);
    private final List<LoneTimeline.Draft> moves = drafts(DuelGame.Move.class);
    private final List<LoneTimeline.Draft> strikes = drafts(DuelGame.Strike.class);
    private final List<List<Address>> movesWrites = moves.stream()
            .map(move -> timeline.run(timeline.stamp(move.player(), move)).addresses())
            .toList();

    private long turn;
    private @Nullable Counter expected;

    /** Moves and strikes that come in the order of their stamps, as a mirror's own do. */
    @Benchmark
    public void inOrder() {
        LoneTimeline.Draft draft = next(mixed);
        timeline.run(timeline.stamp(draft.player(), draft));
        endTurn(null);
    }

    /** Superseded moves. Each player's last in a cut, one in twenty, has to run all the same. */
    @Benchmark
    public void skippedMove() {
        LoneTimeline.Draft move = next(moves);
        timeline.skip(timeline.stamp(move.player(), move), next(movesWrites));
        endTurn(Counter.SKIPPED);
    }

    /** A strike, and then the striker's earlier move, which makes the strike run again: two events, and three runs. */
    @Benchmark
    @OperationsPerInvocation(2)
    public void lateMove() {
        LoneTimeline.Draft strike = next(strikes);
        Event move = timeline.stamp(strike.player(), next(moves));
        timeline.run(timeline.stamp(strike.player(), strike));
        timeline.run(move);
        endTurn(Counter.RERUNS);
    }

    /** A benchmark that no longer takes the path it is named for would measure something else. */
    @TearDown
    public void checkPath() {
        Trial.check(expected == null || timeline.perEvent(expected) > 0.25, "too few events count as " + expected);
    }

    private void endTurn(@Nullable Counter path) {
        timeline.catchUp();
        expected = path;
        turn++;
    }

    private <T> T next(List<T> cycle) {
        return cycle.get((int) (turn % cycle.size()));
    }

    private List<LoneTimeline.Draft> drafts(Class<? extends Record> type) {
        return Stream.generate(new CommandSequence(0, 1)::next)
                .limit(DRAFTS)
                .filter(act -> type.isInstance(act.command()))
                .map(timeline::draft)
                .toList();
    }
}
