package dev.mirrorwarp.story.check;

import dev.mirrorwarp.story.check.StateGraph.Edge;
import dev.mirrorwarp.story.check.StateGraph.Vertex;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Searches towards a goal that lies too deep for {@link BreadthFirst}. It tries {@linkplain Novelty novel} states before all
 * others. Of those it takes by turns one of the most promising, and one from the level of promise that it has tried least, so that a
 * false promise cannot hold it for long. It drops no state, so if it runs out of them there is no way.
 */
final class BestFirst {
    private static final int LONG_WAIT = 60;
    private static final int PATIENT_LEVELS = 4;

    enum Result {
        FOUND,
        EXHAUSTED,
        BOUNDED
    }

    /** The waiting states that are equally promising. */
    private static final class Level {
        final Deque<Vertex> waiting = new ArrayDeque<>();
        final Vertex first;
        int tried;

        Level(Vertex first) {
            this.first = first;
        }
    }

    private final StateGraph graph;
    private final Predicate<Edge> allowed;
    private final ToDoubleFunction<Vertex> promise;
    private final Novelty novelty;

    /** The edge by which each state was reached, or null for a start. */
    private final Map<Vertex, @Nullable Edge> seen = new HashMap<>();

    private final Map<Double, Level> novel = new TreeMap<>(Comparator.reverseOrder());
    private final Deque<Vertex> stale = new ArrayDeque<>();
    private boolean explores;
    private boolean isPatient;

    private @Nullable Edge last;

    BestFirst(StateGraph graph, Predicate<Edge> allowed, ToDoubleFunction<Vertex> promise) {
        this.graph = graph;
        this.allowed = allowed;
        this.promise = promise;
        novelty = new Novelty(graph.play);
    }

    /** Has it wait long in the first state of each of its best levels, since an agent may have far to walk. That is costly. */
    void bePatient() {
        isPatient = true;
    }

    /** {@code isGoal} is asked of each edge once it has been followed. */
    Result run(Collection<Vertex> starts, Predicate<Edge> isGoal, long workLimit) {
        starts.forEach(start -> offer(start, null));
        for (Vertex vertex = next(); vertex != null; vertex = next()) {
            for (Edge edge : graph.edges(vertex)) {
                if (graph.work() >= workLimit) {
                    return Result.BOUNDED;
                }
                if (allowed.test(edge) && (edge.isWait() ? waitOn(edge, isGoal) : step(edge, isGoal))) {
                    return Result.FOUND;
                }
            }
        }
        return Result.EXHAUSTED;
    }

    /** From a start to the goal, if that was found. */
    Optional<List<Edge>> way() {
        Deque<Edge> way = new ArrayDeque<>();
        for (Edge edge = last; edge != null; edge = seen.get(edge.from)) {
            way.addFirst(edge);
        }
        return last == null ? Optional.empty() : Optional.of(List.copyOf(way));
    }

    /** The most promising state that it has seen, for a later search to go on from. */
    Optional<Vertex> best() {
        return novel.values().stream().findFirst().map(level -> level.first);
    }

    /** Returns whether it reaches the goal. */
    private boolean step(Edge edge, Predicate<Edge> isGoal) {
        Vertex reached = graph.follow(edge);
        if (isGoal.test(edge)) {
            last = edge;
            return true;
        }
        offer(reached, edge);
        return false;
    }

    private boolean waitOn(Edge first, Predicate<Edge> isGoal) {
        Edge wait = first;
        boolean isLong =
                isPatient && novel.values().stream().limit(PATIENT_LEVELS).anyMatch(level -> level.first == first.from);
        for (int left = isLong ? LONG_WAIT : 1; wait != null && left > 0; left--) {
            if (step(wait, isGoal)) {
                return true;
            }
            wait = left == 1
                    ? null
                    : graph.edges(graph.follow(wait)).stream()
                            .filter(Edge::isWait)
                            .findAny()
                            .orElse(null);
        }
        return false;
    }

    private @Nullable Vertex next() {
        Level chosen = null;
        for (Level level : novel.values()) {
            if (!level.waiting.isEmpty() && (chosen == null || (explores && level.tried < chosen.tried))) {
                chosen = level;
            }
        }
        explores = !explores;
        if (chosen == null) {
            return stale.poll();
        }
        chosen.tried++;
        return chosen.waiting.remove();
    }

    private void offer(Vertex vertex, @Nullable Edge by) {
        if (vertex.ending != null || seen.containsKey(vertex)) {
            return;
        }
        seen.put(vertex, by);
        if (novelty.add(vertex.state)) {
            novel.computeIfAbsent(promise.applyAsDouble(vertex), any -> new Level(vertex))
                    .waiting
                    .add(vertex);
        } else {
            stale.add(vertex);
        }
    }
}
