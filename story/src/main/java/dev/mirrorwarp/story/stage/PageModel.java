package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.story.script.Phrasebook;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Commands.Act;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** All that a page ever receives. It is worked out and worded on the mirrors, so that the story's source stays there. */
public final class PageModel {
    /** The key of a table that has one row. */
    public static final String ONLY = "";

    public static final Table<String, Playbill> PLAYBILL = Table.of("bill", String.class, Playbill.class);

    /** Whoever started the performance. */
    public static final Table<String, PlayerId> HOST = Table.of("host", String.class, PlayerId.class);

    /** Has its row once the story's clock has started. */
    public static final Table<String, Boolean> BEGUN = Table.of("begun", String.class, Boolean.class);

    public static final Table<String, Seat> CAST = Table.of("cast", String.class, Seat.class);
    public static final Table<PlayerId, Part> PARTS = Table.of("parts", PlayerId.class, Part.class);
    public static final Table<PlayerId, Scene> SCENES = Table.of("scenes", PlayerId.class, Scene.class);
    public static final Table<Slot, Line> LINES = Table.of("lines", Slot.class, Line.class);
    public static final Table<String, Ending> ENDING = Table.of("ending", String.class, Ending.class);

    /** The finished story as Markdown, in pieces. */
    public static final Table<Integer, Passage> BOOK = Table.of("book", Integer.class, Passage.class);

    private PageModel() {}

    /**
     * What everyone may know of the story.
     *
     * @param counts for each number, the sentence that says that so many roles are taken
     */
    public record Playbill(
            String title, String intro, List<Billing> roles, List<String> counts, int maxSpeech, Wording wording) {}

    /**
     * The page's own words.
     *
     * @param language empty if the story names none
     */
    public record Wording(String language, boolean rightToLeft, Map<String, String> words) {
        public static Wording of(Story story) {
            Phrasebook messages = story.messages();
            return new Wording(messages.language(), messages.isRightToLeft(), messages.pageWords());
        }
    }

    /** {@code yours} greets a role's player, and {@code release} labels the host's button that frees the role. */
    public record Billing(String id, String name, String text, boolean hasStandIn, String yours, String release) {}

    /** A role's holder, who is {@code away} once their grace period is over. */
    public record Seat(PlayerId player, boolean entered, boolean away) {}

    public record Part(String role, String secret, int ticket) {}

    public record Scene(
            String place,
            String text,
            List<Choice> exits,
            List<Choice> actions,
            List<Subject> company,
            List<Subject> things,
            List<Subject> inventory,
            List<Landmark> map,
            String prompt) {

        public List<Choice> choices() {
            Stream<Choice> others = Stream.of(company, things, inventory)
                    .flatMap(List::stream)
                    .flatMap(subject -> subject.choices.stream());
            return Stream.of(exits.stream(), actions.stream(), others)
                    .flatMap(each -> each)
                    .toList();
        }
    }

    /** {@code description} is for a screen reader, or empty if the label will do. */
    public record Choice(String label, String description, Act act, boolean barred) {}

    /** A person or an item, and what can be done about them. */
    public record Subject(String name, String text, boolean played, List<Choice> choices) {}

    /**
     * A place on a player's map.
     *
     * @param exits empty until the place has been visited */
    public record Landmark(
            String id,
            String name,
            int column,
            int row,
            boolean here,
            boolean visited,
            List<String> exits,
            String description) {}

    /** Each source of lines fills a ring of its own, so that two people's lines never contend for a key. */
    public record Slot(String hearer, String source, int position) {}

    public enum Tone {
        /** The engine's words for coming, going and handling things. */
        STEP,
        PROSE,
        PLACE,
        SPEECH,
        TOO_LATE,
        /** Only in the chronicle. */
        LOOK
    }

    /**
     * Lines are read in the order of their time, and then of {@code order}.
     *
     * @param heading a speaker's or a place's name, or empty
     */
    public record Line(long micros, int order, Tone tone, String heading, String text) {}

    public record Ending(String name, String text) {}

    /** A piece of the book, for everyone unless it has a reader. */
    public record Passage(String text, Optional<PlayerId> reader) {}
}
