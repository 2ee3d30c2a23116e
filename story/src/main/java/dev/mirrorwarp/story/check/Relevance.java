package dev.mirrorwarp.story.check;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Deed;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Events;
import dev.mirrorwarp.story.stage.Stage;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Says which facts can affect a story's course. States that differ only in others count as one, which keeps the search small: it
 * does not matter where a vase is, if no condition, deed or goal names the vase.
 */
final class Relevance {
    private final Story story;
    private final Set<Condition> tested;
    private final List<Deed> deeds;
    private final Set<String> things = new HashSet<>();
    private final Set<String> idleEvents = new HashSet<>();

    Relevance(Story story) {
        this.story = story;
        tested = story.conditions().flatMap(Condition::leaves).collect(Collectors.toSet());
        deeds = story.outcomes().flatMap(outcome -> outcome.deeds().stream()).toList();
        tested.stream().flatMap(Relevance::thingsIn).forEach(things::add);
        deeds.stream().map(Relevance::thingIn).forEach(things::add);
        story.agents().flatMap(agent -> agent.goals().stream()).forEach(goal -> things.add(goal.item()));
        story.actions().values().stream()
                .filter(action -> leavesNoTrace(action) && !story.awaited().contains(action.id()))
                .forEach(action -> idleEvents.add(action.id()));
        story.people()
                .values()
                .forEach(person -> person.agent().ifPresent(agent -> noteIdleEvents(person.id(), agent)));
    }

    static Stream<String> thingsIn(Condition leaf) {
        if (leaf instanceof Condition.Has has) {
            return Stream.of(has.thing(), has.item());
        } else if (leaf instanceof Condition.With with) {
            return Stream.of(with.thing(), with.other());
        } else if (leaf instanceof Condition.Destroyed destroyed) {
            return Stream.of(destroyed.item());
        }
        return leaf instanceof Condition.About about ? Stream.of(about.thing()) : Stream.empty();
    }

    boolean matters(String item) {
        return things.contains(item);
    }

    boolean matters(Stage.Visit visit) {
        return tested.contains(new Condition.Been(visit.thing(), visit.place()))
                || (story.people().containsKey(visit.thing())
                        && tested.contains(new Condition.Been(Story.YOU, visit.place())));
    }

    /** Whether any condition could notice a deed. */
    boolean matters(Deed deed) {
        return deed instanceof Deed.Flag flag
                ? tested.contains(new Condition.Flagged(flag.flag()))
                : counterIn(deed)
                        .map(counter -> limitsOf(counter).findAny().isPresent())
                        .orElse(true);
    }

    /** What stands for a row's value when states are compared, or nothing if the row is as good as absent. */
    Optional<Object> essence(Table<?, ?> table, Object key, Object value) {
        if (table.equals(Stage.COUNTERS)) {
            return essence((String) key, (Integer) value);
        } else if (value instanceof Stage.Spot spot
                && spot.hold() == Stage.Hold.LENT
                && story.person(spot.by()).agent().isEmpty()) {
            // Only an agent gives back what it was lent.
            return Optional.of(new Stage.Spot(Stage.Hold.HELD, spot.by()));
        }
        boolean idle = (table.equals(Stage.ITEMS) && !matters((String) key))
                || (table.equals(Stage.FLAGS) && !tested.contains(new Condition.Flagged((String) key)))
                || (table.equals(Stage.EVENTS) && idleEvents.contains(key));
        return idle ? Optional.empty() : Optional.of(value);
    }

    /** A counter that only climbs is the same at any value above all that conditions ask about. */
    private Optional<Object> essence(String counter, int value) {
        LongSummaryStatistics limits = limitsOf(counter).summaryStatistics();
        if (limits.getCount() == 0) {
            return Optional.empty();
        }
        List<Integer> amounts = deeds.stream()
                .flatMap(deed -> deed instanceof Deed.Add add && add.counter().equals(counter)
                        ? Stream.of(add.amount())
                        : Stream.empty())
                .toList();
        long high = amounts.stream().allMatch(amount -> amount >= 0) ? limits.getMax() + 1 : Long.MAX_VALUE;
        long low = amounts.stream().allMatch(amount -> amount <= 0) ? limits.getMin() - 1 : Long.MIN_VALUE;
        return Optional.of(Math.max(low, Math.min(high, value)));
    }

    private LongStream limitsOf(String counter) {
        return tested.stream()
                .flatMapToLong(leaf -> leaf instanceof Condition.Between range
                                && range.counter().equals(counter)
                        ? LongStream.of(range.min(), range.max())
                        : LongStream.empty())
                .filter(limit -> limit != Long.MIN_VALUE && limit != Long.MAX_VALUE);
    }

    private void noteIdleEvents(String person, Story.Agent agent) {
        agent.topics().values().stream()
                .filter(Relevance::leavesNoTrace)
                .forEach(topic -> idleEvents.add(Events.topic(person, topic.id())));
        agent.reactions().stream()
                .filter(Relevance::leavesNoTrace)
                .forEach(reaction -> story.roles()
                        .forEach(role -> idleEvents.add(Events.reaction(person, reaction.id(), role.id()))));
    }

    /** Whether it makes no difference later that it has been done. */
    private static boolean leavesNoTrace(Story.Action action) {
        return !action.once() || action.then().deeds().isEmpty();
    }

    private static Optional<String> counterIn(Deed deed) {
        if (deed instanceof Deed.Add add) {
            return Optional.of(add.counter());
        }
        return deed instanceof Deed.Reset reset ? Optional.of(reset.counter()) : Optional.empty();
    }

    private static String thingIn(Deed deed) {
        if (deed instanceof Deed.Give give) {
            return give.item();
        } else if (deed instanceof Deed.Put put) {
            return put.item();
        } else if (deed instanceof Deed.Bring bring) {
            return bring.thing();
        }
        return deed instanceof Deed.Destroy destroy ? destroy.item() : "";
    }
}
