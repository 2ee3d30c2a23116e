package dev.mirrorwarp.story.check;

import dev.mirrorwarp.story.check.MemoryWorld.Saved;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Stage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The states of a story that have been seen, and the steps between them. It grows as searches walk it, and they all share it. */
final class StateGraph {
    /** What walking one step costs, counted as reads and writes. */
    private static final int STEP_COST = 4;

    static final class Vertex {
        final Saved state;
        final Story.@Nullable Ending ending;

        /** Whether time had passed on the way by which it was first reached. */
        final boolean isLate;

        private @Nullable List<Edge> edges;

        private Vertex(Saved state, Story.@Nullable Ending ending, boolean isLate) {
            this.isLate = isLate;
            this.state = state;
            this.ending = ending;
        }
    }

    /** A step that is offered in a state. Where it leads is known once it has been followed. */
    static final class Edge {
        final Vertex from;
        final PlayStep step;

        @Nullable
        Vertex to;

        long waitedMillis;

        private Edge(Vertex from, PlayStep step) {
            this.from = from;
            this.step = step;
        }

        boolean isWait() {
            return step instanceof PlayStep.Wait;
        }
    }

    /** Before anyone has stepped in. */
    final Vertex start = new Vertex(Saved.EMPTY, null, false);

    /** The states in which some expectation was first met. */
    final List<Vertex> milestones = new ArrayList<>();

    /** For each role that can be first on stage, the beats that are then set off at once. */
    final Map<String, List<Story.Beat>> openingBeats = new LinkedHashMap<>();

    final OfflinePlay play;
    private final Map<Long, Vertex> vertices = new LinkedHashMap<>(Map.of(start.state.hash(), start));
    private final Map<PlayStep, PlayStep> steps = new HashMap<>();
    private long walked;

    StateGraph(OfflinePlay play) {
        this.play = play;
    }

    /** What the searches have cost so far. It is counted and not timed, so a check says the same on any machine. */
    long work() {
        return play.accesses() + STEP_COST * walked;
    }

    Collection<Vertex> vertices() {
        return vertices.values();
    }

    /** A state's facts, until the graph is next used. */
    Stage view(Vertex vertex) {
        return play.view(vertex.state);
    }

    List<Edge> edges(Vertex vertex) {
        if (vertex.edges == null) {
            vertex.edges = vertex.ending != null
                    ? List.of()
                    : play.steps(vertex.state).stream()
                            .map(step -> new Edge(vertex, steps.computeIfAbsent(step, same -> same)))
                            .toList();
        }
        return vertex.edges;
    }

    /** Those that have been followed. */
    List<Edge> knownEdges(Vertex vertex) {
        return vertex.edges == null
                ? List.of()
                : vertex.edges.stream().filter(edge -> edge.to != null).toList();
    }

    /** Waits until the story ends, nothing new happens, or the work reaches a limit. */
    List<Edge> idleFrom(Vertex first, long workLimit) {
        List<Edge> waits = new ArrayList<>();
        Set<Vertex> seen = new HashSet<>();
        for (Vertex vertex = first; seen.add(vertex) && work() < workLimit; ) {
            for (Edge wait : edges(vertex).stream().filter(Edge::isWait).toList()) {
                waits.add(wait);
                vertex = follow(wait);
            }
        }
        return waits;
    }

    Vertex follow(Edge edge) {
        walked++;
        if (edge.to == null) {
            Saved state = play.take(edge.from.state, edge.step);
            Coverage.News news = play.coverage.drain();
            edge.waitedMillis = play.waitedMillis();
            edge.to = vertices.computeIfAbsent(
                    state.hash(), any -> new Vertex(state, news.ending, edge.from.isLate || edge.isWait()));
            if (news.isNovel) {
                milestones.add(edge.to);
            }
            if (edge.from == start && edge.step instanceof PlayStep.StepIn entrance) {
                openingBeats.put(entrance.role(), news.triggered);
            }
        }
        return edge.to;
    }
}
