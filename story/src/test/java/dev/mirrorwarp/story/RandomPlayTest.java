package dev.mirrorwarp.story;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.story.script.Story;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class RandomPlayTest {
    private static final String CLOSE = "Have Pell close the file (this ends the story)";
    private static final String GIVE_LOG = "Give to Assessor Pell: The gate log";
    private static final String GIVE_BOOK = "Give to Assessor Pell: The charge book";

    @Test
    void randomPlayersReachEveryEndingOfTheLedger() {
        Story story = Stories.read(Stories.LEDGER);
        // Left to themselves they always shred it before the auditors come, and seldom leave it with Sam.
        List<String> scruples = List.of("", "Shred.*", "Shred.*|(?!Take|Look|Give to Sam).*[Tt]he ledger.*");
        Set<String> endings = new TreeSet<>();

        for (int seed = 1; seed <= 30 && endings.size() < 3; seed++) {
            String avoided = scruples.get(seed % scruples.size());
            new RandomPlay(seed, label -> label.matches(avoided), List.of())
                    .perform(story)
                    .ifPresent(endings::add);
        }

        assertThat(endings).containsExactly("Baffled", "Caught", "Ribbons");
    }

    /** The clues, keys and confessions are left to chance. What becomes of the evidence is not, or this would take hours. */
    @Test
    void randomPlayersReachEveryEndingOfTheBundledStory() {
        Story story = Cyberdrama.bundled();
        Map<String, List<String>> intentions = Map.of(
                "I call the living",
                        List.of("Give to the boatman: The clapper", "Ring the bell with Tom (this ends the story)"),
                "The Board is repaid", List.of("Give to Assessor Pell: The note", CLOSE),
                "Half an hour each", List.of(GIVE_BOOK, GIVE_LOG, CLOSE),
                "The engineer's hour", List.of(GIVE_LOG, CLOSE),
                "The constable's key", List.of(GIVE_BOOK, CLOSE),
                "What the water keeps", List.of("Sink the charge book", CLOSE),
                "Misadventure", List.of(CLOSE));
        Predicate<String> fateful = label -> label.matches("(Give|Put down|Sink|Ask for|Have Pell) ?.*");
        Random seeds = new Random(1);

        for (Story.Ending ending : story.endings()) {
            assertThat(seeds.longs(5).boxed().toList())
                    .as(ending.name())
                    .matches(some -> some.stream()
                            .anyMatch(seed -> new RandomPlay(seed, fateful, intentions.get(ending.name()))
                                    .perform(story)
                                    .equals(Optional.of(ending.name()))));
        }
    }
}
