package dev.mirrorwarp.story.script;

import dev.mirrorwarp.story.script.NameTable.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the flags, counters, actions and beats that nothing else in a story depends on. */
final class UnusedParts {
    private UnusedParts() {}

    /** {@code shown} has the counters that some text shows. */
    static List<Warning> find(Story story, NameTable names, Set<String> shown) {
        Set<Condition> tested = story.conditions().flatMap(Condition::leaves).collect(Collectors.toSet());
        Set<String> counted = tested.stream()
                .filter(Condition.Between.class::isInstance)
                .map(range -> ((Condition.Between) range).counter())
                .collect(Collectors.toSet());
        String idle = "it has no \"do\" or \"tell\", and nothing waits for it";
        return Stream.of(
                        names.all(List.of(Kind.FLAG)).stream()
                                .filter(flag -> !tested.contains(new Condition.Flagged(flag.id())))
                                .map(flag -> warning(flag, "no condition asks about it")),
                        names.all(List.of(Kind.COUNTER)).stream()
                                .filter(counter -> !counted.contains(counter.id()) && !shown.contains(counter.id()))
                                .map(counter -> warning(counter, "no condition asks about it, and no text shows it")),
                        names.all(List.of(Kind.ACTION, Kind.BEAT)).stream()
                                .filter(event -> !story.awaited().contains(event.id()))
                                .filter(event -> isEmpty(story, event.id()))
                                .map(event -> warning(event, idle)))
                .flatMap(each -> each)
                .toList();
    }

    private static boolean isEmpty(Story story, String event) {
        Story.Action action = story.actions().get(event);
        Story.Beat beat = story.beats().get(event);
        return action != null
                ? action.then().isEmpty()
                : beat != null && beat.then().isEmpty();
    }

    private static Warning warning(NameTable.Name name, String reason) {
        return new Warning(
                name.line(), name.kind().label() + " " + Words.quote(name.written()) + " has no effect: " + reason);
    }
}
