package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Commands.Verb;
import dev.mirrorwarp.story.stage.Stage.Hold;
import dev.mirrorwarp.story.stage.Stage.Spot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What one role can do now. */
public final class Options {
    private final Stage stage;
    private final Story story;
    private final String you;

    public Options(Stage stage, String you) {
        this.stage = stage;
        this.story = stage.story;
        this.you = you;
    }

    /** All that a role on stage is offered. That includes barred exits, which answer with their lock's text. */
    public List<Act> all() {
        String here = stage.placeOf(you).orElseThrow();
        List<String> others = stage.around(you);
        List<Act> acts = new ArrayList<>();
        story.place(here).exits().forEach(exit -> acts.add(new Act(Verb.GO, exit.to(), "")));
        for (Story.Action action : story.actions().values()) {
            acts.add(new Act(action.isUnconditionalMove() ? Verb.MOVE : Verb.DO, action.id(), ""));
        }
        for (String other : others) {
            stage.agentOf(other)
                    .ifPresent(agent ->
                            agent.topics().keySet().forEach(topic -> acts.add(new Act(Verb.ASK, topic, other))));
        }
        for (String item : story.items().keySet()) {
            if (stage.isIn(item, here)) {
                List.of(Verb.LOOK, Verb.TAKE, Verb.DROP).forEach(verb -> acts.add(new Act(verb, item, "")));
                others.forEach(other -> acts.add(new Act(Verb.GIVE, item, other)));
            }
        }
        acts.removeIf(act -> !isPossible(act));
        return acts;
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
    boolean isDone(Act act) {
        return switch (act.verb()) {
            case GO -> stage.isIn(you, act.what());
            case TAKE -> stage.holds(you, act.what());
            case DROP -> liesHere(act.what());
            case GIVE -> stage.holds(act.whom(), act.what());
            default -> false;
        };
    }

    Optional<Story.Exit> exitTo(String place) {
        return stage.placeOf(you).flatMap(here -> story.place(here).exitTo(place));
    }

    /** The agent here who would give an item back. */
    Optional<String> lender(String item) {
        return stage.spotOf(item)
                .filter(spot -> spot.hold() == Hold.LENT)
                .map(Spot::by)
                .filter(holder -> stage.areTogether(you, holder) && !stage.isPlayed(holder));
    }

    private boolean isOpen(Act act) {
        Story.Action action = stage.actionOf(act);
        return !(action.once() && stage.hasHappened(Events.of(act)))
                && action.when().holds(stage, you);
    }

    private boolean liesHere(String item) {
        return stage.placeOf(you)
                .filter(here -> stage.isAt(item, Spot.in(here)))
                .isPresent();
    }
}
