package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.core.players.Verdict;
import dev.mirrorwarp.lab.input.Row;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.sim.Simulation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plays a match in virtual time. While a home refuses a row for load, the whole match waits, and so keeps its order. */
public final class SimulatedDriver implements Driver {
    private static final Duration STEP = Duration.ofMillis(50);

    @Override
    public List<Figures> play(Trace trace, Mesh mesh, @Nullable Path histories, LongConsumer progress) {
        List<Recorder.History> outputs = new ArrayList<>();
        try {
            List<Recorder> recorders = new ArrayList<>();
            for (int i = 0; i < mesh.sites().size(); i++) {
                outputs.add(histories == null ? Recorder.History.IGNORED : new HistoryFiles(histories.resolve("" + i)));
                recorders.add(new Recorder(i, mesh.sites().get(i), outputs.get(i)));
            }
            return new Match(trace, mesh, recorders).play(progress);
        } finally {
            outputs.forEach(Recorder.History::close);
        }
    }

    private static final class Match {
        private final List<Row> rows;
        private final ToIntFunction<Row> homes;
        private final List<Recorder> recorders;
        private final Simulation simulation;
        private final Watchdog watchdog;
        private int played;

        Match(Trace trace, Mesh mesh, List<Recorder> recorders) {
            this.rows = trace.rows();
            this.homes = mesh.homes(trace);
            this.recorders = recorders;
            watchdog = new Watchdog(mesh);
            simulation = Simulation.of(TraceGame.create(() -> {}), mesh.names())
                    .seed(mesh.seed())
                    .routes(mesh.routes())
                    .machines(mirror -> mesh.sites().get(mirror).machine())
                    .settings(mirror -> mesh.settings())
                    .listeners(recorders::get)
                    .build();
        }

        List<Figures> play(LongConsumer progress) {
            if (!simulation.runUntilInSync(PATIENCE)) {
                throw ReplayException.noMesh(PATIENCE);
            }
            scheduleNext(0);

            for (long done = 0; done < rows.size(); ) {
                simulation.run(STEP);
                for (int i = 0; i < recorders.size(); i++) {
                    recorders.get(i).observe(simulation.mirror(i).mirror());
                }
                done = recorders.stream().mapToLong(Recorder::finalRows).min().orElseThrow();
                watchdog.check(played, done, simulation.time().micros());
                progress.accept(done);
            }
            return IntStream.range(0, recorders.size())
                    .mapToObj(i -> recorders.get(i).finish(simulation.mirror(i).mirror()))
                    .toList();
        }

        private void scheduleNext(long matchMicros) {
            if (played < rows.size()) {
                simulation.time().after(rows.get(played).micros() - matchMicros, this::submit);
            }
        }

        private void submit() {
            Row row = rows.get(played);
            Verdict verdict = simulation.mirror(homes.applyAsInt(row)).submit(TraceGame.commandOf(row));
            if (verdict == Verdict.ACCEPTED) {
                played++;
                scheduleNext(row.micros());
            } else if (verdict.isTemporary()) {
                simulation.time().after(RETRY.toNanos() / 1_000, this::submit);
            } else {
                throw new ReplayException("row " + row.number() + " was refused: " + verdict);
            }
        }
    }
}
