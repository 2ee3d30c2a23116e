package dev.mirrorwarp.story.check;

import static dev.mirrorwarp.story.script.Words.quote;

import dev.mirrorwarp.story.check.CheckReport.EndingRoute;
import dev.mirrorwarp.story.check.StateGraph.Vertex;
import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.Warning;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Plays a story in all the ways that it can, up to a bound.
 *
 * <p>A small story is searched breadth first to its last state, and then all findings are certain. In a larger one the states run
 * into billions. So the search turns to each {@link Expectation} that is still open, and steers towards it. Whatever it finds has
 * really been played, but what it does not find may yet be possible, and the warning says so.
 */
public final class StoryChecker {
    /** In millions of reads and writes by the rules. */
    public static final int DEFAULT_BOUND = 20;

    // Each phase may run until this share of the bound is used up.
    private static final double BREADTH_FIRST = 0.2;
    private static final double WIDENING = 0.5;
    private static final double STEERED = 0.75;
    private static final double SHORTENING = 0.9;
    private static final double TRAPS = 0.96;

    /** The first try at an expectation gets this share of the bound. */
    private static final double FIRST_TRY = 0.004;

    /** Shortening the way to one ending gets at most this share. */
    private static final double PER_ENDING = 0.04;

    private final Story story;
    private final long bound;
    private final Expectations expectations;
    private final OfflinePlay play;
    private final StateGraph graph;
    private final Heuristic heuristic;
    private final BreadthFirst everything;

    private StoryChecker(Story story, long bound) {
        this.story = story;
        this.bound = bound;
        Relevance relevance = new Relevance(story);
        expectations = new Expectations(story, relevance);
        play = new OfflinePlay(story, relevance, new Coverage(story, expectations));
        graph = new StateGraph(play);
        heuristic = new Heuristic(story, graph, relevance);
        everything = new BreadthFirst(graph, graph::edges);
    }

    /** The same story and bound give the same report. The bound is in the unit of {@link #DEFAULT_BOUND}. */
    public static CheckReport check(Story story, int bound) {
        return new StoryChecker(story, bound * 1_000_000L).check();
    }

    private CheckReport check() {
        everything.run(limit(BREADTH_FIRST), any -> false);
        if (!everything.isComplete()) {
            new Steering(graph, heuristic).seek(expectations.all, limit(FIRST_TRY), limit(STEERED));
            shorten();
        }
        // Only a complete search proves that something cannot happen, and finds every dead end.
        everything.run(limit(open().findAny().isPresent() ? SHORTENING : WIDENING), any -> false);
        boolean isComplete = everything.isComplete();
        TrapFinder traps = new TrapFinder(story, graph, heuristic);
        traps.findTraps(limit(TRAPS));
        traps.findDeadEnds(isComplete, bound);

        String doubt = doubtOf(isComplete);
        Predicate<Expectation> isJudged = each -> (isComplete || each.sought) && !each.mayNeedALeaver;
        List<Warning> warnings = Stream.of(
                        story.warnings().stream(),
                        atOnce(),
                        open().filter(isJudged).map(each -> new Warning(each.line, each.complaint + doubt)),
                        traps.warnings().stream())
                .flatMap(each -> each)
                .distinct()
                .sorted(Comparator.comparingInt(Warning::line))
                .toList();
        BreadthFirst known = BreadthFirst.ofKnown(graph, any -> true);
        List<EndingRoute> routes = story.endings().stream()
                .map(ending -> new EndingRoute(
                        ending,
                        known.wayTo(endsIn(ending)).map(way -> Way.of(way, story, graph)),
                        everything.wayTo(endsIn(ending)).isPresent()))
                .toList();
        return new CheckReport(
                warnings,
                routes,
                isComplete ? traps.sabotage() : Optional.empty(),
                (int) open().filter(isJudged.negate()).count(),
                graph.vertices().size(),
                isComplete,
                doubt.isEmpty());
    }

    /** Why something that the search did not meet may happen even so; empty if it cannot. */
    private String doubtOf(boolean isComplete) {
        if (!isComplete) {
            return " (as far as the search got before its bound)";
        } else if (open().anyMatch(each -> each.mayNeedALeaver)) {
            return " (as long as no player leaves)";
        }
        return play.hasRaces() ? " (with the timings that the search tried)" : "";
    }

    /** Improves the ways to the endings that lie beyond the breadth-first search. */
    private void shorten() {
        List<Story.Ending> far = story.endings().stream()
                .filter(ending -> everything.wayTo(endsIn(ending)).isEmpty())
                .toList();
        BreadthFirst known = BreadthFirst.ofKnown(graph, any -> true);
        for (int i = 0; i < far.size(); i++) {
            Story.Ending ending = far.get(i);
            long workLimit =
                    graph.work() + Math.min(limit(PER_ENDING), (limit(SHORTENING) - graph.work()) / (far.size() - i));
            known.wayTo(endsIn(ending))
                    .ifPresent(way -> new WayShortener(graph, heuristic, ending, workLimit).shorten(way));
        }
    }

    /** The endings and beats that do not wait for their conditions. */
    private Stream<Warning> atOnce() {
        Stream<Warning> endings = graph.knownEdges(graph.start).stream()
                .flatMap(edge -> Stream.ofNullable(graph.follow(edge).ending)
                        .map(ending -> new Warning(
                                ending.line(),
                                "ending " + quote(ending.name()) + " holds at once: the story is over when "
                                        + Way.of(List.of(edge), story, graph).summary())));
        Stream<Warning> beats = story.beats().values().stream()
                .filter(beat -> beat.when().leaves().anyMatch(StoryChecker::isAboutTheStage))
                .filter(beat -> graph.openingBeats.values().stream().allMatch(first -> first.contains(beat)))
                .map(beat -> new Warning(
                        beat.line(),
                        "beat " + quote(beat.name()) + " is set off at once: its \"when\" holds from the start"));
        return Stream.concat(endings, beats);
    }

    /** A beat that only greets a role, or only follows another, is meant to come early. */
    private static boolean isAboutTheStage(Condition leaf) {
        return !(leaf instanceof Condition.YouAre
                || leaf instanceof Condition.Played
                || leaf instanceof Condition.Happened);
    }

    private Stream<Expectation> open() {
        return expectations.all.stream().filter(Expectation::isOpen);
    }

    private static Predicate<Vertex> endsIn(Story.Ending ending) {
        return vertex -> ending.equals(vertex.ending);
    }

    private long limit(double share) {
        return (long) (share * (double) bound);
    }
}
