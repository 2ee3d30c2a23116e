package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.input.TraceRow;
import dev.mirrorwarp.server.runtime.MirrorDriver;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;

/** Plays a match in real time, with a process for each mirror and UDP through a {@link Relay} between them. */
public final class RealDriver implements MatchDriver {
    private static final long POLL_MICROS = 10_000;

    private final double speed;

    /** {@code speed} divides the times of the trace and of the faults, and not the network's. */
    public RealDriver(double speed) {
        this.speed = speed;
    }

    @Override
    public MatchResult play(Trace trace, MeshSpec mesh, HistorySink history, LongConsumer progress) {
        LongSupplier clockMicros = MirrorDriver.monotonicClock();
        try (ProcessFleet processes = new ProcessFleet(mesh)) {
            Match match = new Match(trace, mesh, processes, history, clockMicros, speed);
            processes.launch(match::hear);
            while (!match.begin()) {
                processes.tend();
                if (clockMicros.getAsLong() > PATIENCE.toNanos() / 1_000) {
                    throw ReplayException.noMesh(PATIENCE);
                }
                LockSupport.parkNanos(1_000 * POLL_MICROS);
            }
            List<TraceRow> rows = trace.rows();
            ToLongFunction<TraceRow> dueMicros = row -> match.dueMicros(row.micros());
            for (int played = 0; !match.isOver(); ) {
                processes.tend();
                int first = played;
                long now = clockMicros.getAsLong();
                while (played < rows.size() && dueMicros.applyAsLong(rows.get(played)) <= now) {
                    played++;
                }
                match.offer(rows.subList(first, played), dueMicros);
                long next = Math.min(
                        match.advance(),
                        played < rows.size() ? dueMicros.applyAsLong(rows.get(played)) : Long.MAX_VALUE);
                progress.accept(match.finalRows());
                LockSupport.parkNanos(1_000 * Math.min(POLL_MICROS, next - clockMicros.getAsLong()));
            }
            return match.end();
        }
    }
}
