package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.story.script.Noun;
import dev.mirrorwarp.story.script.Phrasebook;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.Words;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.LineWriter.Entry;
import dev.mirrorwarp.story.stage.PageModel.Tone;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts what one event does into words: for whoever acts, for those around them, and for the book. */
final class Narrator implements StageListener {
    private static final Pattern BLANK = Pattern.compile("\\{([^{}]+)}");

    private final Stage stage;
    private final Story story;
    private final Phrasebook messages;
    private final LineWriter lines;
    private final Scenes scenes;

    /** {@code source} is the person whose event this is, or empty. */
    Narrator(Stage stage, String source, Scenes scenes) {
        this.stage = stage;
        this.scenes = scenes;
        story = stage.story;
        messages = story.messages();
        lines = new LineWriter(stage, source);
    }

    @Override
    public void tookOver(String role) {
        showPlace(role, true);
        lines.chronicle(new Entry(Tone.PLACE, role, "", placeOf(role), "", ""));
    }

    @Override
    public void walked(String person, Optional<String> from, boolean isFirstVisit) {
        Noun here = story.place(placeOf(person)).noun();
        from.ifPresent(
                left -> lines.tell(stage.peopleIn(left), Tone.STEP, "", words("other.go", person, "place", here)));
        String arrival = from.map(left -> words(
                        "other.arrive_from", person, "place", story.place(left).noun()))
                .orElseGet(() -> words("other.arrive", person));
        lines.tell(stage.around(person), Tone.STEP, "", arrival);
        showPlace(person, isFirstVisit);
        if (stage.isPlayed(person)) {
            lines.chronicle(new Entry(Tone.PLACE, person, arrival, placeOf(person), "", ""));
        }
    }

    @Override
    public void barred(String role, Story.Exit exit, Story.Lock lock) {
        String text = or(
                lock.text(), role, "you.barred", "place", story.place(exit.to()).noun());
        whisper(role, Tone.PROSE, text);
        if (!lock.text().isEmpty()) {
            confide(role, text);
        }
    }

    @Override
    public void leaving(String role) {
        witness(role, stage.around(role), words("other.leave", role), "");
    }

    @Override
    public void looked(String role, String item) {
        String text = story.item(item).text();
        whisper(role, Tone.PROSE, text.isEmpty() ? words("you.see_nothing", role, "item", item(item)) : text);
        if (!text.isEmpty()) {
            chronicle(role, Tone.LOOK, words("other.look", role, "item", item(item)), item);
        }
    }

    @Override
    public void took(String person, String item) {
        step(person, "take", item, "item", item(item));
    }

    @Override
    public void dropped(String person, String item) {
        step(person, "drop", item, "item", item(item));
    }

    @Override
    public void gave(String person, String item, String receiver) {
        Object[] gift = {"item", item(item), "person", person(receiver)};
        whisper(person, Tone.STEP, words("you.give", person, gift));
        whisper(receiver, Tone.STEP, words("you.receive", receiver, "item", item(item), "person", person(person)));
        List<String> others = stage.around(person).stream()
                .filter(other -> !other.equals(receiver))
                .toList();
        witness(person, others, words("other.give", person, gift), item);
    }

    @Override
    public void received(String person, String item) {
        whisper(person, Tone.STEP, words("you.have", person, "item", item(item)));
        if (stage.isPlayed(person)) {
            // Those around are not told, so it is not in their books either.
            lines.chronicle(new Entry(
                    Tone.STEP, "", words("other.have", person, "item", item(item)), placeOf(person), item, person));
        }
    }

    @Override
    public void spoke(String person, String text) {
        lines.tell(stage.peopleIn(placeOf(person)), Tone.SPEECH, stage.subject(person), text);
        lines.chronicle(new Entry(Tone.SPEECH, stage.subject(person), text, placeOf(person), "", ""));
    }

    @Override
    public void asked(String role, String agent, Story.Action topic) {
        step(role, "ask", "", "person", person(agent), "topic", topic.label());
    }

    @Override
    public void withheld(String role, String agent, Story.Action topic, String item) {
        String own = topic.tooLate().isEmpty() ? story.item(item).tooLate() : topic.tooLate();
        whisper(role, Tone.TOO_LATE, or(own, role, "you.miss_gift", "person", person(agent), "item", item(item)));
    }

    /** Answers an action whose author gave it no words. */
    @Override
    public void chose(String role, Story.Action action) {
        if (action.then().tells().isEmpty()) {
            String text = words("you.done", role, "action", action.label());
            whisper(role, Tone.STEP, text);
            confide(role, text);
        }
    }

