package dev.mirrorwarp.sim.audit;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.Envelope;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Messages;
import dev.mirrorwarp.core.rules.RuleExecutor;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.core.rules.SequentialRoom;
import dev.mirrorwarp.core.rules.TimerRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one machine: plain maps, and every event once in stamp order. It shares the rules with the mirrors, and nothing of
 * their timeline: no versions, placeholders or re-runs.
 */
final class SequentialOracle {
    /** A row, in any room. */
    record Place(String room, Key key) {}

    /** What a cut must hold. A removed row's value is empty. */
    record Expected(Map<Place, Optional<Value>> changes, List<EmittedEffect> effects, Map<Stamp, Outcome> outcomes) {}

    private final RuleExecutor executor;
    private Map<Stamp, Ruling> rulings = Map.of();
    private final Map<String, SequentialRoom> rooms = new HashMap<>();

    /** The timers of all rooms. */
    private final NavigableMap<Stamp, Place> timers = new TreeMap<>();

    private final Map<Place, Optional<Value>> before = new LinkedHashMap<>();

    SequentialOracle(GameRules rules) {
        executor = new RuleExecutor(rules);
    }

    /** Gives a room the rows that it has before the first cut. */
    void load(String room, List<Row> rows) {
        room(room).write(rows);
        before.clear();
    }

    /** Runs the next cut's commands, and the timers that come due in it, with the mesh's rulings on those. */
    Expected run(long cut, List<Event> commands, Map<Stamp, Ruling> rulings) {
        this.rulings = rulings;
        Expected expected = new Expected(new LinkedHashMap<>(), new ArrayList<>(), new LinkedHashMap<>());
        deliverMessages(cut);
        for (Event command :
                commands.stream().sorted(Comparator.comparing(Event::stamp)).toList()) {
            runTimers(due -> due.isBefore(command.stamp()), expected);
            expected.outcomes.put(command.stamp(), run(command, expected));
        }
        runTimers(due -> due.cut() <= cut, expected);
        before.forEach((place, old) -> {
            Optional<Value> value = Optional.ofNullable(room(place.room).read(place.key));
            if (!value.equals(old)) {
                expected.changes.put(place, value);
            }
        });
        before.clear();
        return expected;
    }

    /** A room after the last cut that was run. */
    SequentialRoom room(String name) {
        return rooms.computeIfAbsent(name, absent -> new SequentialRoom((row, old) -> wrote(name, row, old)));
    }

    private void wrote(String room, Row row, @Nullable Value old) {
        Place place = new Place(room, row.key());
        before.putIfAbsent(place, Optional.ofNullable(old));
        if (row.key().table() == Key.TIMERS && old != null) {
            timers.remove(TimerRow.dueOf(old), place);
        }
        if (row.key().table() == Key.TIMERS && row.value() != null) {
            timers.put(TimerRow.dueOf(row.value()), place);
        }
    }

    private void deliverMessages(long cut) {
        for (Place place :
                List.copyOf(timers.headMap(new Stamp(Cuts.micros(cut), -1, 0)).values())) {
            if (Envelope.isOutgoing(place.key)) {
                Cut.Change arrival = Messages.arrivalOf(
                        new Row(place.key, room(place.room).read(place.key)),
                        executor.rules().placement());
                room(arrival.room()).write(List.of(arrival.row()));
            }
        }
    }

    private Outcome run(Event command, Expected expected) {
        SequentialRoom room = room(command.header().room());
        Outcome barred = room.admit(command.header());
        return barred != null
                ? barred
                : apply(room, executor.run(command, room, rulings.get(command.stamp())), expected);
    }

    private void runTimers(Predicate<Stamp> isDue, Expected expected) {
        while (!timers.isEmpty() && isDue.test(timers.firstKey())) {
            Map.Entry<Stamp, Place> timer = timers.pollFirstEntry();
            Place place = timer.getValue();
            SequentialRoom room = room(place.room);
            RuleResult result =
                    executor.runTimer(timer.getKey(), place.room, place.key, room, rulings.get(timer.getKey()));
            expected.outcomes.put(timer.getKey(), apply(room, result, expected));
        }
    }

    private static Outcome apply(SequentialRoom room, RuleResult result, Expected expected) {
        room.write(result.writes());
        expected.effects.addAll(result.effects());
        return result.outcome();
    }
}
