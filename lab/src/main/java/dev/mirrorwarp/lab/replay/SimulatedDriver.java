package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.input.TraceRow;
import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.VirtualTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/** Plays a match in virtual time. While a home refuses a row for load, the whole trace waits, and so keeps its order. */
public final class SimulatedDriver implements MatchDriver {
    private static final long WATCH_MICROS = WATCH.toNanos() / 1_000;
    private static final long RETRY_MICROS = RETRY.toNanos() / 1_000;

    @Override
    public MatchResult play(Trace trace, MeshSpec mesh, HistorySink history, LongConsumer progress) {
        return new Machines(trace, mesh, history).play(progress);
    }

    private static final class Machines implements Fleet {
        private final List<TraceRow> rows;
        private final MeshSpec mesh;
        private final Simulation simulation;
        private final VirtualTime time;
        private final Match match;
        private final MirrorAgent[] agents;
        /** The mirrors that have refused a row for load, and are about to be asked again. */
        private final Set<Integer> refusing = new HashSet<>();

        private int played;

        Machines(Trace trace, MeshSpec mesh, HistorySink history) {
            this.mesh = mesh;
            rows = trace.rows();
            agents = new MirrorAgent[mesh.sites().size()];
            simulation = Simulation.of(TraceGame.create(() -> {}), mesh.names())
                    .seed(mesh.seed())
                    .routes(mesh.routes())
                    .machines(mirror -> mesh.sites().get(mirror).machine())
                    .settings(mirror -> mesh.settings())
                    .listeners(this::openDesk)
                    .build();
            time = simulation.time();
            match = new Match(trace, mesh, this, history, time::micros, 1);
        }

        MatchResult play(LongConsumer progress) {
            simulation.runUntilInSync(PATIENCE);
            watch();
            if (!match.begin()) {
                throw ReplayException.noMesh(PATIENCE);
            }
            scheduleNext(0);
            for (long next = match.advance(); !match.isOver(); next = match.advance()) {
                time.runUntil(() -> false, Math.min(WATCH_MICROS, next - time.micros()));
                watch();
                progress.accept(match.finalRows());
            }
            progress.accept(rows.size());
            return match.end();
        }

        @Override
        public void send(int mirror, Message message) {
            agents[mirror].take(message);
            if (!refusing.contains(mirror)) {
                submit(mirror);
            }
        }

        @Override
        public void crash(int mirror) {
            simulation.mirror(mirror).crash();
            match.hear(mirror, Message.Status.CLOSED);
        }

        @Override
        public void restart(int mirror) {
            simulation.mirror(mirror).start();
        }

        @Override
        public void isolate(Set<Integer> mirrors) {
            simulation.tap((from, to, datagram) -> !mirrors.contains(from) && !mirrors.contains(to));
        }

        private Listener openDesk(int mirror) {
            agents[mirror] = new MirrorAgent(mirror, mesh.sites().get(mirror), message -> match.hear(mirror, message));
            return agents[mirror].recorder;
        }

        private void watch() {
            for (int mirror = 0; mirror < agents.length; mirror++) {
                if (simulation.mirror(mirror).isUp()) {
                    agents[mirror].watch(simulation.mirror(mirror).mirror());
                }
            }
        }

        private void submit(int mirror) {
            SimulatedMirror machine = simulation.mirror(mirror);
            if (machine.isUp() && !agents[mirror].submit(machine::submit, () -> true)) {
                refusing.add(mirror);
                time.after(RETRY_MICROS, () -> submit(mirror));
            } else {
                refusing.remove(mirror);
            }
        }

        private void scheduleNext(long traceMicros) {
            if (!refusing.isEmpty()) {
                time.after(RETRY_MICROS, () -> scheduleNext(traceMicros));
            } else if (played < rows.size()) {
                TraceRow row = rows.get(played++);
                time.after(row.micros() - traceMicros, () -> {
                    match.offer(List.of(row), due -> time.micros());
                    scheduleNext(row.micros());
                });
            }
        }
    }
}
