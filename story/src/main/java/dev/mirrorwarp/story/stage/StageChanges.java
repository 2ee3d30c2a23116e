package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Deed;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Stage.Hold;
import dev.mirrorwarp.story.stage.Stage.Spot;
import java.util.Optional;

/**
 * Changes the stage and reports each change, for players, agents and beats alike. Callers check that a change is allowed.
 */
final class StageChanges {
    final Stage stage;
    final StageListener listener;
    private final Story story;
    private final World world;

    StageChanges(Stage stage, StageListener listener) {
        this.stage = stage;
        this.listener = listener;
        story = stage.story;
        world = stage.world;
    }

    void walk(String person, String to) {
        Optional<String> from = stage.placeOf(person);
        if (!from.equals(Optional.of(to))) {
            boolean isFirstVisit = !stage.hasBeen(person, to);
            world.put(Stage.PEOPLE, person, to);
            stage.noteVisit(person);
            listener.walked(person, from, isFirstVisit);
        }
    }

    void take(String person, String item) {
        world.put(Stage.ITEMS, item, new Spot(Hold.HELD, person));
        listener.took(person, item);
    }

    void drop(String person, String item) {
        stage.placeOf(person).ifPresent(place -> world.put(Stage.ITEMS, item, Spot.in(place)));
        listener.dropped(person, item);
    }

    void give(String person, String item, String receiver) {
        world.put(Stage.ITEMS, item, new Spot(stage.isPlayed(person) ? Hold.LENT : Hold.HELD, receiver));
        listener.gave(person, item, receiver);
    }

    /**
     * Carries out an outcome that the author wrote. The text is told before anyone is moved, so "here" means the place
     * where the outcome began.
     *
     * @param you empty in a beat that has no actor
     * @param speaker the agent whose topic, reaction or goal this is, or empty
     */
    void perform(Story.Outcome outcome, String you, String speaker) {
        // Counters change first, so that the text can show their new values.
        applyEach(outcome, true, you, speaker);
        listener.performing(outcome, you, speaker);
        applyEach(outcome, false, you, speaker);
    }

    private void applyEach(Story.Outcome outcome, boolean counting, String you, String speaker) {
        for (Deed deed : outcome.deeds()) {
            if (counting == (deed instanceof Deed.Add || deed instanceof Deed.Reset)) {
                listener.doing(deed, () -> apply(deed, you, speaker));
            }
        }
    }

    /** Whether an agent has an item to give. One that has not appeared yet comes out of their pocket. */
    private boolean canGive(String speaker, String item) {
        return stage.spotOf(item).isEmpty() || stage.holds(speaker, item);
    }

    private void apply(Deed deed, String you, String speaker) {
        if (deed instanceof Deed.Give give) {
            hand(give.item(), Condition.resolve(give.person(), you), you, speaker);
        } else if (deed instanceof Deed.Put put) {
            world.put(Stage.ITEMS, put.item(), Spot.in(put.place()));
        } else if (deed instanceof Deed.Send send) {
            send(Condition.resolve(send.person(), you), send.place());
        } else if (deed instanceof Deed.Bring bring) {
            stage.placeOf(you)
                    .ifPresent(place -> apply(
                            story.items().containsKey(bring.thing())
                                    ? new Deed.Put(bring.thing(), place)
                                    : new Deed.Send(bring.thing(), place),
                            you,
                            speaker));
        } else if (deed instanceof Deed.Destroy destroy) {
            world.put(Stage.ITEMS, destroy.item(), Spot.DESTROYED);
        } else if (deed instanceof Deed.Dismiss dismiss) {
            world.remove(Stage.PEOPLE, dismiss.npc());
        } else if (deed instanceof Deed.Flag flag) {
            world.put(Stage.FLAGS, flag.flag(), flag.set());
        } else if (deed instanceof Deed.Add add) {
            long sum = (long) stage.count(add.counter()) + add.amount();
            world.put(
                    Stage.COUNTERS, add.counter(), (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, sum)));
        } else if (deed instanceof Deed.Reset reset) {
            world.put(Stage.COUNTERS, reset.counter(), reset.value());
        }
    }

    /** An agent cannot give away what a third person holds, so asking twice does not rob the item's new owner. */
    private void hand(String item, String receiver, String you, String speaker) {
        if (speaker.isEmpty() || speaker.equals(receiver) || stage.isLying(item)) {
            world.put(Stage.ITEMS, item, new Spot(Hold.HELD, receiver));
            listener.received(receiver, item);
        } else if (canGive(speaker, item)) {
            give(speaker, item, receiver);
        } else if (!receiver.equals(you) && stage.holds(you, item)) {
            give(you, item, receiver);
        }
    }

    /** A role with neither player nor agent stays offstage. */
    private void send(String person, String place) {
        if (story.person(person).agent().isPresent() || stage.isPlayed(person)) {
            walk(person, place);
        }
    }
}
