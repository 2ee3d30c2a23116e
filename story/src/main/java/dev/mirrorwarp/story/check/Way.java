package dev.mirrorwarp.story.check;

import static dev.mirrorwarp.story.script.Words.quote;

import dev.mirrorwarp.story.check.StateGraph.Edge;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** A way through a story from its start, for its author to read and to try. */
public record Way(List<Leg> legs) {
    private static final int MAX_QUOTED_LEGS = 20;

    /**
     * One step.
     *
     * @param waited zero unless it is a wait
     */
    public record Leg(PlayStep step, Duration waited, String text) {}

    static Way of(List<Edge> edges, Story story, StateGraph graph) {
        List<Leg> legs = new ArrayList<>();
        for (int start = 0, end; start < edges.size(); start = end) {
            end = WayShortener.endOfStep(edges, start);
            Edge last = edges.get(end - 1);
            Duration waited = Duration.ofMillis(edges.subList(start, end).stream()
                    .mapToLong(edge -> edge.waitedMillis)
                    .sum());
            String text = last.isWait()
                    ? "wait " + spell(waited)
                            + until(last, story, graph)
                                    .map(event -> ", until " + event)
                                    .orElse("")
                    : describe(last, story, graph);
            legs.add(new Leg(last.step, waited, text));
        }
        return new Way(legs);
    }

    /** The beat that happens in one step, if any. */
    static Optional<Story.Beat> beatIn(Edge edge, Story story, StateGraph graph) {
        return story.beats().values().stream()
                .filter(beat -> !graph.view(edge.from).hasHappened(beat.id())
                        && graph.view(graph.follow(edge)).hasHappened(beat.id()))
                .findFirst();
    }

    /** On one line. A long one loses its start. */
    String summary() {
        int skipped = Math.max(0, legs.size() - MAX_QUOTED_LEGS);
        return legs.stream()
                .skip(skipped)
                .map(Leg::text)
                .collect(Collectors.joining("; ", skipped > 0 ? "…; " : "", ""));
    }

    private static String describe(Edge edge, Story story, StateGraph graph) {
        if (edge.step instanceof PlayStep.StepIn entrance) {
            return story.person(entrance.role()).name() + " steps in";
        }
        PlayStep.Click click = (PlayStep.Click) edge.step;
        Act act = click.act();
        Stage stage = graph.view(edge.from);
        return story.person(click.role()).name()
                + switch (act.verb()) {
                    case GO -> " goes to " + story.place(act.what()).name();
                    case LOOK -> " looks at " + story.item(act.what()).name();
                    case TAKE -> " takes " + story.item(act.what()).name();
                    case DROP -> " puts down " + story.item(act.what()).name();
                    case GIVE ->
                        " gives " + story.item(act.what()).name() + " to "
                                + story.person(act.whom()).name();
                    case ASK ->
                        " asks " + story.person(act.whom()).name() + " about "
                                + stage.actionOf(act).label();
                    case DO, MOVE -> " chooses " + quote(stage.actionOf(act).label());
                };
    }

    private static Optional<String> until(Edge wait, Story story, StateGraph graph) {
        return beatIn(wait, story, graph)
                .map(beat -> quote(beat.name()) + " happens")
                .or(() -> story.people().values().stream()
                        .flatMap(person -> {
                            Optional<String> before = graph.view(wait.from).placeOf(person.id());
                            Optional<String> after =
                                    graph.view(graph.follow(wait)).placeOf(person.id());
                            return after
                                    .filter(place -> !after.equals(before))
                                    .map(place -> person.name() + " is in "
                                            + story.place(place).name())
                                    .stream();
                        })
                        .findFirst());
    }

    /** As a story does: "1h 30m". */
    private static String spell(Duration time) {
        return time.toString()
                .substring("PT".length())
                .replaceAll("(?<=[HM])(?=\\d)", " ")
                .toLowerCase(Locale.ROOT);
    }
}
