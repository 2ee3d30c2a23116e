package dev.mirrorwarp.story.check;

import static dev.mirrorwarp.story.script.Words.quote;

import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Condition.All;
import dev.mirrorwarp.story.script.Condition.Not;
import dev.mirrorwarp.story.script.Deed;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists all that a story promises: each place is entered, each action is offered, each deed changes something, and so on. */
final class Expectations {
    private static final Condition NO_HINT = new All(List.of());

    final List<Expectation> all = new ArrayList<>();

    /** By the person, item, place, exit, lock, outcome, deed or ending that it is about. Two of those may be equal. */
    final IdentityHashMap<Object, Expectation> byPart = new IdentityHashMap<>();

    final Map<Stage.Visit, Expectation> patrolStops = new HashMap<>();

    private final Story story;
    private final Relevance relevance;

    Expectations(Story story, Relevance relevance) {
        this.story = story;
        this.relevance = relevance;
        // The search takes them in this order, and may not get to the last.
        for (Story.Ending ending : story.endings()) {
            String complaint =
                    "ending " + quote(ending.name()) + " is never reached: it never holds, or another comes first";
            add(ending, ending.line(), complaint, ending.when(), null).mayNeedALeaver =
                    asksForAbsence(ending.when(), false);
        }
        story.people().values().forEach(this::expect);
        story.places().values().forEach(this::expect);
        for (Story.Item item : story.items().values()) {
            Expectation holder = item.holder().isEmpty() ? null : byPart.get(story.person(item.holder()));
            String complaint = "item " + quote(item.id()) + " never appears: put it somewhere, or have a deed bring it";
            add(item, item.line(), complaint, new Condition.Has(Story.YOU, item.id()), holder);
        }
        for (Story.Action action : story.actions().values()) {
            Expectation offered = add(
                    action.then(),
                    action.line(),
                    "action " + quote(action.label()) + " is never offered",
                    action.when(),
                    null);
            offered.mayNeedALeaver = asksForAbsence(action.when(), false);
            if (!action.isUnconditionalMove()) {
                expectEffects(action.then(), offered);
            }
        }
        for (Story.Beat beat : story.beats().values()) {
            String complaint = "beat " + quote(beat.name()) + " never happens before the story ends";
            Expectation happened = add(beat.then(), beat.line(), complaint, beat.when(), null);
            happened.mayNeedALeaver = asksForAbsence(beat.when(), false);
            expectEffects(beat.then(), happened);
        }
    }

    /** Whether a condition, or its opposite, wants a role to have no player. */
    private boolean asksForAbsence(Condition condition, boolean isNegated) {
        if (condition instanceof Not not) {
            return asksForAbsence(not.part(), !isNegated);
        } else if (condition instanceof All every) {
            return every.parts().stream().anyMatch(part -> asksForAbsence(part, isNegated));
        } else if (condition instanceof Condition.Any any) {
            return any.parts().stream().anyMatch(part -> asksForAbsence(part, isNegated));
        }
        return isNegated
                && condition instanceof Condition.Played played
                && story.roles().stream().anyMatch(role -> role.id().equals(played.thing()));
    }

    private void expect(Story.Place place) {
        String name = quote(place.id());
        Expectation entered = add(
                place,
                place.line(),
                "no player ever gets into place " + name,
                new All(List.of(place.lock().needs(), new Condition.Been(Story.YOU, place.id()))),
                null);
        expectToBar(place.lock(), entered);
        for (Story.Exit exit : place.exits()) {
            if (!exit.lock().isAbsent()) {
                String complaint = "the exit from " + name + " to " + quote(exit.to()) + " never opens";
                Condition passable = exit.lock().needs();
                expectToBar(exit.lock(), add(exit, exit.lock().line(), complaint, passable, entered));
            }
        }
    }

    private void expectToBar(Story.Lock lock, Expectation passed) {
        if (!lock.isAbsent()) {
            add(lock, lock.line(), "\"needs\" has no effect: it always holds", new Not(lock.needs()), passed);
        }
    }

    private void expect(Story.Person person) {
        String id = person.id();
        String name = quote(person.name());
        String absence = "npc " + name + " never comes on stage: give them a \"start\", or have a deed move them";
        Expectation present = add(person, person.line(), absence, new Condition.OnStage(id), null);
        Story.Agent agent = person.agent().orElse(null);
        // The agent of the only role acts only while its player is away, which the search does not try.
        if (agent == null || (person.isRole() && story.roles().size() == 1)) {
            return;
        }
        Condition unplayed = new Not(new Condition.Played(id));
        Condition onStage = new Condition.OnStage(id);
        for (Story.Action topic : agent.topics().values()) {
            String complaint = name + " can never be asked about " + quote(topic.label());
            expectEffects(
                    topic.then(),
                    add(
                            topic.then(),
                            topic.line(),
                            complaint,
                            new All(List.of(unplayed, onStage, topic.when())),
                            present));
        }
        for (Story.Action reaction : agent.reactions()) {
            String complaint = "this reaction of " + name + " never happens";
            expectEffects(
                    reaction.then(),
                    add(
                            reaction.then(),
                            reaction.line(),
                            complaint,
                            new All(List.of(unplayed, onStage, reaction.when())),
                            present));
        }
        for (Story.Goal goal : agent.goals()) {
            String complaint = name + (goal.then().isEmpty() ? " never works on" : " never meets")
                    + " this goal: it never holds, an earlier one comes first, or there is no way";
            Condition withinReach = goal.item().isEmpty() ? NO_HINT : new Condition.With(goal.item(), id);
            Expectation pursued = new Expectation(
                    goal.line(), complaint, new All(List.of(unplayed, goal.when(), withinReach)), id, present);
            expectEffects(goal.then(), add(goal.then(), pursued));
        }
        for (String stop : agent.patrol().stream().distinct().toList()) {
            String complaint = name + " never gets to " + quote(stop) + " on this patrol";
            Condition there = new All(List.of(unplayed, story.place(stop).lock().needs()));
            Expectation visited = new Expectation(agent.patrolLine(), complaint, there, id, present);
            all.add(visited);
            patrolStops.put(new Stage.Visit(id, stop), visited);
        }
    }

    private void expectEffects(Story.Outcome outcome, Expectation performed) {
        for (int i = 0; i < outcome.deeds().size(); i++) {
            Deed deed = outcome.deeds().get(i);
            String which = outcome.deeds().size() == 1 ? "this deed" : "deed " + (i + 1) + " of this list";
            if (relevance.matters(deed) || (deed instanceof Deed.Add add && add.amount() == 0)) {
                add(
                        deed,
                        outcome.deedLines().get(i),
                        which + " has no effect: it never changes anything",
                        NO_HINT,
                        performed);
            }
        }
    }

    private Expectation add(Object part, int line, String complaint, Condition hint, @Nullable Expectation premise) {
        return add(part, new Expectation(line, complaint, hint, "", premise));
    }

    private Expectation add(Object part, Expectation expectation) {
        all.add(expectation);
        byPart.put(part, expectation);
        return expectation;
    }
}
