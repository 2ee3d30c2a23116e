package dev.mirrorwarp.story.check;

import dev.mirrorwarp.story.check.StateGraph.Edge;
import dev.mirrorwarp.story.check.StateGraph.Vertex;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds shortest ways from a story's start. A wait counts as one step however long it is. */
final class BreadthFirst {
    /** The last edge of a way, and the way before it. */
    private record Trail(Edge edge, @Nullable Trail before) {}

    private final StateGraph graph;
    private final Function<Vertex, List<Edge>> edges;
    private final List<Vertex> found = new ArrayList<>();
    private final Map<Vertex, @Nullable Trail> trails = new HashMap<>();
    private final Set<Vertex> waitedIn = new HashSet<>();
    private int expanded;

    /** {@code edges} gives those of a state that the search may follow. */
    BreadthFirst(StateGraph graph, Function<Vertex, List<Edge>> edges) {
        this.graph = graph;
        this.edges = edges;
        found.add(graph.start);
        trails.put(graph.start, null);
    }

    /** Searches all that has been played so far, and plays nothing new. */
    static BreadthFirst ofKnown(StateGraph graph, Predicate<Edge> allowed) {
        BreadthFirst search = new BreadthFirst(
                graph,
                vertex -> graph.knownEdges(vertex).stream().filter(allowed).toList());
        search.run(Long.MAX_VALUE, any -> false);
        return search;
    }

    /** Goes on until the graph's work reaches a limit, a goal is found, or nothing is left. */
    void run(long workLimit, Predicate<Vertex> isGoal) {
        for (int tested = found.size(); !isComplete() && graph.work() < workLimit; expanded++) {
            Vertex vertex = found.get(expanded);
            for (Edge edge : edges.apply(vertex)) {
                if (edge.isWait()) {
                    waitFrom(vertex, workLimit);
                } else {
                    reach(new Trail(edge, trails.get(vertex)));
                }
            }
            if (graph.work() >= workLimit) {
                // Its wait may have been cut short, so it does not count as expanded.
                return;
            }
            for (; tested < found.size(); tested++) {
                if (isGoal.test(found.get(tested))) {
                    return;
                }
            }
        }
    }

    boolean isComplete() {
        return expanded == found.size();
    }

    /** The states found, nearest first. */
    List<Vertex> found() {
        return found;
    }

    boolean hasFound(Vertex vertex) {
        return trails.containsKey(vertex);
    }

    Optional<List<Edge>> wayTo(Predicate<Vertex> isGoal) {
        return found.stream().filter(isGoal).findFirst().map(this::wayTo);
    }

    /** The state must have been found. */
    List<Edge> wayTo(Vertex vertex) {
        Deque<Edge> way = new ArrayDeque<>();
        for (Trail trail = trails.get(vertex); trail != null; trail = trail.before) {
            way.addFirst(trail.edge);
        }
        return List.copyOf(way);
    }

    private void waitFrom(Vertex first, long workLimit) {
        Trail trail = trails.get(first);
        List<Vertex> passed = new ArrayList<>();
        for (Vertex vertex = first; waitedIn.add(vertex); ) {
            passed.add(vertex);
            if (graph.work() >= workLimit) {
                passed.forEach(waitedIn::remove);
                return;
            }
            Edge wait =
                    edges.apply(vertex).stream().filter(Edge::isWait).findAny().orElse(null);
            if (wait == null) {
                return;
            }
            trail = new Trail(wait, trail);
            vertex = reach(trail);
        }
    }

    private Vertex reach(Trail trail) {
        Vertex vertex = graph.follow(trail.edge);
        if (!trails.containsKey(vertex)) {
            trails.put(vertex, trail);
            found.add(vertex);
        }
        return vertex;
    }
}
