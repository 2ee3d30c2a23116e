package dev.mirrorwarp.story.script;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the places, beats and endings that no performance can come to. */
final class ReachabilityCheck {
    private final Story story;
    private final Mistakes mistakes;
    private final ReachableFacts reach;

    private ReachabilityCheck(Story story, Mistakes mistakes) {
        this.story = story;
        this.mistakes = mistakes;
        reach = new ReachableFacts(story);
    }

    static void check(Story story, Mistakes mistakes) {
        ReachabilityCheck checker = new ReachabilityCheck(story, mistakes);
        story.places().values().forEach(checker::check);
        story.beats()
                .values()
                .forEach(beat -> checker.obstacle(beat.when())
                        .ifPresent(why -> mistakes.add(
                                beat.line(), "beat " + Words.quote(beat.name()) + " can never happen: " + why)));
        for (int i = 0; i < story.endings().size(); i++) {
            checker.check(story.endings().get(i), story.endings().subList(0, i));
        }
    }

    private void check(Story.Place place) {
        if (reach.canVisit(place.id())) {
            return;
        }
        String why = story.places().values().stream()
                .filter(from -> reach.canVisit(from.id()))
                .flatMap(from -> from.exits().stream())
                .filter(exit -> exit.to().equals(place.id()))
                .flatMap(exit ->
                        obstacle(new Condition.All(List.of(
                                        exit.lock().needs(), place.lock().needs())))
                                .stream())
                .findFirst()
                .orElse("add it to the exits of a place that players can reach");
        mistakes.add(place.line(), "place " + Words.quote(place.id()) + " is unreachable: " + why);
    }

    private void check(Story.Ending ending, List<Story.Ending> earlier) {
        Set<Condition> implied = implied(ending.when());
        obstacle(ending.when())
                .or(() -> earlier.stream()
                        .filter(other -> other.when()
                                .conjuncts()
                                .allMatch(need -> implied.stream().anyMatch(fact -> implies(fact, need))))
                        .map(other -> "ending " + Words.quote(other.name())
                                + " always comes first; move this one above it, or change a condition")
                        .findFirst())
                .ifPresent(why -> mistakes.add(
                        ending.line(), "ending " + Words.quote(ending.name()) + " can never hold: " + why));
    }

    private Optional<String> obstacle(Condition when) {
        Set<Condition> implied = implied(when);
        return when.conjuncts()
                .filter(part -> !reach.canHold(part))
                .map(ReachabilityCheck::advise)
                .findFirst()
                .or(() -> implied.stream()
                        .flatMap(one -> when.conjuncts()
                                .filter(other -> excludes(one, other) || excludes(other, one))
                                .map(other -> quote(one) + " and " + quote(other)
                                        + " cannot both be true; remove one, or join them with \"or\""))
                        .findFirst());
    }

    /** A condition's parts, with the events that its beats come after. */
    private Set<Condition> implied(Condition when) {
        Set<Condition> implied = new LinkedHashSet<>();
        Deque<Condition> open = new ArrayDeque<>(when.conjuncts().toList());
        while (!open.isEmpty()) {
            Condition next = open.remove();
            Story.Beat beat =
                    next instanceof Condition.Happened happened ? story.beats().get(happened.event()) : null;
            if (implied.add(next) && beat != null) {
                beat.when()
                        .conjuncts()
                        .filter(Condition.Happened.class::isInstance)
                        .forEachOrdered(open::add);
            }
        }
        return implied;
    }

    private static boolean implies(Condition fact, Condition need) {
        return fact.equals(need)
                || (need instanceof Condition.Any any && any.parts().contains(fact))
                || (fact instanceof Condition.Between a
                        && need instanceof Condition.Between b
                        && a.counter().equals(b.counter())
                        && a.min() >= b.min()
                        && a.max() <= b.max());
    }

    private static boolean excludes(Condition one, Condition other) {
        if (one instanceof Condition.Not not) {
            return not.part().equals(other);
        } else if (one instanceof Condition.Destroyed gone) {
            return (other instanceof Condition.Has has && has.item().equals(gone.item()))
                    || (other instanceof Condition.In in && in.thing().equals(gone.item()));
        } else if (one instanceof Condition.Has a && other instanceof Condition.Has b) {
            return a.item().equals(b.item()) && !a.equals(b) && !a.mentionsYou() && !b.mentionsYou();
        } else if (one instanceof Condition.In a && other instanceof Condition.In b) {
            return a.thing().equals(b.thing()) && !a.equals(b);
        } else if (one instanceof Condition.Between a && other instanceof Condition.Between b) {
            return a.counter().equals(b.counter()) && a.max() < b.min();
        }
        return one instanceof Condition.YouAre && other instanceof Condition.YouAre && !one.equals(other);
    }

    private static String advise(Condition impossible) {
        String remedy;
        if (impossible instanceof Condition.Destroyed gone) {
            remedy = "add an action that can do \"destroy " + gone.item() + "\"";
        } else if (impossible instanceof Condition.Flagged flagged) {
            remedy = "add an action that can do \"set " + flagged.flag() + "\"";
        } else if (impossible instanceof Condition.Has has) {
            remedy = "put " + Words.quote(has.item()) + " within reach, or have someone give it";
        } else if (impossible instanceof Condition.Happened) {
            remedy = "check what that waits for";
        } else {
            remedy = "add something that makes it so";
        }
        return quote(impossible) + " is never true; " + remedy;
    }

    private static String quote(Condition condition) {
        return Words.quote(spell(condition));
    }

    private static String spell(Condition condition) {
        if (condition instanceof Condition.All all) {
            return all.parts().stream().map(ReachabilityCheck::spell).collect(Collectors.joining(" and "));
        } else if (condition instanceof Condition.Any any) {
            return any.parts().stream().map(ReachabilityCheck::spell).collect(Collectors.joining(" or "));
        } else if (condition instanceof Condition.Not not) {
            return "not " + spell(not.part());
        } else if (condition instanceof Condition.Has has) {
            return has.thing() + (has.mentionsYou() ? " have " : " has ") + has.item();
        } else if (condition instanceof Condition.In in) {
            return in.thing() + (in.mentionsYou() ? " are in " : " is in ") + in.place();
        } else if (condition instanceof Condition.Been been) {
            return been.thing() + " visited " + been.place();
        } else if (condition instanceof Condition.With with) {
            return with.thing() + " is with " + with.other();
        } else if (condition instanceof Condition.YouAre you) {
            return "you are " + you.person();
        } else if (condition instanceof Condition.Destroyed gone) {
            return gone.item() + " is destroyed";
        } else if (condition instanceof Condition.Happened happened) {
            return happened.event().substring(happened.event().indexOf(' ') + 1) + " happened";
        } else if (condition instanceof Condition.Flagged flagged) {
            return flagged.flag() + " is set";
        } else if (condition instanceof Condition.Between range) {
            return range.counter() + " is "
                    + (range.min() == range.max()
                            ? range.min()
                            : range.max() == Long.MAX_VALUE ? "at least " + range.min() : "at most " + range.max());
        }
        return ((Condition.About) condition).thing()
                + (condition instanceof Condition.Played ? " is played" : " is on stage");
    }
}
