package dev.mirrorwarp.story.stage;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Looks over the whole stage just after each change: plays beats and reactions, ends the story, and shows each player their
 * scene. It is the only rule that reads everything, which lets the players' own events read little.
 */
final class Director {
    /**
     * @param routine true for the periodic check, which does nothing unless there is an untold move. Moves need it
     *     because an overwrite cannot schedule a timer
     */
    record Cue(boolean routine) {}

    record Due(String beat, String actor) {}

    private static final Duration AT_ONCE = Duration.ofMillis(1);
    private static final Duration ROUTINE = Duration.ofMillis(250);
    private static final String WATCH = "watch";

    private final Story story;
    private final Moves moves;
    private final Scenes scenes;

    Director(Story story, Moves moves) {
        this.story = story;
        this.moves = moves;
        scenes = new Scenes(story);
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
        StageChanges stageChanges = new StageChanges(story, world, "");
        if ((cue.routine && world.scan(Moves.UNTOLD).isEmpty()) || stageChanges.stage.isOver()) {
            return;
        }
        moves.tell(stageChanges);
        // Each beat and reaction happens once, so this ends.
        do {
            noteVisits(stageChanges.stage);
        } while (playBeats(stageChanges) || playReactions(stageChanges));
        for (Story.Ending ending : story.endings()) {
            Optional<String> actor = actorFor(ending.when(), stageChanges.stage);
            if (actor.isPresent()) {
                end(
                        new PageModel.Ending(
                                Words.capitalize(ending.name()),
                                stageChanges.narrator.fill(ending.text(), actor.get())),
                        world);
                return;
            }
        }
        scenes.show(stageChanges);
    }

    void play(Due due, World world) {
        StageChanges stageChanges = new StageChanges(story, world, "");
        if (!stageChanges.stage.isOver()) {
            play(requireNonNull(story.beats().get(due.beat)), due.actor, stageChanges);
            cue(world);
        }
    }

    private void noteVisits(Stage stage) {
        story.people().keySet().forEach(stage::noteVisit);
        story.items().keySet().forEach(stage::noteVisit);
    }

    private boolean playBeats(StageChanges stageChanges) {
        boolean played = false;
        for (Story.Beat beat : story.beats().values()) {
            String triggered = "triggered " + beat.id();
            Optional<String> actor = stageChanges.stage.hasHappened(triggered)
                    ? Optional.empty()
                    : actorFor(beat.when(), stageChanges.stage);
            if (actor.isEmpty()) {
                continue;
            }
            stageChanges.stage.mark(triggered);
            if (beat.delay().isZero()) {
                play(beat, actor.get(), stageChanges);
                played = true;
            } else {
                stageChanges.stage.world.schedule(beat.delay(), new Due(beat.id(), actor.get()));
            }
        }
        return played;
    }

    private static void play(Story.Beat beat, String actor, StageChanges stageChanges) {
        stageChanges.stage.mark(beat.id());
        stageChanges.perform(beat.then(), actor, "");
    }

    private boolean playReactions(StageChanges stageChanges) {
        Stage stage = stageChanges.stage;
        boolean played = false;
        for (String agent : story.people().keySet()) {
            List<Story.Action> reactions =
                    stage.agentOf(agent).map(Story.Agent::reactions).orElse(List.of());
            for (String role : reactions.isEmpty() ? List.<String>of() : stageChanges.narrator.around(agent)) {
                for (Story.Action reaction : reactions) {
                    if (stage.isPlayed(role)
                            && reaction.when().holds(stage, role)
                            && stage.markFirst("reaction " + reaction.id() + " " + agent + "\n" + role)) {
                        stageChanges.perform(reaction.then(), role, agent);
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
        Stream<String> candidates = when.mentionsYou()
                ? story.roles().stream()
                        .map(Story.Person::id)
                        .filter(role -> stage.placeOf(role).isPresent())
                : Stream.of("");
        return candidates.filter(you -> when.holds(stage, you)).findFirst();
    }

    private void end(PageModel.Ending ending, World world) {
        world.put(PageModel.ENDING, PageModel.ONLY, ending);
        TranscriptWriter.publish(story, ending, world);
        world.scan(PageModel.SCENES).keySet().forEach(player -> world.remove(PageModel.SCENES, player));
        Agents.stop(story, world);
        world.cancel(WATCH);
    }
}
