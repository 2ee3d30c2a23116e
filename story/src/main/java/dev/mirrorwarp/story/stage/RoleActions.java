package dev.mirrorwarp.story.stage;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.story.script.Deed;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Commands.Verb;
import dev.mirrorwarp.story.stage.PageModel.Tone;
import dev.mirrorwarp.story.stage.Stage.Hold;
import dev.mirrorwarp.story.stage.Stage.Spot;
import java.util.Map;
import java.util.Optional;

/** What one role can do, and what comes of it. */
final class RoleActions {
    record Offer(String role, Act act) {}

    /** All that a role was ever offered. Nothing else is answered, so guessing at names reveals no text. */
    static final Table<Offer, Boolean> OFFERS = Table.of("offers", Offer.class, Boolean.class);

    private final StageChanges stageChanges;
    private final Stage stage;
    private final Story story;
    private final String you;

    RoleActions(StageChanges stageChanges, String you) {
        this.stageChanges = stageChanges;
        this.stage = stageChanges.stage;
        this.story = stage.story;
        this.you = you;
    }

    /** An act that was offered but is no longer possible has lost a race, which is part of the story and no error. */
    void attempt(Act act) {
        if (act.verb() == Verb.MOVE || !stage.world.has(OFFERS, new Offer(you, act))) {
            throw stage.world.reject("You cannot do that now.");
        }
        if (isPossible(act)) {
            perform(act);
        } else if (!isDone(act)) {
            stageChanges.narrator.whisper(you, Tone.TOO_LATE, "", stageChanges.narrator.fill(tooLate(act), you));
        }
    }

    /** The act must name things that exist. */
    boolean isPossible(Act act) {
        String what = act.what();
        return switch (act.verb()) {
            case GO -> exitTo(what).isPresent();
            case LOOK -> stage.holds(you, what) || liesHere(what);
            case TAKE ->
                !story.item(what).fixed() && (liesHere(what) || lender(what).isPresent());
            case DROP -> stage.holds(you, what);
            case GIVE -> stage.holds(you, what) && stage.areTogether(you, act.whom());
            case ASK -> stage.areTogether(you, act.whom()) && !stage.isPlayed(act.whom()) && isOpen(act);
            case DO, MOVE -> isOpen(act);
        };
    }

    /** Whether the act has already been done, as after a double click. That is not told as a lost race. */
    private boolean isDone(Act act) {
        return switch (act.verb()) {
            case GO -> stage.placeOf(you).equals(Optional.of(act.what()));
            case TAKE -> stage.holds(you, act.what());
            case DROP -> liesHere(act.what());
            case GIVE -> stage.holds(act.whom(), act.what());
            default -> false;
        };
    }

    private void perform(Act act) {
        String what = act.what();
        switch (act.verb()) {
            case GO -> go(exitTo(what).orElseThrow());
            case LOOK -> stageChanges.narrator.whisper(you, Tone.PROSE, "", describe(story.item(what)));
            case TAKE ->
                lender(what)
                        .ifPresentOrElse(
                                agent -> stageChanges.give(agent, what, you), () -> stageChanges.take(you, what));
            case DROP -> stageChanges.drop(you, what);
            case GIVE -> stageChanges.give(you, what, act.whom());
            case ASK -> ask(act);
            case DO, MOVE -> {
                stage.mark(event(act));
                confirm(action(act));
                stageChanges.perform(action(act).then(), you, "");
            }
        }
    }

    /** Answers an action whose author gave it no words. */
    void confirm(Story.Action action) {
        if (action.then().tells().isEmpty()) {
            stageChanges.narrator.whisper(you, Tone.STEP, "", action.label() + ": done.");
        }
    }

    private void go(Story.Exit exit) {
        String shut = "The way to " + story.place(exit.to()).name() + " is barred.";
        stage.barrier(you, exit)
                .ifPresentOrElse(
                        lock -> stageChanges.narrator.whisper(
                                you, Tone.PROSE, "", stageChanges.narrator.fill(or(lock.text(), shut), you)),
                        () -> stageChanges.walk(you, exit.to()));
    }

    private void ask(Act act) {
        Story.Action topic = action(act);
        String question = story.person(act.whom()).name() + " about " + topic.label() + ".";
        stage.mark(event(act));
        stageChanges.narrator.step(you, "You ask " + question, "asks " + question);
        stageChanges.perform(topic.then(), you, act.whom());
        for (Deed deed : topic.then().deeds()) {
            if (deed instanceof Deed.Give give && give.mentionsYou() && !stage.holds(you, give.item())) {
                Story.Item item = story.item(give.item());
                String line = or(
                        topic.tooLate(),
                        or(item.tooLate(), stage.subject(act.whom()) + " no longer has " + item.name() + "."));
                stageChanges.narrator.whisper(you, Tone.TOO_LATE, "", stageChanges.narrator.fill(line, you));
            }
        }
    }

    private String tooLate(Act act) {
        return switch (act.verb()) {
            case GO -> "You cannot get there from here.";
            case LOOK, TAKE, DROP -> gone(story.item(act.what()));
            case GIVE -> stage.holds(you, act.what()) ? left(act.whom()) : gone(story.item(act.what()));
            case ASK ->
                stage.areTogether(you, act.whom())
                        ? or(action(act).tooLate(), "The moment has passed.")
                        : left(act.whom());
            case DO, MOVE -> or(action(act).tooLate(), "The moment has passed.");
        };
    }

    private String left(String person) {
        return stage.subject(person) + " has gone.";
    }

    private static String gone(Story.Item item) {
        return or(item.tooLate(), "You reach for " + item.name() + " too late.");
    }

    private static String describe(Story.Item item) {
        return or(item.text(), "You see nothing special about " + item.name() + ".");
    }

    private static String or(String text, String otherwise) {
        return text.isEmpty() ? otherwise : text;
    }

    private boolean isOpen(Act act) {
        Story.Action action = action(act);
        return !(action.once() && stage.hasHappened(event(act)))
                && action.when().holds(stage, you);
    }

    private Story.Action action(Act act) {
        Map<String, Story.Action> all = act.verb() == Verb.ASK
                ? story.person(act.whom()).agent().orElseThrow().topics()
                : story.actions();
        return requireNonNull(all.get(act.what()));
    }

    private static String event(Act act) {
        return act.verb() == Verb.ASK ? "topic " + act.whom() + "\n" + act.what() : act.what();
    }

    private Optional<Story.Exit> exitTo(String place) {
        return stage.placeOf(you).stream()
                .flatMap(here -> story.place(here).exits().stream())
                .filter(exit -> exit.to().equals(place))
                .findFirst();
    }

    private boolean liesHere(String item) {
        return stage.placeOf(you)
                .filter(here -> stage.isAt(item, Spot.in(here)))
                .isPresent();
    }

    /** The agent here who would give an item back. */
    Optional<String> lender(String item) {
        return stage.spotOf(item)
                .filter(spot -> spot.hold() == Hold.LENT)
                .map(Spot::by)
                .filter(holder -> stage.areTogether(you, holder) && !stage.isPlayed(holder));
    }
}
