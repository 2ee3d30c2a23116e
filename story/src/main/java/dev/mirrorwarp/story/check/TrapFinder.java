package dev.mirrorwarp.story.check;

import static dev.mirrorwarp.story.script.Words.quote;

import dev.mirrorwarp.story.check.BestFirst.Result;
import dev.mirrorwarp.story.check.StateGraph.Edge;
import dev.mirrorwarp.story.check.StateGraph.Vertex;
import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.Warning;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Commands.Verb;
import dev.mirrorwarp.story.stage.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Finds places that a player cannot leave, and states from which no ending can be reached.
 *
 * <p>Almost any story with a key can be spoilt by leaving the key behind its own door. So a warning is only for what can befall
 * players who never put down or give away an item without a purpose.
 */
final class TrapFinder {
    /** The share of the work left that one suspect may take. */
    private static final int SHARES = 6;

    private record Passage(String role, String from, String to, boolean hasOpenExit) {}

    private final Story story;
    private final StateGraph graph;
    private final Heuristic heuristic;
    private final BreadthFirst plainPlay;
    private final Map<Integer, Warning> warnings = new TreeMap<>();

    /** States that are known to lead to an ending. */
    private final Set<Vertex> alive = new HashSet<>();

    TrapFinder(Story story, StateGraph graph, Heuristic heuristic) {
        this.story = story;
        this.graph = graph;
        this.heuristic = heuristic;
        plainPlay = BreadthFirst.ofKnown(graph, heuristic::hasPurpose);
        markAlive();
    }

    List<Warning> warnings() {
        return List.copyOf(warnings.values());
    }

    /** Tries the first way that each player has of getting from one place to another. */
    void findTraps(long workLimit) {
        Set<Passage> tried = new HashSet<>();
        for (Vertex vertex : plainPlay.found()) {
            for (Edge edge : graph.knownEdges(vertex)) {
                if (graph.work() >= workLimit) {
                    return;
                }
                for (Passage passage : mayMove(edge) ? passagesIn(edge) : List.<Passage>of()) {
                    if (tried.add(passage)
                            && !warnings.containsKey(story.place(passage.to).line())) {
                        probe(passage, edge, workLimit);
                    }
                }
            }
        }
    }

    /** {@code isComplete} says that the graph holds every state. Otherwise only the milestones are tried. */
    void findDeadEnds(boolean isComplete, long workLimit) {
        Set<Vertex> dead = new HashSet<>();
        Stream<Vertex> suspects = isComplete
                ? plainPlay.found().stream()
                : graph.milestones.stream().filter(plainPlay::hasFound);
        for (Vertex vertex : alive.contains(graph.start)
                ? suspects.filter(each -> !alive.contains(each)).toList()
                : List.<Vertex>of()) {
            List<Edge> way = plainPlay.wayTo(vertex);
            if (way.stream().anyMatch(edge -> dead.contains(edge.from))) {
                continue;
            }
            Condition anyEnding = new Condition.Any(
                    story.endings().stream().map(Story.Ending::when).toList());
            Result result = isComplete
                    ? Result.EXHAUSTED
                    : escape(
                            vertex,
                            edge -> reachesEnding(graph.follow(edge)),
                            any -> true,
                            any -> false,
                            each -> heuristic.promise(each, anyEnding, "", true),
                            workLimit);
            if (result != Result.FOUND) {
                dead.add(vertex);
                warn(lineOf(way.get(way.size() - 1)), "this leaves the story with no way to end", result, way);
            }
        }
    }

    /** A way to a dead end that needs players to part with an item for no reason. The graph must hold every state. */
    Optional<Way> sabotage() {
        return alive.contains(graph.start) && plainPlay.found().stream().allMatch(alive::contains)
                ? BreadthFirst.ofKnown(graph, any -> true)
                        .wayTo(vertex -> !alive.contains(vertex))
                        .map(way -> Way.of(way, story, graph))
                : Optional.empty();
    }

    private static boolean mayMove(Edge edge) {
        return !edge.step.isParting() && !edge.step.is(Verb.TAKE);
    }

    private List<Passage> passagesIn(Edge edge) {
        Vertex next = graph.follow(edge);
        List<Passage> passages = new ArrayList<>();
        for (String role :
                next.ending == null && story.places().size() > 1 ? graph.play.played(next.state) : List.<String>of()) {
            Stage before = graph.view(edge.from);
            String from = before.isPlayed(role) ? before.placeOf(role).orElseThrow() : "";
            Stage after = graph.view(next);
            String to = after.placeOf(role).orElseThrow();
            if (!from.equals(to)) {
                boolean open = story.place(to).exits().stream()
                        .anyMatch(exit -> after.barrier(role, exit).isEmpty());
                passages.add(new Passage(role, from, to, open));
            }
        }
        return passages;
    }

