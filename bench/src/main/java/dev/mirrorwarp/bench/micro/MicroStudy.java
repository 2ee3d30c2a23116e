package dev.mirrorwarp.bench.micro;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.harness.TrialResults;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the JMH benchmarks, and reports each one's time and allocation. */
public final class MicroStudy implements Study {
    @Override
    public void run(Harness harness) throws RunnerException {
        // The codec has little code to compile, and no cuts over which to average.
        run(harness, "codec", CodecBenchmark.class, harness.isQuick() ? 150 : 500);
        run(harness, "timeline", TimelineBenchmark.class, harness.isQuick() ? 450 : 1_000);
    }

    private static void run(Harness harness, String subject, Class<?> benchmarks, long iterationMillis)
            throws RunnerException {
        Options options = new OptionsBuilder()
                .include(benchmarks.getName())
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .addProfiler(GCProfiler.class)
                .forks(1)
                .warmupIterations(harness.isQuick() ? 4 : 5)
                .warmupTime(TimeValue.milliseconds(iterationMillis))
                .measurementIterations(harness.isQuick() ? 2 : 3)
                .measurementTime(TimeValue.milliseconds(iterationMillis))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        for (RunResult result : new Runner(options).run()) {
            TrialResults figures = new TrialResults();
            result.getBenchmarkResults()
                    .forEach(
                            fork -> fork.getIterationResults().forEach(iteration -> figures.add(figuresOf(iteration))));
            String method = result.getPrimaryResult().getLabel();
            harness.record(subject + "_" + method.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT), figures);
        }
    }

    private static Map<String, Double> figuresOf(IterationResult iteration) {
        return Map.of(
                "nanos_per_event", iteration.getPrimaryResult().getScore(),
                "bytes_per_event",
                        requireNonNull(iteration.getSecondaryResults().get("gc.alloc.rate.norm"))
                                .getScore());
    }
}
