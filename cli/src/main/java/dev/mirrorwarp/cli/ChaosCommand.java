package dev.mirrorwarp.cli;

import dev.mirrorwarp.sim.audit.Violation;
import dev.mirrorwarp.sim.chaos.Chaos;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "chaos",
        description = "Plays random games through random faults in the simulator, and checks every promise.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ChaosCommand implements Callable<Integer> {
    private static final Pattern RANGE = Pattern.compile("\\s*(\\d{1,18})\\s*(?:\\.\\.\\s*(\\d{1,18})\\s*)?");

    /** The run stops at this many failures, since more would only take time. */
    private static final int MAX_FAILURES = 20;

    /** One seed's run, and its faults so far. */
    record Trial(Supplier<Chaos.Result> run, Supplier<List<String>> faults) {}

    private record Failure(Throwable cause, List<String> faults) {}

    @Spec
    private CommandSpec spec;

    @Option(names = "--seeds", paramLabel = "A..B", description = "Both ends included, or one seed. Default: 1..100.")
    private String seeds = "1..100";

    LongFunction<Trial> trials = seed -> {
        Chaos chaos = new Chaos(seed);
        return new Trial(chaos::run, chaos::faults);
    };

    private final NavigableMap<Long, Failure> failures = new TreeMap<>();
    private long passed;
    private long faults;
    private long epochs;
    private long rulings;
    private long cuts;
    private long recordings;
    private long busyNanos;

    @Override
    public Integer call() {
        Matcher range = RANGE.matcher(seeds);
        if (!range.matches()) {
            throw new Bounds(spec).refuse("--seeds takes a range such as 1..100, or one seed, not '" + seeds + "'");
        }
        long first = Long.parseLong(range.group(1));
        long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
        if (last < first) {
            throw new Bounds(spec).refuse("--seeds " + seeds + " ends before it starts");
        }
        int threads = (int) Math.min(last - first + 1, Runtime.getRuntime().availableProcessors());
        long startNanos = System.nanoTime();
        AtomicLong next = new AtomicLong(first);
        try (Progress progress = new Progress("Seeds", last - first + 1)) {
            Runnable worker = () -> {
                for (long seed = next.getAndIncrement(); seed <= last && mayGoOn(); seed = next.getAndIncrement()) {
                    play(seed, progress);
                }
            };
            CompletableFuture.allOf(Stream.generate(
                                    () -> CompletableFuture.runAsync(worker, task -> new Thread(task, "chaos").start()))
                            .limit(threads)
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        }
        summarize(threads, System.nanoTime() - startNanos, spec.commandLine().getOut());
        if (failures.isEmpty()) {
            return ExitCode.OK;
        }
        explain(spec.commandLine().getErr());
        return ExitCode.SOFTWARE;
    }

    private void play(long seed, Progress progress) {
        long startNanos = System.nanoTime();
        Trial trial = trials.apply(seed);
        try {
            pass(trial.run.get());
        } catch (RuntimeException | Error cause) {
            fail(seed, new Failure(cause, trial.faults.get()));
        }
        count(System.nanoTime() - startNanos, progress);
    }

    private synchronized void pass(Chaos.Result result) {
        passed++;
        faults += result.faults();
        epochs += result.epochs();
        rulings += result.rulings();
        cuts += result.cuts();
        recordings += result.recordings();
    }

    private synchronized void fail(long seed, Failure failure) {
        failures.put(seed, failure);
        // A long run explains itself only at its end, which may be hours away.
        spec.commandLine().getErr().println("Seed " + seed + " fails");
    }

    private synchronized void count(long nanos, Progress progress) {
        busyNanos += nanos;
        progress.accept(passed + failures.size());
    }

    private synchronized boolean mayGoOn() {
        return failures.size() < MAX_FAILURES;
    }

    private void summarize(int threads, long nanos, PrintWriter to) {
        long played = passed + failures.size();
        to.printf(
                Locale.ROOT,
                "Seeds passed: %,d of %,d, with %,d faults, %,d rulings on rooms, %,d epochs, %,d recordings and %,d final cuts%n",
                passed,
                played,
                faults,
                rulings,
                epochs,
                recordings,
                cuts);
        to.printf(
                Locale.ROOT,
                "%.2f s for each on average; %.1f s in all, %d at a time%n",
                (double) busyNanos / 1e9 / (double) played,
                (double) nanos / 1e9,
                threads);
    }

    private void explain(PrintWriter to) {
        long seed = failures.firstKey();
        Failure failure = failures.firstEntry().getValue();
        to.printf("%nSeed %s failed: ", seed);
        // A violation's message says what was broken. For any other failure, the place that threw says more.
        if (failure.cause instanceof Violation) {
            to.println(failure.cause.getMessage());
        } else {
            failure.cause.printStackTrace(to);
        }
        to.println(failure.faults.isEmpty() ? "It had no fault yet." : "Its faults:");
        failure.faults.forEach(fault -> to.println("  " + fault));
        to.println("Repeat it with: " + spec.qualifiedName() + " --seeds " + seed);
        if (failures.size() > 1) {
            to.println("These failed too: "
                    + failures.keySet().stream().skip(1).map(String::valueOf).collect(Collectors.joining(" ")));
        }
    }
}