    @Override
    public void missed(String role, Act act) {
        boolean apart = !act.whom().isEmpty() && !stage.areTogether(role, act.whom());
        String text = switch (act.verb()) {
            case GO -> words("you.no_way", role);
            case LOOK, TAKE, DROP -> gone(role, act.what());
            case GIVE -> stage.holds(role, act.what()) ? left(role, act.whom()) : gone(role, act.what());
            case ASK, DO, MOVE ->
                apart ? left(role, act.whom()) : or(stage.actionOf(act).tooLate(), role, "you.miss_moment");
        };
        whisper(role, Tone.TOO_LATE, text);
    }

    @Override
    public void performing(Story.Outcome outcome, String you, String speaker) {
        if (!outcome.say().isEmpty()) {
            spoke(speaker, fill(outcome.say(), you));
        }
        boolean youAreTold = outcome.tells().stream().anyMatch(tell -> tell.hearers() == Story.Hearers.YOU);
        for (Story.Tell tell : outcome.tells()) {
            if (tell.text().isEmpty()) {
                continue;
            }
            String text = fill(tell.text(), you);
            switch (tell.hearers()) {
                case YOU -> tellOnly(you, text);
                case ROLE -> tellOnly(tell.id(), text);
                case PLACE -> tellOpenly(stage.peopleIn(tell.id()), tell.id(), text);
                case HERE ->
                    tellOpenly(youAreTold ? stage.around(you) : stage.peopleIn(placeOf(you)), placeOf(you), text);
                case ALL -> tellOpenly(story.people().keySet(), "", text);
            }
        }
    }

    @Override
    public void settled() {
        scenes.show(stage);
    }

    @Override
    public void ended(Story.Ending ending, String actor) {
        PageModel.Ending shown = new PageModel.Ending(messages.capitalize(ending.name()), fill(ending.text(), actor));
        stage.world.put(PageModel.ENDING, PageModel.ONLY, shown);
        TranscriptWriter.publish(story, shown, stage.world);
        stage.world.scan(PageModel.SCENES).keySet().forEach(player -> stage.world.remove(PageModel.SCENES, player));
    }

    private void showPlace(String person, boolean withText) {
        Story.Place place = story.place(placeOf(person));
        lines.tell(List.of(person), Tone.PLACE, messages.capitalize(place.name()), withText ? place.text() : "");
    }

    /** Tells the actor the message {@code you.VERB}, and those around them {@code other.VERB}. */
    private void step(String actor, String verb, String item, Object... arguments) {
        whisper(actor, Tone.STEP, words("you." + verb, actor, arguments));
        witness(actor, stage.around(actor), words("other." + verb, actor, arguments), item);
    }

    private void witness(String actor, List<String> others, String text, String item) {
        lines.tell(others, Tone.STEP, "", text);
        chronicle(actor, Tone.STEP, text, item);
    }

    private void tellOpenly(Collection<String> hearers, String place, String text) {
        lines.tell(hearers, Tone.PROSE, "", text);
        lines.chronicle(new Entry(Tone.PROSE, "", text, place, "", ""));
    }

    private void tellOnly(String person, String text) {
        whisper(person, Tone.PROSE, text);
        confide(person, text);
    }

    private void whisper(String person, Tone tone, String text) {
        lines.tell(List.of(person), tone, "", text);
    }

    /** Puts something in one player's book alone. */
    private void confide(String person, String text) {
        if (stage.isPlayed(person)) {
            lines.chronicle(new Entry(Tone.PROSE, "", text, placeOf(person), "", person));
        }
    }

    private void chronicle(String actor, Tone tone, String text, String item) {
        lines.chronicle(new Entry(tone, "", text, placeOf(actor), item, ""));
    }

    private String left(String role, String person) {
        return words("you.miss_person", role, "person", person(person));
    }

    private String gone(String role, String item) {
        return or(story.item(item).tooLate(), role, "you.miss_item", "item", item(item));
    }

    /** The author's own text if there is one, and otherwise a message. */
    private String or(String own, String actor, String key, Object... arguments) {
        return own.isEmpty() ? words(key, actor, arguments) : fill(own, actor);
    }

    private String words(String key, String actor, Object... arguments) {
        return messages.text(
                key,
                Stream.concat(Stream.of("actor", person(actor)), Stream.of(arguments))
                        .toArray());
    }

    /** Fills in {@code {actor}} and counters. */
    private String fill(String text, String actor) {
        return BLANK.matcher(text).replaceAll(blank -> {
            String id = Words.id(blank.group(1));
            String filling = blank.group();
            if (id.equals("actor") && !actor.isEmpty()) {
                filling = blank.start() == 0
                        ? stage.subject(actor)
                        : story.person(actor).name();
            } else if (story.counters().containsKey(id)) {
                filling = String.valueOf(stage.count(id));
            }
            return Matcher.quoteReplacement(filling);
        });
    }

    /** Empty for someone offstage. */
    private String placeOf(String person) {
        return stage.placeOf(person).orElse("");
    }

    private Noun person(String id) {
        return story.person(id).noun();
    }

    private Noun item(String id) {
        return story.item(id).noun();
    }
}
