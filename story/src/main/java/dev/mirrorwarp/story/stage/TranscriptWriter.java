package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Phrasebook;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.LineWriter.Entry;
import dev.mirrorwarp.story.stage.LineWriter.Moment;
import dev.mirrorwarp.story.stage.PageModel.Tone;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Writes the finished story as a book, in Markdown. A rule does it, so it is the same on every mirror.
 *
 * <p>The book has a heading wherever the scene changes, and describes each place and item where it first comes up. What was told
 * to one role is a passage that only its player receives.
 */
final class TranscriptWriter {
    private static final int PIECE = 8_000;
    private static final String EVERYONE = "";

    private final Story story;
    private final Phrasebook messages;
    private final Markdown markdown;
    private final World world;

    /** The places, items and private texts that have been written out, each with its reader. */
    private final Set<List<String>> shown = new HashSet<>();

    /** The place of the last heading that everyone has, and of any later one that a single role has. */
    private final Map<String, String> scenes = new HashMap<>();

    /** Where each person last arrived. */
    private final Map<String, String> lastPlaces = new HashMap<>();

    private final StringBuilder passage = new StringBuilder();
    private String passageReader = EVERYONE;
    private int pieces;

    private TranscriptWriter(Story story, World world) {
        this.story = story;
        this.world = world;
        messages = story.messages();
        markdown = new Markdown(messages.isRightToLeft());
    }

    static void publish(Story story, PageModel.Ending ending, World world) {
        TranscriptWriter book = new TranscriptWriter(story, world);
        book.writeOpening();
        withoutThoroughfares(world.scan(LineWriter.CHRONICLE)).forEach(book::write);
        book.writeEnding(ending);
    }

    private void writeOpening() {
        List<String> names = story.roles().stream().map(Story.Person::name).toList();
        append(EVERYONE, markdown.heading(1, story.title()) + markdown.paragraph(story.intro()));
        append(EVERYONE, markdown.emphasis(messages.text("book.cast", "names", messages.list(names))));
        for (Story.Person role : story.roles()) {
            append(
                    EVERYONE,
                    role.text().isEmpty() ? "" : markdown.attributed(messages.capitalize(role.name()), role.text()));
        }
    }

    private void writeEnding(PageModel.Ending ending) {
        append(EVERYONE, markdown.heading(2, messages.text("book.ending", "ending", ending.name())));
        append(EVERYONE, markdown.paragraph(ending.text()).stripTrailing() + "\n");
        flush();
    }

    /** Leaves out an arrival in a place that is known already, if the same person's next step is to walk on. */
    private static Collection<Entry> withoutThoroughfares(Map<Moment, Entry> chronicle) {
        Map<Moment, Entry> kept = new LinkedHashMap<>(chronicle);
        Map<String, Moment> returns = new HashMap<>();
        Set<String> known = new HashSet<>();
        Set<String> onStage = new HashSet<>();
        chronicle.forEach((moment, entry) -> {
            boolean isArrival = entry.tone() == Tone.PLACE;
            Moment before = returns.remove(isArrival ? entry.heading() : moment.source());
            if (isArrival && before != null) {
                kept.remove(before);
            }
            boolean isEntrance = isArrival && onStage.add(entry.heading());
            if (isArrival && !known.add(entry.place()) && !isEntrance) {
                returns.put(entry.heading(), moment);
            }
        });
        return kept.values();
    }

    private void write(Entry entry) {
        String reader = entry.reader();
        boolean describes = !entry.item().isEmpty() && isNew("item", entry.item(), reader);
        if ((entry.tone() == Tone.LOOK && !describes)
                || (!reader.isEmpty() && entry.item().isEmpty() && !isNew("text", entry.text(), reader))) {
            return;
        }
        if (entry.tone() == Tone.PLACE && entry.place().equals(lastPlaces.put(entry.heading(), entry.place()))) {
            // They have only been there and back.
            return;
        }
        if (!entry.place().isEmpty()) {
            setScene(story.place(entry.place()), reader);
        }
        if (entry.tone() == Tone.SPEECH) {
            append(reader, markdown.attributed(entry.heading(), entry.text()));
        } else {
            boolean isAside = !reader.isEmpty() && entry.tone() == Tone.PROSE;
            append(reader, isAside ? markdown.emphasis(entry.text()) : markdown.paragraph(entry.text()));
        }
        if (describes) {
            append(reader, markdown.quotation(story.item(entry.item()).text()));
        }
    }

    private void setScene(Story.Place place, String reader) {
        String heading = markdown.heading(2, messages.capitalize(place.name()));
        String common = scenes.getOrDefault(EVERYONE, "");
        if (!scenes.getOrDefault(reader, common).equals(place.id())) {
            append(reader, heading + (isNew("place", place.id(), reader) ? markdown.paragraph(place.text()) : ""));
        } else if (reader.isEmpty()) {
            // Those whose own passages led elsewhere are brought back.
            story.roles().stream()
                    .map(Story.Person::id)
                    .filter(role -> !scenes.getOrDefault(role, common).equals(common))
                    .forEachOrdered(role -> append(role, heading));
        }
        if (reader.isEmpty()) {
            scenes.clear();
        }
        scenes.put(reader, place.id());
    }

    private boolean isNew(String kind, String id, String reader) {
        return !shown.contains(List.of(kind, id, EVERYONE)) && shown.add(List.of(kind, id, reader));
    }

    private void append(String reader, String text) {
        if (!reader.equals(passageReader)) {
            flush();
            passageReader = reader;
        }
        passage.append(text);
    }

    /** A role that has been given up has nobody to read its passages. */
    private void flush() {
        Optional<PlayerId> reader = world.find(PageModel.CAST, passageReader).map(PageModel.Seat::player);
        for (int start = 0; start < passage.length() && (passageReader.isEmpty() || reader.isPresent()); ) {
            int end = Math.min(start + PIECE, passage.length());
            end += Character.isHighSurrogate(passage.charAt(end - 1)) ? 1 : 0;
            world.put(PageModel.BOOK, pieces++, new PageModel.Passage(passage.substring(start, end), reader));
            start = end;
        }
        passage.setLength(0);
    }
}
