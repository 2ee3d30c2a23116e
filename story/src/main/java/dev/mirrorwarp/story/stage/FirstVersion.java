package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.story.script.Source;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.LineWriter.Entry;
import java.util.List;
import java.util.Optional;

/** Reads the performances that Mirrorwarp 0.1.0 stored. That version named the game after its story, and kept no copy of it. */
final class FirstVersion {
    record Playbill(String title, String intro, List<Billing> roles, int maxSpeech) {}

    record Billing(String id, String name, String text, boolean hasStandIn) {}

    private FirstVersion() {}

    static void declareMigrations(Game.Builder game, Story story) {
        game.renamed("story " + story.digest(), "story")
                // The playbill is the one row that every room has, so it becomes the source. Casting writes a new one.
                .renamed("playbill", StoryGame.SOURCE.name())
                .migrate(1, Playbill.class, Source.class, playbill -> story.source())
                .migrate(
                        1,
                        PageModel.Line.class,
                        Entry.class,
                        line -> new Entry(line.tone(), line.heading(), line.text(), "", "", ""))
                .migrate(
                        1, String.class, PageModel.Passage.class, text -> new PageModel.Passage(text, Optional.empty()))
                .fieldDefault(PageModel.Seat.class, "away", false)
                .fieldDefault(PageModel.Scene.class, "prompt", "")
                .fieldDefault(PageModel.Choice.class, "description", "")
                .fieldDefault(PageModel.Landmark.class, "description", "");
    }
}
