package dev.mirrorwarp.bench.harness;

import java.io.IOException;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Runs a study's trials. It prints each result as it comes, and keeps them all for the JSON report. */
public final class Harness {
    /** What a figure should be. Missing it is reported, and is no failure. */
    public record Target(String comparison, double bound) {
        public static Target atLeast(double bound) {
            return new Target("at least", bound);
        }

        public static Target atMost(double bound) {
            return new Target("at most", bound);
        }

        boolean isMetBy(double value) {
            return equals(atLeast(bound)) ? value >= bound : value <= bound;
        }
    }

    /** A step of a study. */
    public interface Step {
        void take() throws Exception;
    }

    private record Verdict(Spread spread, Target target, boolean met) {}

    private final Map<String, String> failures = new LinkedHashMap<>();
    private final boolean quick;
    private final PrintStream out;
    private final Map<String, Verdict> verdicts = new LinkedHashMap<>();
    private final Map<String, Spread> withoutTarget = new LinkedHashMap<>();
    private final Map<String, Map<String, Spread>> figures = new LinkedHashMap<>();

    public Harness(boolean quick, PrintStream out) {
        this.quick = quick;
        this.out = out;
    }

    public boolean isQuick() {
        return quick;
    }

    /** Returns false if a study's step failed. That is reported, and the other studies go on. */
    public boolean attempt(String study, Step step) {
        try {
            step.take();
            return true;
        } catch (Exception e) {
            failures.put(study, Objects.requireNonNullElse(e.getMessage(), e.toString()));
            out.println(study + " FAILED: " + failures.get(study));
            return false;
        }
    }

    public boolean hasFailures() {
        return !failures.isEmpty();
    }

    /** Runs trials one at a time, and returns their results in the same order. */
    public List<TrialResults> inTurn(Schedule schedule, TrialSpec... specs) throws IOException, InterruptedException {
        List<TrialResults> all =
                Stream.of(specs).map(spec -> new TrialResults()).toList();
        for (int turn = 1; turn <= schedule.turns(); turn++) {
            for (int i = 0; i < specs.length; i++) {
                TrialMain.take(specs[i], schedule).forEach(all.get(i)::add);
                if (turn == schedule.turns()) {
                    record(specs[i].name(), all.get(i));
                }
            }
        }
        return all;
    }

    /** Reports figures under a name that no other has. */
    public void record(String name, TrialResults measured) {
        record(name, measured.all());
    }

    /** The same, for figures that are not the median of their rounds. */
    public void record(String name, Map<String, Spread> measured) {
        figures.put(name, measured);
        out.println(name);
        measured.forEach((figure, spread) -> out.printf(Locale.ROOT, "  %-32s %s%n", figure, spread));
    }

    /** Reports a field at the top of the JSON. */
    public void judge(String field, Spread spread, Target target) {
        verdicts.put(field, new Verdict(spread, target, target.isMetBy(spread.median())));
    }

    /** Reports a field at the top of the JSON that has no target. */
    public void report(String field, Spread spread) {
        withoutTarget.put(field, spread);
    }

    public void printVerdicts() {
        verdicts.forEach((field, verdict) -> out.printf(
                Locale.ROOT,
                "%-32s %-30s %s %s: %s%n",
                field,
                verdict.spread,
                verdict.target.comparison,
                verdict.target.bound,
                verdict.met ? "met" : "MISSED"));
        withoutTarget.forEach((field, spread) -> out.printf(Locale.ROOT, "%-32s %s%n", field, spread));
        failures.forEach((study, cause) -> out.printf(Locale.ROOT, "%-32s FAILED: %s%n", study, cause));
    }

    /** All that has been reported so far. */
    public String json() {
        Map<String, Object> report = new LinkedHashMap<>();
        verdicts.forEach((field, verdict) -> report.put(field, verdict.spread.median()));
        withoutTarget.forEach((field, spread) -> report.put(field, spread.median()));
        report.put("failures", failures);
        report.put("quick", quick);
        report.put(
                "machine",
                new TreeMap<>(Map.of(
                        "cores",
                        Runtime.getRuntime().availableProcessors(),
                        "heap_megabytes",
                        Runtime.getRuntime().maxMemory() / 1_000_000,
                        "architecture",
                        System.getProperty("os.arch"),
                        "system",
                        System.getProperty("os.name"),
                        "java",
                        Runtime.version().toString())));
        report.put("targets", verdicts);
        report.put("figures", figures);
        return new JsonMapper().writerWithDefaultPrettyPrinter().writeValueAsString(report);
    }
}
