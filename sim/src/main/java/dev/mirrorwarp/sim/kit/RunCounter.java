package dev.mirrorwarp.sim.kit;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.rules.Steps;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts one mirror's runs of the game's rules. */
final class RunCounter {
    private final Set<String> names;
    private final Map<String, Set<Stamp>> events = new HashMap<>();
    private final Map<String, Long> runs = new HashMap<>();

    RunCounter(Definition game) {
        names = Stream.of(game.commands(), game.serverCommands(), game.timers(), game.messages())
                .flatMap(List::stream)
                .map(Class::getSimpleName)
                .collect(Collectors.toSet());
    }

    void ran(String rule, Stamp stamp) {
        if (rule.equals(Steps.STORED_NAME) || names.contains(rule)) {
            String name = names.contains(rule) ? rule : "step";
            events.computeIfAbsent(name, absent -> new HashSet<>()).add(stamp);
            runs.merge(name, 1L, Long::sum);
        }
    }

    Map<String, RuleRuns> counts() {
        Map<String, RuleRuns> counts = new TreeMap<>();
        events.forEach((name, stamps) -> counts.put(name, new RuleRuns(stamps.size(), requireNonNull(runs.get(name)))));
        return counts;
    }

    void clear() {
        events.clear();
        runs.clear();
    }
}
