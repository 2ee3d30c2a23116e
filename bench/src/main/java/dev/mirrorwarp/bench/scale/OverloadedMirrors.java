package dev.mirrorwarp.bench.scale;

import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Schedule;
import dev.mirrorwarp.bench.harness.Spread;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.harness.TrialResults;
import dev.mirrorwarp.bench.mirror.DurableMirrors;
import dev.mirrorwarp.bench.mirror.MirrorStudy;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@link DurableMirrors}, with the heap that they hold at the end of each round. */
public final class OverloadedMirrors implements Trial {
    private final Trial mirrors;

    public OverloadedMirrors(List<String> arguments) throws IOException, InterruptedException {
        mirrors = new DurableMirrors(arguments);
    }

    /** Finds the peak, and then offers twice that. */
    public static void study(Harness harness) throws IOException, InterruptedException {
        Schedule schedule = harness.isQuick() ? Schedule.ofSeconds(24, 2, 3, 1) : Schedule.ofSeconds(26, 4, 5, 1);
        Spread peak = harness.inTurn(
                        schedule, MirrorStudy.mirrors("overload_peak", DurableMirrors.class, Double.POSITIVE_INFINITY))
                .get(0)
                .get(MirrorStudy.FINAL);
        TrialResults twice = harness.inTurn(
                        schedule, MirrorStudy.mirrors("overload_twice", OverloadedMirrors.class, 2 * peak.median()))
                .get(0);
        twice.require("offered_per_second", 2 * peak.median());
        harness.judge("overloaded_vs_peak", twice.get(MirrorStudy.FINAL).over(peak), Harness.Target.atLeast(0.8));
    }

    @Override
    public Map<String, Double> round(Duration length) throws Exception {
        Map<String, Double> figures = new HashMap<>(mirrors.round(length));
        figures.put("heap_megabytes", (double) survivingBytes() / 1e6);
        return figures;
    }

    @Override
    public void finish() throws Exception {
        mirrors.finish();
    }

    /**
     * The heap that has survived a collection. Forcing a collection would shrink the heap, and so change what the next
     * round measures.
     */
    private static long survivingBytes() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool ->
                        pool.getType() == MemoryType.HEAP && !pool.getName().contains("Eden"))
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum();
    }
}
