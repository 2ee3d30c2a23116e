package dev.mirrorwarp.story.script;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A story without mistakes. Its parts name each other by id, and its maps keep the file's order.
 *
 * @param source all that is needed to read the story again
 * @param awaited the beats and actions that some condition asks about
 * @param warnings what looks like a slip, but does not keep the story from being played
 */
public record Story(
        String title,
        String intro,
        Source source,
        Phrasebook messages,
        Map<String, Person> people,
        Map<String, Place> places,
        Map<String, Item> items,
        Map<String, Integer> counters,
        Map<String, Action> actions,
        Map<String, Beat> beats,
        List<Ending> endings,
        Set<String> awaited,
        List<Warning> warnings) {

    /** Stands for whoever acts, wherever a person's id may stand. */
    public static final String YOU = "you";

    public String digest() {
        return source.digest();
    }

    Story withWarnings(List<Warning> more) {
        List<Warning> all = Stream.concat(warnings.stream(), more.stream()).toList();
        return new Story(
                title, intro, source, messages, people, places, items, counters, actions, beats, endings, awaited, all);
    }

    /** Every condition that the rules test. */
    public Stream<Condition> conditions() {
        return Stream.of(
                        locks().map(Lock::needs),
                        allActions().map(Action::when),
                        agents().flatMap(agent -> agent.goals.stream()).map(Goal::when),
                        beats.values().stream().map(Beat::when),
                        endings.stream().map(Ending::when))
                .flatMap(each -> each);
    }

    /** Every outcome, whatever brings it about. */
    public Stream<Outcome> outcomes() {
        return Stream.of(
                        allActions().map(Action::then),
                        agents().flatMap(agent -> agent.goals.stream()).map(Goal::then),
                        beats.values().stream().map(Beat::then))
                .flatMap(each -> each);
    }

    public Stream<Agent> agents() {
        return people.values().stream().flatMap(person -> person.agent.stream());
    }

    /** The actions, topics and reactions. */
    public Stream<Action> allActions() {
        return Stream.concat(
                actions.values().stream(),
                agents().flatMap(agent -> Stream.concat(agent.topics.values().stream(), agent.reactions.stream())));
    }

    public Stream<Lock> locks() {
        return places.values().stream()
                .flatMap(place -> Stream.concat(
                        Stream.of(place.lock), place.exits.stream().map(Exit::lock)));
    }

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
            String id,
            int line,
            Noun noun,
            String text,
            boolean isRole,
            String start,
            String secret,
            Optional<Agent> agent) {
        public String name() {
            return noun.name();
        }
    }

    public record Agent(
            Duration pace,
            int patrolLine,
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
    public record Goal(int line, Condition when, String item, String target, boolean targetIsPerson, Outcome then) {}

    public record Place(String id, int line, Noun noun, String text, List<Exit> exits, Lock lock) {
        public Optional<Exit> exitTo(String place) {
            return exits.stream().filter(exit -> exit.to.equals(place)).findFirst();
        }

        public String name() {
            return noun.name();
        }
    }

    public record Exit(String to, Lock lock) {}

    /**
     * What it takes to pass.
     *
     * @param typed the need in the author's words
     * @param text told to whoever does not meet the need, or empty */
    public record Lock(int line, Condition needs, String typed, String text) {
        /** Whether the author asked for nothing. */
        public boolean isAbsent() {
            return needs.conjuncts().findAny().isEmpty();
        }
    }

    /** An item with neither a place nor a holder waits offstage. */
    public record Item(
            String id, int line, Noun noun, String text, String place, String holder, boolean fixed, String tooLate) {
        public String name() {
            return noun.name();
        }
    }

    /** An action, a topic or a reaction. */
    public record Action(
            String id, int line, String label, Condition when, boolean once, Outcome then, String tooLate) {
        /** Whether it only puts items somewhere, whatever the state of the story. Such an action is an overwrite. */
        public boolean isUnconditionalMove() {
            return !once
                    && !then.deeds().isEmpty()
                    && then.deeds().get(0) instanceof Deed.Put
                    && then.deeds().stream().allMatch(Deed.Put.class::isInstance)
                    && when.conjuncts().allMatch(Condition.YouAre.class::isInstance);
        }
    }

    /**
     * Something that happens once, by itself.
     *
     * @param when includes what the beat comes after
     * @param timing its {@code when}, {@code after} and {@code wait}, in the author's words
     */
    public record Beat(String id, int line, String name, Condition when, String timing, Duration delay, Outcome then) {}

    /** {@code typed} is the condition in the author's words. */
    public record Ending(int line, String name, Condition when, String typed, String text) {}

    /**
     * What is said, told and done.
     *
     * @param say an agent's words, or empty
     * @param deedLines the line of each deed
     */
    public record Outcome(String say, List<Tell> tells, List<Deed> deeds, List<Integer> deedLines) {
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
