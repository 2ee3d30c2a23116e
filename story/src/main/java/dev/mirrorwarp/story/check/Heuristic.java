package dev.mirrorwarp.story.check;

import dev.mirrorwarp.story.check.StateGraph.Edge;
import dev.mirrorwarp.story.check.StateGraph.Vertex;
import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Commands.Verb;
import dev.mirrorwarp.story.stage.Stage;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Guesses which states and steps lead towards a condition. A bad guess costs time, and never makes a finding wrong. */
final class Heuristic {
    /** General progress only breaks ties. */
    private static final double PROGRESS = 1e-8;

    private static final int LEVELS = 10_000;

    private final Nearness nearness;
    private final StateGraph graph;
    private final List<String> items;
    private final List<Condition> achievements;

    /** The simple conditions that something needs to be true, as opposed to false. */
    private final Set<Condition> wanted;

    Heuristic(Story story, StateGraph graph, Relevance relevance) {
        this.graph = graph;
        items = story.items().keySet().stream().filter(relevance::matters).toList();
        wanted = story.conditions().flatMap(Heuristic::positiveLeaves).collect(Collectors.toSet());
        achievements = wanted.stream()
                .filter(leaf -> leaf instanceof Condition.Flagged
                        || leaf instanceof Condition.Between
                        || (leaf instanceof Condition.Happened happened
                                && story.actions().containsKey(happened.event())))
                .toList();
        nearness = new Nearness(story);
    }

    /**
     * Higher for a state that seems nearer. {@code actor} is who "you" is, or empty for any player. If
     * {@code isGreedy}, whatever else has been achieved breaks ties.
     */
    double promise(Vertex vertex, Condition goal, String actor, boolean isGreedy) {
        List<String> played = graph.play.played(vertex.state);
        Stage stage = graph.view(vertex);
        double near = nearness.of(goal, actor, played, stage);
        // Each further player multiplies the states.
        int progress = -2 * played.size();
        if (near >= Nearness.ALL_BUT_WALKING) {
            // All that is left is to walk or to wait.
            return near + PROGRESS * progress;
        }
        for (Condition achievement : isGreedy ? achievements : List.<Condition>of()) {
            progress += achievement.holds(stage, "") ? 1 : 0;
        }
        for (String role : isGreedy ? played : List.<String>of()) {
            for (String item : items) {
                progress += stage.holds(role, item) ? 1 : 0;
            }
        }
        // Rounded, so that there are few levels of promise.
        return Math.floor(near * LEVELS) / LEVELS + PROGRESS * progress;
    }

    /** False for putting an item down or giving it away where no condition wants it. */
    boolean hasPurpose(Edge edge) {
        if (!(edge.step instanceof PlayStep.Click click) || !click.isParting()) {
            return true;
        }
        Act act = click.act();
        return wanted.contains(
                act.verb() == Verb.GIVE
                        ? new Condition.Has(act.whom(), act.what())
                        : new Condition.In(
                                act.what(),
                                graph.view(edge.from).placeOf(click.role()).orElseThrow()));
    }

    private static Stream<Condition> positiveLeaves(Condition condition) {
        if (condition instanceof Condition.All all) {
            return all.parts().stream().flatMap(Heuristic::positiveLeaves);
        } else if (condition instanceof Condition.Any any) {
            return any.parts().stream().flatMap(Heuristic::positiveLeaves);
        }
        return condition instanceof Condition.Not ? Stream.empty() : Stream.of(condition);
    }
}
