package dev.mirrorwarp.bench.stage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What one contestant's rounds measured. */
public final class Figures {
    private final Map<String, List<Double>> values = new TreeMap<>();

    public void add(Map<String, Double> round) {
        round.forEach((name, value) ->
                values.computeIfAbsent(name, absent -> new ArrayList<>()).add(value));
    }

    public Spread get(String name) {
        return Spread.of(requireNonNull(values.get(name), name));
    }

    Map<String, Spread> all() {
        Map<String, Spread> all = new TreeMap<>();
        values.forEach((name, rounds) -> all.put(name, Spread.of(rounds)));
        return all;
    }
}
