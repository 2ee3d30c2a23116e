package dev.mirrorwarp.bench.wan;

import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.duel.DuelGame;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.mesh.DurableMesh;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Listener;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Three whole mirrors with default settings and disks. An event counts as applied when its rule first runs. */
public final class MirrorwarpWan extends WanTrial {
    private final Map<Stamp, Long> serials = new ConcurrentHashMap<>();
    private final DurableMesh mesh;
    private volatile Verdict refusal = Verdict.ACCEPTED;

    public MirrorwarpWan(List<String> arguments) throws IOException {
        mesh = new DurableMesh(
                DuelGame.GAME,
                IntStream.range(0, DriverThreads.NODES).mapToObj(Watcher::new).toList(),
                link::standInFor);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A mirror that has stopped loses events, and the trial fails.
    void send(long serial, CommandSequence.Act act) {
        Trial.check(refusal == Verdict.ACCEPTED, "a mirror refused a command: " + refusal);
        mesh.servers()
                .get(Stopwatch.homeOf(serial))
                .engine()
                .submit(new Command("duel", act.player(), serial + 1, act.command()))
                .thenAccept(verdict -> {
                    if (verdict != Verdict.ACCEPTED) {
                        refusal = verdict;
                    }
                });
    }

    @Override
    void drainAndStop(long events) {
        try (mesh) {
            mesh.awaitFinal(events);
        }
    }

    private final class Watcher implements Listener {
        final int node;

        Watcher(int node) {
            this.node = node;
        }

        @Override
        public void stamped(Event event) {
            serials.put(event.stamp(), event.header().number() - 1);
        }

        @Override
        public void ran(Stamp stamp, long delayMicros, boolean readState) {
            Long serial = serials.get(stamp);
            if (serial != null) {
                stopwatch.stop(serial, node, System.nanoTime());
            }
        }
    }
}
