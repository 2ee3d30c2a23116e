package dev.mirrorwarp.story.check;

import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.Warning;
import java.util.List;
import java.util.Optional;

/**
 * What playing a story has shown.
 *
 * @param warnings in the order of their lines
 * @param routes one for each ending, in the story's order
 * @param sabotage a way for players to make every ending impossible, if they try
 * @param unchecked how many parts of the story the search had no time to look for, or no way to
 * @param states how many different states were played
 * @param isComplete false if the bound stopped the search
 * @param isProof whether what the search did not meet cannot happen
 */
public record CheckReport(
        List<Warning> warnings,
        List<EndingRoute> routes,
        Optional<Way> sabotage,
        int unchecked,
        int states,
        boolean isComplete,
        boolean isProof) {
    /**
     * How to reach an ending.
     *
     * @param isShortest false if a shorter way may lie beyond the bound
     */
    public record EndingRoute(Story.Ending ending, Optional<Way> way, boolean isShortest) {}
}
