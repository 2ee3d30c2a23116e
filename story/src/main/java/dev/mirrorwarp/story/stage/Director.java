package dev.mirrorwarp.story.stage;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Story;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Looks over the whole stage just after each change: plays beats and reactions, ends the story, and has each player shown their
 * scene. It is the only rule that reads everything, which lets the players' own events read little.
 */
public final class Director {
    /**
     * Asks for a look.
     *
     * @param routine true for the periodic check, which does nothing unless there is an untold move. Moves need it
     *     because an overwrite cannot schedule a timer
     */
    public record Cue(boolean routine) {}

    public record Due(String beat, String actor) {}

    private static final Duration AT_ONCE = Duration.ofMillis(1);
    private static final Duration ROUTINE = Duration.ofMillis(250);
    private static final String WATCH = "watch";

    private final Staging staging;
    private final Story story;
    private final Moves moves;
    private final List<String> roles;

    /** The conditions that mention "you". Working that out at every look would cost as much as testing them. */
    private final Set<Condition> personal = Collections.newSetFromMap(new IdentityHashMap<>());

    Director(Staging staging, Moves moves) {
        this.staging = staging;
        this.story = staging.story();
        this.moves = moves;
        roles = story.roles().stream().map(Story.Person::id).toList();
        story.conditions().filter(Condition::mentionsYou).forEach(personal::add);
    }

    static void cue(World world) {
        world.schedule(AT_ONCE, new Cue(false));
    }

    /** Sets the stage and starts the clocks. */
    void begin(Stage stage) {
        World world = stage.world;
        for (Story.Person person : story.people().values()) {
            if (person.agent().isPresent() && !person.start().isEmpty()) {
                world.put(Stage.PEOPLE, person.id(), person.start());
            }
        }
        for (Story.Item item : story.items().values()) {
            if (!item.holder().isEmpty()) {
                world.put(Stage.ITEMS, item.id(), new Stage.Spot(Stage.Hold.HELD, item.holder()));
            } else if (!item.place().isEmpty()) {
                world.put(Stage.ITEMS, item.id(), Stage.Spot.in(item.place()));
            }
        }
        story.counters().forEach((counter, start) -> world.put(Stage.COUNTERS, counter, start));
        noteVisits(stage);
        Agents.start(story, world);
        if (story.actions().values().stream().anyMatch(Story.Action::isUnconditionalMove)) {
            world.repeat(WATCH, ROUTINE, new Cue(true));
        }
    }

    void look(Cue cue, World world) {
        StageChanges changes = staging.changes(world, "");
        if ((cue.routine && world.scan(Moves.UNTOLD).isEmpty()) || changes.stage.isOver()) {
            return;
        }
        moves.tell(changes);
        // Each beat and reaction happens once, so this ends.
        do {
            noteVisits(changes.stage);
        } while (playBeats(changes) || playReactions(changes));
        for (Story.Ending ending : story.endings()) {
            Optional<String> actor = actorFor(ending.when(), changes.stage);
            if (actor.isPresent()) {
                // The listener words it.
                world.put(PageModel.ENDING, PageModel.ONLY, new PageModel.Ending(ending.name(), ""));
                changes.listener.ended(ending, actor.get());
                Agents.stop(story, world);
                world.cancel(WATCH);
                return;
            }
        }
        changes.listener.settled();
    }

    void play(Due due, World world) {
        StageChanges changes = staging.changes(world, "");
        if (!changes.stage.isOver()) {
            play(requireNonNull(story.beats().get(due.beat)), due.actor, changes);
            cue(world);
        }
    }

    private void noteVisits(Stage stage) {
        story.people().keySet().forEach(stage::noteVisit);
        story.items().keySet().forEach(stage::noteVisit);
    }

    private boolean playBeats(StageChanges changes) {
        boolean played = false;
        for (Story.Beat beat : story.beats().values()) {
            String triggered = Events.triggered(beat.id());
            Optional<String> actor =
                    changes.stage.hasHappened(triggered) ? Optional.empty() : actorFor(beat.when(), changes.stage);
            if (actor.isEmpty()) {
                continue;
            }
            changes.stage.mark(triggered);
            changes.listener.triggered(beat);
            if (beat.delay().isZero()) {
                play(beat, actor.get(), changes);
                played = true;
            } else {
                changes.stage.world.schedule(beat.delay(), new Due(beat.id(), actor.get()));
            }
        }
        return played;
    }

    private static void play(Story.Beat beat, String actor, StageChanges changes) {
        changes.stage.mark(beat.id());
        changes.perform(beat.then(), actor, "");
    }

    private boolean playReactions(StageChanges changes) {
        Stage stage = changes.stage;
        boolean played = false;
        for (String agent : story.people().keySet()) {
            List<Story.Action> reactions =
                    stage.agentOf(agent).map(Story.Agent::reactions).orElse(List.of());
            for (String role : reactions.isEmpty() ? List.<String>of() : stage.around(agent)) {
                for (Story.Action reaction : reactions) {
                    if (stage.isPlayed(role)
                            && reaction.when().holds(stage, role)
                            && stage.markFirst(Events.reaction(agent, reaction.id(), role))) {
                        changes.perform(reaction.then(), role, agent);
                        played = true;
                    }
                }
            }
        }
        return played;
    }

    /**
     * Finds who makes a condition hold: the first role on stage that does so as "you". The name is empty if the
     * condition does not mention you, and there is no result if it does not hold.
     */
    private Optional<String> actorFor(Condition when, Stage stage) {
        if (!personal.contains(when)) {
            return when.holds(stage, "") ? Optional.of("") : Optional.empty();
        }
        return roles.stream()
                .filter(role -> stage.placeOf(role).isPresent() && when.holds(stage, role))
                .findFirst();
    }
}
