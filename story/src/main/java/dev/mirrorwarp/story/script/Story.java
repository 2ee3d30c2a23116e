package dev.mirrorwarp.story.script;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A story without mistakes. Its parts name each other by id, and its maps keep the file's order.
 *
 * @param awaited the beats and actions that some condition asks about
 */
public record Story(
        String title,
        String intro,
        String digest,
        Map<String, Person> people,
        Map<String, Place> places,
        Map<String, Item> items,
        Map<String, Integer> counters,
        Map<String, Action> actions,
        Map<String, Beat> beats,
        List<Ending> endings,
        Set<String> awaited) {

    /** Stands for whoever acts, wherever a person's id may stand. */
    public static final String YOU = "you";

    public List<Person> roles() {
        return people.values().stream().filter(Person::isRole).toList();
    }

    public Person person(String id) {
        return requireNonNull(people.get(id), id);
    }

    public Place place(String id) {
        return requireNonNull(places.get(id), id);
    }

    public Item item(String id) {
        return requireNonNull(items.get(id), id);
    }

    /**
     * A role or an npc.
     *
     * @param start empty for an npc who waits offstage
     * @param agent how they behave when nobody plays them; empty for a role that then stays offstage
     */
    public record Person(
            String id, String name, String text, boolean isRole, String start, String secret, Optional<Agent> agent) {}

    public record Agent(
            Duration pace,
            List<String> patrol,
            Duration patrolEvery,
            List<Goal> goals,
            Map<String, Action> topics,
            List<Action> reactions) {}

    /**
     * Something that an agent works towards.
     *
     * @param item what to fetch, or empty
     * @param target the place or person to reach, or empty
     * @param then what happens when the goal is met
     */
    public record Goal(Condition when, String item, String target, boolean targetIsPerson, Outcome then) {}

    public record Place(String id, int line, String name, String text, List<Exit> exits, Lock lock) {}

    public record Exit(String to, Lock lock) {}

    /**
     * What it takes to pass.
     *
     * @param text told to whoever does not meet the need, or empty */
    public record Lock(Condition needs, String text) {}

    /** An item with neither a place nor a holder waits offstage. */
    public record Item(
            String id, String name, String text, String place, String holder, boolean fixed, String tooLate) {}

    /** An action, a topic or a reaction. */
    public record Action(String id, String label, Condition when, boolean once, Outcome then, String tooLate) {
        /** Whether it only puts items somewhere, whatever the state of the story. Such an action is an overwrite. */
        public boolean isUnconditionalMove() {
            return !once
                    && when.conjuncts().allMatch(Condition.YouAre.class::isInstance)
                    && !then.deeds().isEmpty()
                    && then.deeds().stream().allMatch(Deed.Put.class::isInstance);
        }
    }

    /**
     * Something that happens once, by itself.
     *
     * @param when includes what the beat comes after */
    public record Beat(String id, int line, String name, Condition when, Duration delay, Outcome then) {}

    public record Ending(int line, String name, Condition when, String text) {}

    /**
     * What is said, told and done.
     *
     * @param say an agent's words, or empty */
    public record Outcome(String say, List<Tell> tells, List<Deed> deeds) {
        public boolean isEmpty() {
            return say.isEmpty() && tells.isEmpty() && deeds.isEmpty();
        }
    }

    /**
     * A piece of narration.
     *
     * @param id the role or place that hears it, if it is told to one */
    public record Tell(Hearers hearers, String id, String text) {}

    public enum Hearers {
        YOU,
        HERE,
        ALL,
        ROLE,
        PLACE
    }
}