    /**
     * A one-way passage is no trap if the story goes on beyond it: if the player can get back to anywhere that they have been, can
     * bring about an ending, or is where an ending wants them.
     */
    private void probe(Passage passage, Edge entrance, long workLimit) {
        List<Edge> way = new ArrayList<>(plainPlay.wayTo(entrance.from));
        way.add(entrance);
        Set<String> behind = new HashSet<>();
        way.forEach(edge -> graph.view(edge.from).placeOf(passage.role).ifPresent(behind::add));
        Vertex inside = graph.follow(entrance);
        Predicate<Edge> isOut = edge -> {
            String place = graph.view(graph.follow(edge)).placeOf(passage.role).orElseThrow();
            Story.Ending ending = graph.follow(edge).ending;
            boolean isOwnAct =
                    edge.step instanceof PlayStep.Click click && click.role().equals(passage.role);
            return (!place.equals(passage.to) && (passage.from.isEmpty() || behind.contains(place)))
                    || (ending != null && (isOwnAct || wants(ending, place)));
        };
        // Those who can change whether or how the story ends have something left to play for.
        Predicate<Edge> hasSay = edge -> {
            Story.Ending ending = graph.follow(edge).ending;
            return ending != null
                    && graph.idleFrom(inside, workLimit).stream()
                            .noneMatch(wait -> ending.equals(graph.follow(wait).ending));
        };
        Predicate<Edge> isOwn = edge ->
                !(edge.step instanceof PlayStep.Click click) || click.role().equals(passage.role);
        Condition back = new Condition.In(passage.role, passage.from.isEmpty() ? passage.to : passage.from);
        Result result = escape(
                inside, isOut, isOwn, hasSay, each -> heuristic.promise(each, back, passage.role, true), workLimit);
        if (result != Result.FOUND) {
            Story.Place place = story.place(passage.to);
            String cause = place.exits().isEmpty()
                    ? "it has no \"exits\""
                    : passage.hasOpenExit ? "its exits do not lead back" : "its exits stay barred";
            warn(place.line(), "place " + quote(place.id()) + " traps a player: " + cause, result, way);
        }
    }

    /**
     * Looks for a way out: first for those on stage alone, which is a small search, and then with any help. {@code BOUNDED} means that
     * there is none for them alone, and that none was found with help. If even the first search is stopped, they get the benefit of the
     * doubt.
     */
    private Result escape(
            Vertex from,
            Predicate<Edge> isOut,
            Predicate<Edge> isOwn,
            Predicate<Edge> isOutAlone,
            ToDoubleFunction<Vertex> promise,
            long workLimit) {
        Predicate<Edge> alone = isOwn.and(heuristic::hasPurpose).and(edge -> !(edge.step instanceof PlayStep.StepIn));
        if (new BestFirst(graph, alone, promise).run(List.of(from), isOut.or(isOutAlone), share(workLimit))
                != Result.EXHAUSTED) {
            return Result.FOUND;
        }
        return new BestFirst(graph, any -> true, promise).run(List.of(from), isOut, share(workLimit));
    }

    private long share(long workLimit) {
        return graph.work() + (workLimit - graph.work()) / SHARES;
    }

    private static boolean wants(Story.Ending ending, String place) {
        return ending.when()
                .leaves()
                .anyMatch(leaf -> (leaf instanceof Condition.In in && in.place().equals(place))
                        || (leaf instanceof Condition.Been been && been.place().equals(place)));
    }

    private boolean reachesEnding(Vertex vertex) {
        return vertex.ending != null || alive.contains(vertex);
    }

    private void markAlive() {
        Map<Vertex, List<Vertex>> before = new HashMap<>();
        Deque<Vertex> open = new ArrayDeque<>();
        for (Vertex vertex : graph.vertices()) {
            graph.knownEdges(vertex)
                    .forEach(edge -> before.computeIfAbsent(edge.to, any -> new ArrayList<>())
                            .add(vertex));
            if (vertex.ending != null && alive.add(vertex)) {
                open.add(vertex);
            }
        }
        while (!open.isEmpty()) {
            before.getOrDefault(open.remove(), List.of()).stream()
                    .filter(alive::add)
                    .forEach(open::add);
        }
    }

    /** The line of whatever makes a step possible. */
    private int lineOf(Edge edge) {
        Optional<Integer> beat = Way.beatIn(edge, story, graph).map(Story.Beat::line);
        if (edge.step instanceof PlayStep.StepIn entrance) {
            return story.person(entrance.role()).line();
        } else if (edge.step instanceof PlayStep.Click click) {
            Act act = click.act();
            return switch (act.verb()) {
                case GO -> story.place(act.what()).line();
                case LOOK, TAKE, DROP, GIVE -> story.item(act.what()).line();
                case ASK, DO, MOVE -> graph.view(edge.from).actionOf(act).line();
            };
        }
        // In a wait, it is a beat's doing or an agent's.
        return beat.orElseGet(() -> story.people().values().stream()
                .filter(person -> person.agent()
                        .filter(agent ->
                                !agent.goals().isEmpty() || !agent.patrol().isEmpty())
                        .isPresent())
                .map(Story.Person::line)
                .findFirst()
                .orElse(story.endings().get(0).line()));
    }

    private void warn(int line, String complaint, Result result, List<Edge> way) {
        String doubt = result == Result.BOUNDED
                ? ", and the search found no way for other players to help before its bound"
                : "";
        warnings.putIfAbsent(
                line,
                new Warning(
                        line,
                        complaint + doubt + ". To see it: "
                                + Way.of(way, story, graph).summary()));
    }
}
