package dev.mirrorwarp.story;

import static dev.mirrorwarp.story.Stories.LEDGER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.StoryFile;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EditedStoryTest {
    /** The audit keeps the rules of the first story, so it also holds that nothing else has changed. */
    @Test
    void aRunningPerformanceFinishesAsItBegan() {
        List<Story> files = new ArrayList<>(
                List.of(Stories.read(LEDGER), Stories.read("# Saved elsewhere.\r\n" + LEDGER), Stories.read(LEDGER)));
        Troupe troupe = new Troupe(files::get, 1);
        Actor nora = troupe.cast("nora", 0);
        nora.play("Ask about vault: The porter", "The vault", "Take: The ledger");
        troupe.settle();

        Story edited = Stories.read(LEDGER.replace("The Ledger", "The Diary")
                .replace("ledger", "diary")
                .replace("promoted", "sacked"));
        for (SimulatedMirror mirror : troupe.simulation.mirrors()) {
            mirror.crash();
        }
        files.replaceAll(old -> edited);
        troupe.simulation.mirrors().forEach(SimulatedMirror::start);

        nora.play("The foyer", "The office", "Shred ledger");
        troupe.runUntil(() -> !nora.book().isEmpty());
        assertThat(nora.book()).startsWith("# The Ledger").endsWith("Nora is promoted.\n");
    }

    @Test
    void aStoredSourceGivesTheSameStoryAgain() {
        Story story = Cyberdrama.bundled();

        assertThat(StoryFile.read(story.source()))
                .usingRecursiveComparison()
                .ignoringFields("messages")
                .ignoringFieldsMatchingRegexes(".*[lL]ines?")
                .isEqualTo(story);
    }
}
