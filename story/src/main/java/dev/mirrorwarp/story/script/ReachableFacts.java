package dev.mirrorwarp.story.script;

import dev.mirrorwarp.story.script.Story.Person;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works out what could ever be true in a story, by applying everything that may happen until nothing changes. Facts are
 * only added and their order is ignored, so it may overestimate. What it calls impossible really is impossible.
 */
final class ReachableFacts {
    private final Story story;

    /** Conditions that can hold. Any role stands for all, as {@link Story#YOU}. */
    private final Set<Condition> possible = new HashSet<>();

    private final Set<String> mobile = new HashSet<>();
    private final Map<String, Long> lowest = new HashMap<>();
    private final Map<String, Long> highest = new HashMap<>();
    private boolean grew;

    ReachableFacts(Story story) {
        this.story = story;
        story.people().values().forEach(person -> add(new Condition.In(who(person.id()), person.start())));
        for (Story.Item item : story.items().values()) {
            add(
                    item.holder().isEmpty()
                            ? new Condition.In(item.id(), item.place())
                            : new Condition.Has(who(item.holder()), item.id()));
        }
        story.counters().forEach(this::widen);
        do {
            grew = false;
            spread();
        } while (grew);
    }

    boolean canVisit(String place) {
        return canBeIn(Story.YOU, place);
    }

    boolean canHold(Condition condition) {
        if (condition instanceof Condition.All all) {
            return all.parts().stream().allMatch(this::canHold);
        } else if (condition instanceof Condition.Any any) {
            return any.parts().stream().anyMatch(this::canHold);
        } else if (condition instanceof Condition.Not not) {
            return !(not.part() instanceof Condition.In in) || !isStuck(in.thing(), in.place());
        } else if (condition instanceof Condition.Has has) {
            return canHave(who(has.thing()), has.item());
        } else if (condition instanceof Condition.In in) {
            return canBeIn(who(in.thing()), in.place());
        } else if (condition instanceof Condition.Been been) {
            return canBeIn(who(been.thing()), been.place());
        } else if (condition instanceof Condition.With with) {
            return story.places().keySet().stream()
                    .anyMatch(place -> canBeIn(who(with.thing()), place) && canBeIn(who(with.other()), place));
        } else if (condition instanceof Condition.Between range) {
            return range.min() <= highest.getOrDefault(range.counter(), 0L)
                    && range.max() >= lowest.getOrDefault(range.counter(), 0L);
        }
        boolean earned = condition instanceof Condition.Destroyed
                || condition instanceof Condition.Happened
                || condition instanceof Condition.Flagged;
        return !earned || possible.contains(condition);
    }

    private void spread() {
        for (Story.Place place : story.places().values()) {
            for (Story.Exit exit : canVisit(place.id()) ? place.exits() : List.<Story.Exit>of()) {
                if (canHold(exit.lock().needs())
                        && canHold(story.place(exit.to()).lock().needs())) {
                    add(new Condition.In(Story.YOU, exit.to()));
                }
            }
        }
        for (Story.Item item : story.items().values()) {
            if (!item.fixed()
                    && story.places().keySet().stream()
                            .anyMatch(place ->
                                    canVisit(place) && possible.contains(new Condition.In(item.id(), place)))) {
                add(new Condition.Has(Story.YOU, item.id()));
            }
        }
        story.actions().values().forEach(action -> attempt(action.id(), action.when(), action.then()));
        story.beats().values().forEach(beat -> attempt(beat.id(), beat.when(), beat.then()));
        story.people().values().forEach(person -> person.agent().ifPresent(agent -> spread(person, agent)));
    }

    private void spread(Person person, Story.Agent agent) {
        if (!person.isRole() && (!agent.patrol().isEmpty() || !agent.goals().isEmpty())) {
            story.places().keySet().forEach(place -> add(new Condition.In(person.id(), place)));
        }
        if (canHold(new Condition.With(person.id(), Story.YOU))) {
            Stream.concat(agent.topics().values().stream(), agent.reactions().stream())
                    .forEach(action -> attempt("", action.when(), action.then()));
        }
        for (Story.Goal goal : agent.goals()) {
            // In a goal "you" is the agent, of whom less is known.
            if (goal.when().mentionsYou() || canHold(goal.when())) {
                goal.then().deeds().forEach(deed -> {
                    apply(deed, who(person.id()));
                    apply(deed, Story.YOU);
                });
                if (!goal.item().isEmpty()) {
                    add(new Condition.Has(Story.YOU, goal.item()));
                }
            }
        }
    }

    private void attempt(String event, Condition when, Story.Outcome then) {
        if (canHold(when)) {
            add(new Condition.Happened(event));
            then.deeds().forEach(deed -> apply(deed, Story.YOU));
        }
    }

    private void apply(Deed deed, String you) {
        if (deed instanceof Deed.Give give) {
            grew |= mobile.add(give.item());
            add(new Condition.Has(who(Condition.resolve(give.person(), you)), give.item()));
        } else if (deed instanceof Deed.Put put) {
            move(put.item(), put.place());
        } else if (deed instanceof Deed.Send send) {
            move(who(Condition.resolve(send.person(), you)), send.place());
        } else if (deed instanceof Deed.Bring bring) {
            story.places().keySet().stream()
                    .filter(place -> canBeIn(you, place))
                    .forEach(place -> move(who(bring.thing()), place));
        } else if (deed instanceof Deed.Destroy destroy) {
            move(destroy.item(), "");
            add(new Condition.Destroyed(destroy.item()));
        } else if (deed instanceof Deed.Flag flag && flag.set()) {
            add(new Condition.Flagged(flag.flag()));
        } else if (deed instanceof Deed.Add add && add.amount() != 0) {
            widen(add.counter(), add.amount() > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE);
        } else if (deed instanceof Deed.Reset reset) {
            widen(reset.counter(), reset.value());
        }
    }

    private void move(String thing, String place) {
        grew |= mobile.add(thing);
        add(new Condition.In(thing, place));
    }

    /** What a role can hold, it can give to anyone. */
    private boolean canHave(String person, String item) {
        return possible.contains(new Condition.Has(person, item))
                || possible.contains(new Condition.Has(Story.YOU, item));
    }

    private boolean canBeIn(String thing, String place) {
        return possible.contains(new Condition.In(thing, place))
                || (story.items().containsKey(thing)
                        && story.people().keySet().stream()
                                .map(this::who)
                                .anyMatch(person ->
                                        canHave(person, thing) && possible.contains(new Condition.In(person, place))));
    }

    private boolean isStuck(String thing, String place) {
        Story.Item item = story.items().get(thing);
        return item != null && item.place().equals(place) && !mobile.contains(thing) && !canHave(Story.YOU, thing);
    }

    private String who(String thing) {
        Person person = story.people().get(thing);
        return person != null && person.isRole() ? Story.YOU : thing;
    }

    private void widen(String counter, long value) {
        grew |= value < lowest.getOrDefault(counter, Long.MAX_VALUE)
                || value > highest.getOrDefault(counter, Long.MIN_VALUE);
        lowest.merge(counter, value, Math::min);
        highest.merge(counter, value, Math::max);
    }

    private void add(Condition fact) {
        grew |= possible.add(fact);
    }
}
