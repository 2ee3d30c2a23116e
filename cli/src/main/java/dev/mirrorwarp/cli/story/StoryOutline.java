package dev.mirrorwarp.cli.story;

import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Story;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the author's map shows.
 *
 * @param notes what the check has to say besides its warnings; empty while it is running
 */
record StoryOutline(
        String title,
        List<Card> places,
        List<Card> beats,
        List<Card> endings,
        List<String> warnings,
        List<String> notes) {
    /**
     * One place, beat or ending.
     *
     * @param isFirst whether the map starts from it
     * @param steps the way to an ending
     */
    record Card(
            String id,
            String name,
            int line,
            boolean isFirst,
            List<String> facts,
            List<Arrow> arrows,
            List<String> steps) {}

    record Arrow(String to, boolean isLocked) {}

    static StoryOutline unchecked(Story story) {
        List<Card> endings = story.endings().stream()
                .map(ending -> card(ending, List.of(), List.of()))
                .toList();
        return new StoryOutline(story.title(), places(story), beats(story), endings, List.of(), List.of());
    }

    static StoryOutline checked(CheckPrinter findings) {
        Story story = findings.story();
        List<Card> endings = findings.report().routes().stream()
                .map(route -> card(route.ending(), List.of(findings.verdict(route)), CheckPrinter.steps(route)))
                .toList();
        List<String> notes = Stream.concat(Stream.of(findings.summary()), findings.notes().stream())
                .toList();
        return new StoryOutline(story.title(), places(story), beats(story), endings, findings.warnings(), notes);
    }

    private static List<Card> places(Story story) {
        return story.places().values().stream().map(place -> card(place, story)).toList();
    }

    private static List<Card> beats(Story story) {
        Map<String, Set<String>> awaited = story.beats().values().stream()
                .collect(Collectors.toMap(
                        Story.Beat::id,
                        beat -> beat.when()
                                .conjuncts()
                                .flatMap(part -> part instanceof Condition.Happened happened
                                        ? Stream.of(happened.event())
                                        : Stream.empty())
                                .filter(story.beats()::containsKey)
                                .collect(Collectors.toSet())));
        return story.beats().values().stream()
                .map(beat -> new Card(
                        beat.id(),
                        beat.name(),
                        beat.line(),
                        awaited.getOrDefault(beat.id(), Set.of()).isEmpty(),
                        List.of(beat.timing().isEmpty() ? "at the start" : beat.timing()),
                        story.beats().keySet().stream()
                                .filter(later ->
                                        awaited.getOrDefault(later, Set.of()).contains(beat.id()))
                                .map(later -> new Arrow(later, false))
                                .toList(),
                        List.of()))
                .toList();
    }

    private static Card card(Story.Place place, Story story) {
        List<String> facts = new ArrayList<>();
        addList(
                facts,
                "",
                story.people().values().stream()
                        .filter(person -> person.start().equals(place.id()))
                        .map(Story.Person::name));
        addList(
                facts,
                "",
                story.items().values().stream()
                        .filter(item -> item.place().equals(place.id()))
                        .map(Story.Item::name));
        addList(
                facts,
                "needs: ",
                Stream.of(place.lock()).filter(lock -> !lock.isAbsent()).map(Story.Lock::typed));
        List<Arrow> exits = place.exits().stream()
                .map(exit -> new Arrow(
                        exit.to(),
                        !exit.lock().isAbsent()
                                || !story.place(exit.to()).lock().isAbsent()))
                .toList();
        return new Card(
                place.id(),
                place.name(),
                place.line(),
                place.id().equals(story.roles().get(0).start()),
                facts,
                exits,
                List.of());
    }

    private static Card card(Story.Ending ending, List<String> verdict, List<String> steps) {
        List<String> facts = Stream.concat(Stream.of("when: " + ending.typed()), verdict.stream())
                .toList();
        return new Card("", ending.name(), ending.line(), true, facts, List.of(), steps);
    }

    private static void addList(List<String> facts, String label, Stream<String> names) {
        String list = names.collect(Collectors.joining(", "));
        if (!list.isEmpty()) {
            facts.add(label + list);
        }
    }
}
