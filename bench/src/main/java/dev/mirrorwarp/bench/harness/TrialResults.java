package dev.mirrorwarp.bench.harness;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What one trial's rounds measured. */
public final class TrialResults {
    private final Map<String, List<Double>> values = new TreeMap<>();

    public void add(Map<String, Double> round) {
        round.forEach((name, value) ->
                values.computeIfAbsent(name, absent -> new ArrayList<>()).add(value));
    }

    public Spread get(String name) {
        return Spread.of(requireNonNull(values.get(name), name));
    }

    /** Checks that a measured rate is within 5% of the planned one. */
    public void require(String name, double planned) {
        Trial.check(
                Math.abs(get(name).median() / planned - 1) < 0.05,
                name + " was " + get(name) + ", and not " + Math.round(planned));
    }

    Map<String, Spread> all() {
        Map<String, Spread> all = new TreeMap<>();
        values.forEach((name, rounds) -> all.put(name, Spread.of(rounds)));
        return all;
    }
}
