package dev.mirrorwarp.story.check;

import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Deed;
import dev.mirrorwarp.story.script.Facts;
import dev.mirrorwarp.story.script.Story;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Estimates how near a condition is to holding, from 0 to 1. A fact that is false gets part of the credit of whatever would bring it
 * about. Putting down is free, and so is walking but for locks, since {@link Novelty} soon has everyone in every place.
 */
final class Nearness {
    /** Having all that it takes to make something true is worth this much of its being true. */
    private static final double ALMOST = 0.7;

    /** The least for a condition of which all is met but where people stand. */
    static final double ALL_BUT_WALKING = 0.98;

    private static final int MAX_DEPTH = 12;

    /** The fact that a place's lock opens. */
    private record Entry(String place) {}

    private final Story story;

    /** For a fact, the conditions under which some deed brings it about. A counter's name stands for its changing. */
    private final Map<Object, List<Condition>> enablers = new HashMap<>();

    Nearness(Story story) {
        this.story = story;
        story.places()
                .values()
                .forEach(place ->
                        enablers.put(new Entry(place.id()), List.of(place.lock().needs())));
        story.allActions().forEach(action -> noteEnablers(action.id(), action.when(), action.then()));
        story.beats().values().forEach(beat -> noteEnablers(beat.id(), beat.when(), beat.then()));
        story.agents()
                .flatMap(agent -> agent.goals().stream())
                .forEach(goal -> noteEnablers("", goal.when(), goal.then()));
    }

    /** {@code actor} is who "you" is, or empty for any of those who are {@code played}. */
    double of(Condition condition, String actor, List<String> played, Facts facts) {
        return new Estimate(facts, played)
                .best(List.of(condition), actor.isEmpty() ? played : List.of(actor), MAX_DEPTH);
    }

    private final class Estimate {
        private final Facts facts;
        private final List<String> played;
        private final Map<Object, Double> readiness = new HashMap<>();

        Estimate(Facts facts, List<String> played) {
            this.facts = facts;
            this.played = played;
        }

        double best(List<Condition> ways, List<String> actors, int depth) {
            double best = 0;
            for (Condition way : ways) {
                for (String you : actors) {
                    best = Math.max(best, of(way, you, depth));
                }
            }
            return best;
        }

        private double of(Condition condition, String you, int depth) {
            if (condition instanceof Condition.All all) {
                double sum = 0;
                for (Condition part : all.parts()) {
                    if (isBeyondRepair(part) && !part.holds(facts, you)) {
                        return 0;
                    }
                    sum += of(part, you, depth);
                }
                double mean = all.parts().isEmpty() ? 1 : sum / all.parts().size();
                if (mean < 1 || all.parts().isEmpty()) {
                    return mean;
                }
                // Only now does it count where people stand: an agent may have to be awaited in the right place.
                long met = all.parts().stream()
                        .filter(part -> part.holds(facts, you))
                        .count();
                return ALL_BUT_WALKING
                        + (1 - ALL_BUT_WALKING) * (double) met / all.parts().size();
            } else if (condition instanceof Condition.Any any) {
                return best(any.parts(), List.of(you), depth);
            } else if (condition.holds(facts, you)) {
                return 1;
            } else if (condition instanceof Condition.In in && isFree(in)) {
                return readiness(new Entry(in.place()), depth);
            } else if (condition instanceof Condition.Been been
                    && !story.items().containsKey(been.thing())) {
                return ALMOST * readiness(new Entry(been.place()), depth);
            } else if (isFree(condition)) {
                return 1;
            } else if (condition instanceof Condition.Between range) {
                long count = facts.count(range.counter());
                double gap = (double) (count < range.min() ? range.min() - count : count - range.max());
                return ALMOST / (1 + Math.log(gap + 1 - ALMOST * readiness(range.counter(), depth)));
            }
            String item = Relevance.thingsIn(condition)
                    .filter(story.items()::containsKey)
                    .findFirst()
                    .orElse("");
            if (item.isEmpty() || condition instanceof Condition.Destroyed) {
                return ALMOST * readiness(condition, depth);
            }
            if (played.stream().anyMatch(role -> facts.holds(role, item))) {
                return ALMOST;
            }
            // It is given by a deed, or fetched from where it lies.
            double given = readiness(new Condition.Has(Story.YOU, item), depth);
            boolean lies = story.people().keySet().stream().noneMatch(person -> facts.holds(person, item));
            double fetched = facts.placeOf(item)
                    .filter(any -> lies)
                    .map(place -> readiness(new Entry(place), depth))
                    .orElse(0.0);
            return ALMOST * ALMOST * Math.max(given, fetched);
        }

        /** How near the players are to bringing a fact about. A fact that rests on itself gets nothing for that. */
        private double readiness(Object fact, int depth) {
            Double known = readiness.putIfAbsent(fact, 0.0);
            if (known != null || depth == 0) {
                return known == null ? 0 : known;
            }
            double near = best(enablers.getOrDefault(fact, List.of()), played, depth - 1);
            readiness.put(fact, near);
            return near;
        }
    }

    /** Nobody changes roles or leaves, and a flag that is wanted clear mostly says that something is done only once. */
    private static boolean isBeyondRepair(Condition condition) {
        return condition instanceof Condition.YouAre
                || (condition instanceof Condition.Not not
                        && (not.part() instanceof Condition.Played
                                || not.part() instanceof Condition.Flagged
                                || not.part() instanceof Condition.Happened));
    }

    private boolean isFree(Condition condition) {
        if (condition instanceof Condition.Not not) {
            // To be rid of an item, put it down. "You are not alone" is a double negation.
            return not.part().leaves().allMatch(Condition.Has.class::isInstance)
                    || (not.part() instanceof Condition.Not inner
                            && inner.part() instanceof Condition.Any any
                            && any.parts().stream().allMatch(this::isFree));
        }
        return (condition instanceof Condition.In || condition instanceof Condition.With)
                && Relevance.thingsIn(condition).noneMatch(story.items()::containsKey);
    }

    private void noteEnablers(String event, Condition when, Story.Outcome then) {
        List<Object> facts = new ArrayList<>(List.of(new Condition.Happened(event)));
        for (Deed deed : then.deeds()) {
            if (deed instanceof Deed.Flag flag && flag.set()) {
                facts.add(new Condition.Flagged(flag.flag()));
            } else if (deed instanceof Deed.Add add) {
                facts.add(add.counter());
            } else if (deed instanceof Deed.Give give) {
                facts.add(new Condition.Has(Story.YOU, give.item()));
            } else if (deed instanceof Deed.Destroy destroy) {
                facts.add(new Condition.Destroyed(destroy.item()));
            }
        }
        facts.forEach(
                fact -> enablers.computeIfAbsent(fact, any -> new ArrayList<>()).add(when));
    }
}
