package dev.mirrorwarp.sim.audit;

import dev.mirrorwarp.core.event.DedupState;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Guard;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RoomHealth;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.RuleExecutor;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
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
    private final Map<Place, Value> rows = new LinkedHashMap<>();
    private final NavigableMap<Stamp, Place> timers = new TreeMap<>();
    private final Map<Place, Optional<Value>> before = new LinkedHashMap<>();

    SequentialOracle(GameRules rules) {
        executor = new RuleExecutor(rules);
    }

    /** Runs the next cut's commands, and the timers that come due in it, with the mesh's rulings on those. */
    Expected run(long cut, List<Event> commands, Map<Stamp, Ruling> rulings) {
        this.rulings = rulings;
        Expected expected = new Expected(new LinkedHashMap<>(), new ArrayList<>(), new LinkedHashMap<>());
        for (Event command :
                commands.stream().sorted(Comparator.comparing(Event::stamp)).toList()) {
            runTimers(due -> due.isBefore(command.stamp()), expected);
            expected.outcomes.put(command.stamp(), run(command, expected));
        }
        runTimers(due -> due.cut() <= cut, expected);
        before.forEach((place, old) -> {
            Optional<Value> value = Optional.ofNullable(rows.get(place));
            if (!value.equals(old)) {
                expected.changes.put(place, value);
            }
        });
        before.clear();
        return expected;
    }

    /** A room after the last cut that was run. */
    RowSource room(String room) {
        return new RowSource() {
            @Override
            public @Nullable Value read(Key key) {
                return rows.get(new Place(room, key));
            }

            @Override
            public List<Row> scan(int table, @Nullable Bytes bucket) {
                return rows.entrySet().stream()
                        .filter(entry -> entry.getKey().room.equals(room))
                        .map(entry -> new Row(entry.getKey().key, entry.getValue()))
                        .filter(row -> row.isIn(table, bucket))
                        .toList();
            }
        };
    }

    private Outcome run(Event command, Expected expected) {
        Header header = command.header();
        RowSource room = room(header.room());
        if (header.number() != Header.UNNUMBERED) {
            Key row = Key.commandNumberOf(header.player());
            DedupState dedup = DedupState.of(room.read(row));
            if (header.number() <= dedup.number()) {
                return Outcome.DUPLICATE;
            } else if (header.seated() && !dedup.seated()) {
                return Outcome.UNSEATED;
            }
            write(new Place(header.room(), row), new DedupState(header.number(), dedup.seated()).toValue());
            if (RoomHealth.in(room).isQuarantined()) {
                return Outcome.QUARANTINED;
            }
        }
        Guard guard = header.guard();
        if (guard != null && !guard.accepts(room.read(guard.key()))) {
            return Outcome.VOIDED;
        }
        return apply(header.room(), executor.run(command, room, rulings.get(command.stamp())), expected);
    }

    private void runTimers(Predicate<Stamp> isDue, Expected expected) {
        while (!timers.isEmpty() && isDue.test(timers.firstKey())) {
            Map.Entry<Stamp, Place> timer = timers.pollFirstEntry();
            Place place = timer.getValue();
            RuleResult result = executor.runTimer(
                    timer.getKey(), place.room, place.key, room(place.room), rulings.get(timer.getKey()));
            expected.outcomes.put(timer.getKey(), apply(place.room, result, expected));
        }
    }

    private Outcome apply(String room, RuleResult result, Expected expected) {
        // All the old timers go first, since one run may move a stamp from one row to another.
        result.writes().forEach(row -> write(new Place(room, row.key()), null));
        result.writes().forEach(row -> write(new Place(room, row.key()), row.value()));
        expected.effects.addAll(result.effects());
        return result.outcome();
    }

    private void write(Place place, @Nullable Value value) {
        Value old = value == null ? rows.remove(place) : rows.put(place, value);
        before.putIfAbsent(place, Optional.ofNullable(old));
        if (place.key.table() == Key.TIMERS && old != null) {
            timers.remove(TimerRow.of(old).due());
        }
        if (place.key.table() == Key.TIMERS && value != null) {
            timers.put(TimerRow.of(value).due(), place);
        }
    }
}
