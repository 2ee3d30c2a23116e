package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Deed;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.Words;
import dev.mirrorwarp.story.stage.PageModel.Tone;
import dev.mirrorwarp.story.stage.Stage.Hold;
import dev.mirrorwarp.story.stage.Stage.Spot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Changes the stage and narrates each change, for players, agents and beats alike. Callers check that a change is
 * allowed.
 */
final class StageChanges {
    final Stage stage;
    final Narrator narrator;
    private final Story story;
    private final World world;

    /** {@code source} is the person whose event this is, or empty. */
    StageChanges(Story story, World world, String source) {
        this.story = story;
        this.world = world;
        stage = new Stage(story, world);
        narrator = new Narrator(stage, source);
    }

    void walk(String person, String to) {
        Optional<String> from = stage.placeOf(person);
        if (from.equals(Optional.of(to))) {
            return;
        }
        Story.Place place = story.place(to);
        String name = stage.subject(person);
        boolean played = stage.isPlayed(person);
        if (from.isPresent()) {
            narrator.tell(narrator.around(person), Tone.STEP, "", name + " goes to " + place.name() + ".", played);
        }
        boolean known = stage.hasBeen(person, to);
        world.put(Stage.PEOPLE, person, to);
        stage.noteVisit(person);
        String origin = from.map(id -> " from " + story.place(id).name()).orElse("");
        narrator.tell(narrator.around(person), Tone.STEP, "", name + " arrives" + origin + ".", false);
        narrator.whisper(person, Tone.PLACE, Words.capitalize(place.name()), known ? "" : place.text());
    }

    void take(String person, String item) {
        String name = story.item(item).name();
        world.put(Stage.ITEMS, item, new Spot(Hold.HELD, person));
        narrator.step(person, "You take " + name + ".", "takes " + name + ".");
    }

    void drop(String person, String item) {
        String name = story.item(item).name();
        stage.placeOf(person).ifPresent(place -> world.put(Stage.ITEMS, item, Spot.in(place)));
        narrator.step(person, "You put down " + name + ".", "puts down " + name + ".");
    }

    void give(String person, String item, String receiver) {
        String gift = story.item(item).name() + " to " + story.person(receiver).name() + ".";
        world.put(Stage.ITEMS, item, new Spot(stage.isPlayed(person) ? Hold.LENT : Hold.HELD, receiver));
        List<String> others = narrator.around(person).stream()
                .filter(other -> !other.equals(receiver))
                .toList();
        narrator.whisper(person, Tone.STEP, "", "You give " + gift);
        narrator.whisper(
                receiver,
                Tone.STEP,
                "",
                stage.subject(person) + " gives you " + story.item(item).name() + ".");
        narrator.tell(others, Tone.STEP, "", stage.subject(person) + " gives " + gift, true);
    }

    /**
     * Carries out an outcome that the author wrote. The text is told before anyone is moved, so "here" means the place
     * where the outcome began.
     *
     * @param you empty in a beat that has no actor
     * @param speaker the agent whose topic, reaction or goal this is, or empty
     */
    void perform(Story.Outcome outcome, String you, String speaker) {
        Map<Boolean, List<Deed>> counting = outcome.deeds().stream()
                .collect(Collectors.partitioningBy(deed -> deed instanceof Deed.Add || deed instanceof Deed.Reset));
        // Counters change first, so that the text can show their new values.
        counting.getOrDefault(true, List.of()).forEach(deed -> apply(deed, you, speaker));
        if (!outcome.say().isEmpty()) {
            narrator.speak(speaker, narrator.fill(outcome.say(), you));
        }
        narrator.tell(outcome.tells(), you);
        counting.getOrDefault(false, List.of()).forEach(deed -> apply(deed, you, speaker));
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
        if (speaker.isEmpty() || speaker.equals(receiver) || isLying(item)) {
            world.put(Stage.ITEMS, item, new Spot(Hold.HELD, receiver));
            narrator.whisper(
                    receiver, Tone.STEP, "", "You now have " + story.item(item).name() + ".");
        } else if (canGive(speaker, item)) {
            give(speaker, item, receiver);
        } else if (!receiver.equals(you) && stage.holds(you, item)) {
            give(you, item, receiver);
        }
    }

    boolean isLying(String item) {
        return stage.spotOf(item).filter(spot -> spot.hold() == Hold.LYING).isPresent();
    }

    /** A role with neither player nor agent stays offstage. */
    private void send(String person, String place) {
        if (story.person(person).agent().isPresent() || stage.isPlayed(person)) {
            walk(person, place);
        }
    }
}
