package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.Words;
import dev.mirrorwarp.story.stage.PageModel.Line;
import dev.mirrorwarp.story.stage.PageModel.Slot;
import dev.mirrorwarp.story.stage.PageModel.Tone;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells players what one event does. Lines are rows and not effects, so a rollback rewrites them and a reload finds
 * them again. Whatever is said or done in the open also goes into the chronicle, from which {@link TranscriptWriter}
 * makes the book.
 */
final class Narrator {
    static final int RING = 500;
    static final int MAX_CHRONICLED = 2_000;

    /** @param order of the next line at {@code micros}, since one source can have several events at one instant */
    record Tally(int told, int chronicled, long micros, int order) {}

    record Moment(long micros, int order, String source) {}

    static final Index<Slot, Line, String> BY_HEARER =
            Index.of(PageModel.LINES, String.class, (slot, line) -> slot.hearer());
    static final Table<String, Tally> TALLIES =
            Table.of("tallies", String.class, Tally.class).orElse(new Tally(0, 0, 0, 0));
    static final Table<Moment, Line> CHRONICLE = Table.of("chronicle", Moment.class, Line.class);

    private static final Pattern BLANK = Pattern.compile("\\{([^{}]+)}");

    private final Stage stage;
    private final World world;
    private final String source;

    /** {@code source} is the person whose event this is, or empty. */
    Narrator(Stage stage, String source) {
        this.stage = stage;
        this.world = stage.world;
        this.source = source;
    }

    void whisper(String person, Tone tone, String heading, String text) {
        tell(List.of(person), tone, heading, text, false);
    }

    /** Tells the actor one thing, and those around them another, which starts with the actor's name. */
    void step(String actor, String own, String seen) {
        whisper(actor, Tone.STEP, "", own);
        tell(around(actor), Tone.STEP, "", stage.subject(actor) + " " + seen, true);
    }

    void speak(String speaker, String text) {
        tell(
                stage.placeOf(speaker).map(stage::peopleIn).orElse(Set.of()),
                Tone.SPEECH,
                stage.subject(speaker),
                text,
                true);
    }

    void tell(List<Story.Tell> tells, String actor) {
        boolean actorIsTold = tells.stream().anyMatch(tell -> tell.hearers() == Story.Hearers.YOU);
        for (Story.Tell tell : tells) {
            Collection<String> hearers = switch (tell.hearers()) {
                case YOU -> List.of(actor);
                case ROLE -> List.of(tell.id());
                case PLACE -> stage.peopleIn(tell.id());
                case ALL -> stage.story.people().keySet();
                case HERE ->
                    actorIsTold
                            ? around(actor)
                            : stage.placeOf(actor).map(stage::peopleIn).orElse(Set.of());
            };
            boolean open = tell.hearers() != Story.Hearers.YOU && tell.hearers() != Story.Hearers.ROLE;
            if (!tell.text().isEmpty()) {
                tell(hearers, Tone.PROSE, "", fill(tell.text(), actor), open);
            }
        }
    }

    void tell(Collection<String> hearers, Tone tone, String heading, String text, boolean chronicled) {
        List<String> listening = hearers.stream().filter(stage::isPlayed).toList();
        if (listening.isEmpty() && !chronicled) {
            return;
        }
        Tally tally = world.get(TALLIES, source);
        long micros = world.time().toNanos() / 1_000;
        Line line = new Line(micros, micros == tally.micros ? tally.order : 0, tone, heading, text);
        listening.forEach(hearer -> world.put(PageModel.LINES, new Slot(hearer, source, tally.told), line));
        boolean kept = chronicled && tally.chronicled < MAX_CHRONICLED;
        if (kept) {
            world.put(CHRONICLE, new Moment(line.micros(), line.order(), source), line);
        }
        world.put(
                TALLIES,
                source,
                new Tally((tally.told + 1) % RING, tally.chronicled + (kept ? 1 : 0), micros, line.order() + 1));
    }

    /** The others in a person's place. */
    List<String> around(String person) {
        return stage.placeOf(person).stream()
                .flatMap(place -> stage.peopleIn(place).stream())
                .filter(other -> !other.equals(person))
                .toList();
    }

    /** Fills in {@code {actor}} and counters. */
    String fill(String text, String actor) {
        return BLANK.matcher(text).replaceAll(blank -> {
            String id = Words.id(blank.group(1));
            String filling = blank.group();
            if (id.equals("actor") && !actor.isEmpty()) {
                filling = blank.start() == 0
                        ? stage.subject(actor)
                        : stage.story.person(actor).name();
            } else if (stage.story.counters().containsKey(id)) {
                filling = String.valueOf(stage.count(id));
            }
            return Matcher.quoteReplacement(filling);
        });
    }
}
