package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.stage.PageModel.Line;
import dev.mirrorwarp.story.stage.PageModel.Slot;
import dev.mirrorwarp.story.stage.PageModel.Tone;
import java.util.Collection;
import java.util.List;

/**
 * Stores one event's narration: lines for players, and entries of the chronicle from which {@link TranscriptWriter} makes the
 * book. They are rows and not effects, so a rollback rewrites them and a reload finds them again.
 */
final class LineWriter {
    static final int RING = 500;
    static final int MAX_CHRONICLED = 2_000;

    /** @param order of the next line at {@code micros}, since one source can have several events at one instant */
    record Tally(int told, int chronicled, long micros, int order) {}

    record Moment(long micros, int order, String source) {}

    /**
     * Something for the book. One with the tone {@code PLACE} is an arrival.
     *
     * @param heading a speaker's name, the id of whoever arrives, or empty
     * @param place where it happened, or empty for what everyone hears
     * @param item what it shows, or empty
     * @param reader the only role that may read it, or empty
     */
    record Entry(Tone tone, String heading, String text, String place, String item, String reader) {}

    static final Index<Slot, Line, String> BY_HEARER =
            Index.of(PageModel.LINES, String.class, (slot, line) -> slot.hearer());
    static final Table<String, Tally> TALLIES =
            Table.of("tallies", String.class, Tally.class).orElse(new Tally(0, 0, 0, 0));
    static final Table<Moment, Entry> CHRONICLE = Table.of("chronicle", Moment.class, Entry.class);

    private final Stage stage;
    private final World world;
    private final String source;

    /** {@code source} is the person whose event this is, or empty. */
    LineWriter(Stage stage, String source) {
        this.stage = stage;
        this.world = stage.world;
        this.source = source;
    }

    /** Tells those of the hearers who have a player. */
    void tell(Collection<String> hearers, Tone tone, String heading, String text) {
        List<String> listening = hearers.stream().filter(stage::isPlayed).toList();
        if (!listening.isEmpty()) {
            Tally tally = tallyNow();
            Line line = new Line(tally.micros, tally.order, tone, heading, text);
            listening.forEach(hearer -> world.put(PageModel.LINES, new Slot(hearer, source, tally.told), line));
            world.put(
                    TALLIES,
                    source,
                    new Tally((tally.told + 1) % RING, tally.chronicled, tally.micros, tally.order + 1));
        }
    }

    void chronicle(Entry entry) {
        Tally tally = tallyNow();
        if (tally.chronicled < MAX_CHRONICLED) {
            world.put(CHRONICLE, new Moment(tally.micros, tally.order, source), entry);
            world.put(TALLIES, source, new Tally(tally.told, tally.chronicled + 1, tally.micros, tally.order + 1));
        }
    }

    private Tally tallyNow() {
        Tally tally = world.get(TALLIES, source);
        long micros = world.time().toNanos() / 1_000;
        return micros == tally.micros ? tally : new Tally(tally.told, tally.chronicled, micros, 0);
    }
}
