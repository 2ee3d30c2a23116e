package dev.mirrorwarp.story.stage;

import static dev.mirrorwarp.story.stage.PageModel.CAST;
import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.Rejection;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Facts;
import dev.mirrorwarp.story.script.Story;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A performance's facts. Each is a key of its own, so that unrelated actions commute. */
public final class Stage implements Facts {
    public enum Hold {
        LYING,
        HELD,
        /** Held by someone who gives it back on request, if they are an agent. */
        LENT,
        DESTROYED
    }

    /** Where an item is. {@code by} is a place or a person. */
    public record Spot(Hold hold, String by) {
        static final Spot DESTROYED = new Spot(Hold.DESTROYED, "");

        static Spot in(String place) {
            return new Spot(Hold.LYING, place);
        }

        boolean isCarried() {
            return hold == Hold.HELD || hold == Hold.LENT;
        }
    }

    public record Visit(String thing, String place) {}

    public static final Table<String, String> PEOPLE = Table.of("people", String.class, String.class);
    static final Index<String, String, String> BY_PLACE = Index.of(PEOPLE, String.class, (person, place) -> place);
    public static final Table<String, Spot> ITEMS = Table.of("items", String.class, Spot.class);
    public static final Table<Visit, Boolean> VISITS = Table.of("visits", Visit.class, Boolean.class);
    public static final Table<String, Boolean> FLAGS =
            Table.of("flags", String.class, Boolean.class).orElse(false);
    public static final Table<String, Integer> COUNTERS =
            Table.of("counters", String.class, Integer.class).orElse(0);

    /** Beats and actions by their ids, and whatever else may happen only once. */
    public static final Table<String, Boolean> EVENTS = Table.of("events", String.class, Boolean.class);

    final Story story;
    final World world;

    public Stage(Story story, World world) {
        this.story = story;
        this.world = world;
    }

    @Override
    public Optional<String> placeOf(String thing) {
        if (!story.items().containsKey(thing)) {
            return world.find(PEOPLE, thing);
        }
        return spotOf(thing)
                .filter(spot -> spot.hold != Hold.DESTROYED)
                .flatMap(spot -> spot.isCarried() ? world.find(PEOPLE, spot.by) : Optional.of(spot.by));
    }

    @Override
    public boolean holds(String person, String item) {
        return spotOf(item)
                .filter(spot -> spot.isCarried() && spot.by.equals(person))
                .isPresent();
    }

    @Override
    public boolean isDestroyed(String item) {
        return isAt(item, Spot.DESTROYED);
    }

    @Override
    public boolean hasBeen(String thing, String place) {
        return world.has(VISITS, new Visit(thing, place));
    }

    @Override
    public boolean hasHappened(String event) {
        return world.has(EVENTS, event);
    }

    @Override
    public boolean isSet(String flag) {
        return world.get(FLAGS, flag);
    }

    @Override
    public int count(String counter) {
        return world.get(COUNTERS, counter);
    }

    @Override
    public boolean isPlayed(String person) {
        return world.find(CAST, person).filter(PageModel.Seat::entered).isPresent();
    }

    boolean isOver() {
        return world.has(PageModel.ENDING, PageModel.ONLY);
    }

    Optional<Spot> spotOf(String item) {
        return world.find(ITEMS, item);
    }

    boolean isAt(String item, Spot spot) {
        return spotOf(item).equals(Optional.of(spot));
    }

    boolean isLying(String item) {
        return spotOf(item).filter(spot -> spot.hold == Hold.LYING).isPresent();
    }

    public boolean isIn(String thing, String place) {
        return place.equals(placeOf(thing).orElse(null));
    }

    public boolean areTogether(String person, String other) {
        return new Condition.With(person, other).holds(this, person);
    }

    Set<String> peopleIn(String place) {
        return world.scan(BY_PLACE, place).keySet();
    }

    /** The others in a person's place. */
    public List<String> around(String person) {
        List<String> others =
                new ArrayList<>(placeOf(person).map(this::peopleIn).orElse(Set.of()));
        others.remove(person);
        return others;
    }

    /** The topic or action that an act names. */
    public Story.Action actionOf(Commands.Act act) {
        Map<String, Story.Action> all = act.verb() == Commands.Verb.ASK
                ? story.person(act.whom()).agent().orElseThrow().topics()
                : story.actions();
        return requireNonNull(all.get(act.what()));
    }

    /** Rejects the event, in the story's language. */
    Rejection refuse(String message, Object... arguments) {
        return world.reject(story.messages().text(message, arguments));
    }

    /** A person's agent, while it is in charge of them. */
    Optional<Story.Agent> agentOf(String person) {
        return story.person(person).agent().filter(agent -> !isPlayed(person));
    }

    /** The first lock that keeps a person from taking an exit. */
    public Optional<Story.Lock> barrier(String person, Story.Exit exit) {
        Story.Lock lock =
                exit.lock().needs().holds(this, person) ? story.place(exit.to()).lock() : exit.lock();
        return lock.needs().holds(this, person) ? Optional.empty() : Optional.of(lock);
    }

    void mark(String event) {
        world.put(EVENTS, event, true);
    }

    /** Marks an event, and returns whether it is new. */
    boolean markFirst(String event) {
        boolean first = !hasHappened(event);
        if (first) {
            mark(event);
        }
        return first;
    }

    void noteVisit(String thing) {
        placeOf(thing)
                .filter(place -> !hasBeen(thing, place))
                .ifPresent(place -> world.put(VISITS, new Visit(thing, place), true));
    }

    /** A person's name, to start a sentence with. */
    String subject(String person) {
        return story.messages().capitalize(story.person(person).name());
    }
}
