package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.story.script.Deed;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Commands.Verb;

/** What comes of one role's choices. */
final class RoleActions {
    record Offer(String role, Act act) {}

    /** All that a role was ever offered. Nothing else is answered, so guessing at names reveals no text. */
    static final Table<Offer, Boolean> OFFERS = Table.of("offers", Offer.class, Boolean.class);

    private final StageChanges changes;
    private final Stage stage;
    private final Options options;
    private final String you;

    RoleActions(StageChanges changes, String you) {
        this.changes = changes;
        this.you = you;
        stage = changes.stage;
        options = new Options(stage, you);
    }

    /** An act that was offered but is no longer possible has lost a race, which is part of the story and no error. */
    void attempt(Act act) {
        if (act.verb() == Verb.MOVE || !stage.world.has(OFFERS, new Offer(you, act))) {
            throw stage.refuse("refusal.not_now");
        }
        if (options.isPossible(act)) {
            perform(act);
        } else if (!options.isDone(act)) {
            changes.listener.missed(you, act);
        }
    }

    /** The act must be possible. */
    void perform(Act act) {
        String what = act.what();
        switch (act.verb()) {
            case GO -> go(options.exitTo(what).orElseThrow());
            case LOOK -> changes.listener.looked(you, what);
            case TAKE ->
                options.lender(what)
                        .ifPresentOrElse(agent -> changes.give(agent, what, you), () -> changes.take(you, what));
            case DROP -> changes.drop(you, what);
            case GIVE -> changes.give(you, what, act.whom());
            case ASK -> ask(act);
            case DO, MOVE -> {
                stage.mark(Events.of(act));
                changes.listener.chose(you, stage.actionOf(act));
                changes.perform(stage.actionOf(act).then(), you, "");
            }
        }
    }

    private void go(Story.Exit exit) {
        stage.barrier(you, exit)
                .ifPresentOrElse(lock -> changes.listener.barred(you, exit, lock), () -> changes.walk(you, exit.to()));
    }

    private void ask(Act act) {
        Story.Action topic = stage.actionOf(act);
        stage.mark(Events.of(act));
        changes.listener.asked(you, act.whom(), topic);
        changes.perform(topic.then(), you, act.whom());
        for (Deed deed : topic.then().deeds()) {
            if (deed instanceof Deed.Give give && give.mentionsYou() && !stage.holds(you, give.item())) {
                changes.listener.withheld(you, act.whom(), topic, give.item());
            }
        }
    }
}
