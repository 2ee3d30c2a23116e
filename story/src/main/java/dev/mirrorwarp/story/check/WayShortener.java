package dev.mirrorwarp.story.check;

import dev.mirrorwarp.story.check.StateGraph.Edge;
import dev.mirrorwarp.story.check.StateGraph.Vertex;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Commands.Verb;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Plays shorter variants of a way to an ending, so that the graph comes to hold them. */
final class WayShortener {
    private final StateGraph graph;
    private final Heuristic heuristic;
    private final Story.Ending ending;
    private final Predicate<Vertex> isGoal;
    private final long workLimit;

    WayShortener(StateGraph graph, Heuristic heuristic, Story.Ending ending, long workLimit) {
        this.graph = graph;
        this.heuristic = heuristic;
        this.ending = ending;
        isGoal = vertex -> ending.equals(vertex.ending);
        this.workLimit = workLimit;
    }

    /** A way that was found while looking for something else has detours. So it also looks afresh: for each role alone, and for any cast. */
    void shorten(List<Edge> way) {
        List<Edge> entrances = graph.edges(graph.start);
        long share = (workLimit - graph.work()) / 2 / (entrances.size() + 1);
        List<Predicate<Edge>> casts = new ArrayList<>(List.of(any -> true));
        entrances.forEach(
                entrance -> casts.add(edge -> edge.equals(entrance) || !(edge.step instanceof PlayStep.StepIn)));
        List<List<Edge>> ways = new ArrayList<>(List.of(prune(way)));
        for (Predicate<Edge> cast : casts) {
            BestFirst search = new BestFirst(
                    graph,
                    cast.and(heuristic::hasPurpose),
                    vertex -> heuristic.promise(vertex, ending.when(), "", false));
            search.run(List.of(graph.start), edge -> isGoal.test(graph.follow(edge)), graph.work() + share);
            search.way().map(this::prune).ifPresent(ways::add);
        }
        List<Edge> best =
                ways.stream().min(Comparator.comparingInt(WayShortener::length)).orElseThrow();
        endByWaiting(best).ifPresent(this::prune);
        reorder(best);
    }

    /** Tries whether time alone would do what the last steps do. */
    private Optional<List<Edge>> endByWaiting(List<Edge> way) {
        int kept = way.size() - 1;
        while (kept > 0 && way.get(kept - 1).step.is(Verb.GO)) {
            kept--;
        }
        List<Edge> idle = new ArrayList<>(way.subList(0, kept));
        idle.addAll(graph.idleFrom(way.get(kept).from, workLimit));
        return Optional.of(idle).filter(any -> !idle.isEmpty() && isGoal.test(graph.follow(idle.get(idle.size() - 1))));
    }

    private List<Edge> prune(List<Edge> way) {
        List<Edge> best = way;
        for (int i = 0; i < best.size() && graph.work() < workLimit; ) {
            Optional<List<Edge>> shorter = without(best, i);
            best = shorter.orElse(best);
            i = shorter.isPresent() ? i : endOfStep(best, i);
        }
        return best;
    }

    /** Leaves out one step, and all later ones that are then not offered. There is no result if that misses the goal. */
    private Optional<List<Edge>> without(List<Edge> way, int index) {
        List<Edge> shorter = new ArrayList<>(way.subList(0, index));
        Vertex vertex = way.get(index).from;
        for (Edge old : way.subList(endOfStep(way, index), way.size())) {
            for (Edge edge : graph.edges(vertex)) {
                if (edge.step.equals(old.step)) {
                    shorter.add(edge);
                    vertex = graph.follow(edge);
                }
            }
        }
        return isGoal.test(vertex) ? Optional.of(shorter) : Optional.empty();
    }

    /** Finds the best order and route for a way's own choices. It waits only where the plot stands as it did when the way waited. */
    private void reorder(List<Edge> way) {
        Set<PlayStep> own = way.stream().map(edge -> edge.step).collect(Collectors.toSet());
        Set<Long> waitingPlots = way.stream()
                .filter(Edge::isWait)
                .map(edge -> Novelty.plotOf(edge.from.state, graph.play.rows))
                .collect(Collectors.toSet());
        Predicate<Edge> allowed = edge -> edge.isWait()
                ? waitingPlots.contains(Novelty.plotOf(edge.from.state, graph.play.rows))
                : edge.step.is(Verb.GO) || own.contains(edge.step);
        new BreadthFirst(
                        graph,
                        vertex -> graph.edges(vertex).stream().filter(allowed).toList())
                .run(workLimit, isGoal);
    }

    private static int length(List<Edge> way) {
        return (int) IntStream.iterate(0, i -> i < way.size(), i -> endOfStep(way, i))
                .count();
    }

    /** A run of waits is one step. */
    static int endOfStep(List<Edge> way, int index) {
        int end = index + 1;
        while (way.get(index).isWait() && end < way.size() && way.get(end).isWait()) {
            end++;
        }
        return end;
    }
}
