package dev.mirrorwarp.story.check;

import dev.mirrorwarp.story.check.StateGraph.Edge;
import dev.mirrorwarp.story.check.StateGraph.Vertex;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Searches for each expectation that is still open. Any one way of guessing is led astray by some story. So it takes several tactics in
 * turn, briefly at first, and doubles the allowance each time.
 */
final class Steering {
    private enum Start {
        /** What has been reached without waiting. The agents are then still where their author put them. */
        EARLY,
        ANYWHERE,
        /** The story's own start, which no other search has spoilt. */
        FRESH
    }

    /**
     * How to search.
     *
     * @param triesAll whether players may part with any item anywhere
     */
    private record Tactic(Start start, boolean isPatient, boolean triesAll) {}

    private static final List<Tactic> TACTICS = List.of(
            new Tactic(Start.EARLY, false, false),
            new Tactic(Start.EARLY, true, false),
            new Tactic(Start.ANYWHERE, true, false),
            new Tactic(Start.FRESH, true, false),
            new Tactic(Start.ANYWHERE, true, true));

    private final StateGraph graph;
    private final Heuristic heuristic;

    /** Where searches had got to when they were stopped. */
    private final List<Vertex> leads = new ArrayList<>();

    Steering(StateGraph graph, Heuristic heuristic) {
        this.graph = graph;
        this.heuristic = heuristic;
    }

    void seek(List<Expectation> expectations, long firstAllowance, long workLimit) {
        for (int round = 0; (firstAllowance << round) < workLimit; round++) {
            for (Expectation expectation : expectations) {
                if (expectation.isOpen() && graph.work() < workLimit) {
                    seek(
                            expectation,
                            TACTICS.get(round % TACTICS.size()),
                            Math.min(workLimit, graph.work() + (firstAllowance << round)));
                }
            }
        }
    }

    private void seek(Expectation expectation, Tactic tactic, long workLimit) {
        expectation.sought = true;
        Set<String> named =
                expectation.hint.leaves().flatMap(Relevance::thingsIn).collect(Collectors.toSet());
        Predicate<Edge> allowed = edge -> tactic.triesAll
                || heuristic.hasPurpose(edge)
                || (edge.step instanceof PlayStep.Click click
                        && named.contains(click.act().what()));
        List<Vertex> starts = new ArrayList<>(List.of(graph.start));
        if (tactic.start != Start.FRESH) {
            starts.addAll(graph.milestones);
            starts.addAll(leads);
            starts.removeIf(vertex -> vertex.isLate && tactic.start == Start.EARLY);
        }
        BestFirst search = new BestFirst(
                graph, allowed, vertex -> heuristic.promise(vertex, expectation.hint, expectation.actor, true));
        if (tactic.isPatient) {
            search.bePatient();
        }
        if (search.run(starts, any -> expectation.met, workLimit) == BestFirst.Result.BOUNDED) {
            search.best().ifPresent(leads::add);
        }
    }
}
