package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.story.stage.Commands.Act;
import java.util.List;
import java.util.stream.Stream;

/** All that a page ever receives. It is worked out on the mirrors, so that the story's source stays there. */
public final class PageModel {
    /** The key of a table that has one row. */
    public static final String ONLY = "";

    public static final Table<String, Playbill> PLAYBILL = Table.of("playbill", String.class, Playbill.class);
    public static final Table<String, Seat> CAST = Table.of("cast", String.class, Seat.class);
    public static final Table<PlayerId, Part> PARTS = Table.of("parts", PlayerId.class, Part.class);
    public static final Table<PlayerId, Scene> SCENES = Table.of("scenes", PlayerId.class, Scene.class);
    public static final Table<Slot, Line> LINES = Table.of("lines", Slot.class, Line.class);
    public static final Table<String, Ending> ENDING = Table.of("ending", String.class, Ending.class);

    /** The finished story as Markdown, in pieces. */
    public static final Table<Integer, String> BOOK = Table.of("book", Integer.class, String.class);

    private PageModel() {}

    public record Playbill(String title, String intro, List<Billing> roles, int maxSpeech) {}

    public record Billing(String id, String name, String text, boolean hasStandIn) {}

    public record Seat(PlayerId player, boolean entered) {}

    public record Part(String role, String secret, int ticket) {}

    public record Scene(
            String place,
            String text,
            List<Choice> exits,
            List<Choice> actions,
            List<Subject> company,
            List<Subject> things,
            List<Subject> inventory,
            List<Landmark> map) {

        public List<Choice> choices() {
            Stream<Choice> others = Stream.of(company, things, inventory)
                    .flatMap(List::stream)
                    .flatMap(subject -> subject.choices.stream());
            return Stream.of(exits.stream(), actions.stream(), others)
                    .flatMap(each -> each)
                    .toList();
        }
    }

    public record Choice(String label, Act act, boolean barred) {}

    /** A person or an item, and what can be done about them. */
    public record Subject(String name, String text, boolean played, List<Choice> choices) {}

    /**
     * A place on a player's map.
     *
     * @param exits empty until the place has been visited */
    public record Landmark(
            String id, String name, int column, int row, boolean here, boolean visited, List<String> exits) {}

    /** Each source of lines fills a ring of its own, so that two people's lines never contend for a key. */
    public record Slot(String hearer, String source, int position) {}

    public enum Tone {
        /** The engine's words for coming, going and handling things. */
        STEP,
        PROSE,
        PLACE,
        SPEECH,
        TOO_LATE
    }

    /**
     * Lines are read in the order of their time, and then of {@code order}.
     *
     * @param heading a speaker's or a place's name, or empty
     */
    public record Line(long micros, int order, Tone tone, String heading, String text) {}

    public record Ending(String name, String text) {}
}
