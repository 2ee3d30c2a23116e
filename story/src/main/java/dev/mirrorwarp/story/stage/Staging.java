package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Story;
import java.util.function.BiFunction;

/**
 * A story, and who listens to it.
 *
 * @param listeners makes the listener for one event, given the stage and the person whose event it is
 */
public record Staging(Story story, BiFunction<Stage, String, StageListener> listeners) {
    /** For players. */
    static Staging narrated(Story story) {
        Scenes scenes = new Scenes(story);
        return new Staging(story, (stage, source) -> new Narrator(stage, source, scenes));
    }

    /** {@code source} is the person whose event this is, or empty. */
    StageChanges changes(World world, String source) {
        Stage stage = new Stage(story, world);
        return new StageChanges(stage, listeners.apply(stage, source));
    }
}
