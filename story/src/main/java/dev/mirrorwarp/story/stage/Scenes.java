package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.Words;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Commands.Verb;
import dev.mirrorwarp.story.stage.Shown.Choice;
import dev.mirrorwarp.story.stage.Shown.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out what each player sees and can do. */
final class Scenes {
    private final Story story;
    private final Atlas atlas;

    Scenes(Story story) {
        this.story = story;
        atlas = new Atlas(story);
    }

    void show(Crew crew) {
        World world = crew.stage.world;
        world.scan(Shown.CAST).forEach((role, seat) -> {
            if (!seat.entered()) {
                return;
            }
            Shown.Scene scene = sceneOf(role, crew);
            if (!world.find(Shown.SCENES, seat.player()).equals(Optional.of(scene))) {
                world.put(Shown.SCENES, seat.player(), scene);
                scene.choices().stream()
                        .map(choice -> new Acts.Offer(role, choice.act()))
                        .filter(offer -> !world.has(Acts.OFFERS, offer))
                        .forEachOrdered(offer -> world.put(Acts.OFFERS, offer, true));
            }
        });
    }

    private Shown.Scene sceneOf(String role, Crew crew) {
        Stage stage = crew.stage;
        Acts acts = new Acts(crew, role);
        Story.Place place = story.place(stage.placeOf(role).orElseThrow());
        List<String> others = crew.narrator.around(role);
        List<Subject> things = new ArrayList<>();
        List<Subject> inventory = new ArrayList<>();
        for (Story.Item item : story.items().values()) {
            if (stage.holds(role, item.id())) {
                inventory.add(item(item, others, acts));
            } else if (stage.isAt(item.id(), Stage.Spot.in(place.id()))) {
                things.add(item(item, others, acts));
            }
        }
        return new Shown.Scene(
                Words.capitalize(place.name()),
                place.text(),
                place.exits().stream()
                        .map(exit -> new Choice(
                                Words.capitalize(story.place(exit.to()).name()),
                                new Act(Verb.GO, exit.to(), ""),
                                stage.barrier(role, exit).isPresent()))
                        .toList(),
                possible(
                        acts,
                        story.actions().values().stream()
                                .map(action -> choice(
                                        action.label(),
                                        action.isUnconditionalMove() ? Verb.MOVE : Verb.DO,
                                        action.id(),
                                        ""))),
                others.stream().map(other -> person(other, stage, acts)).toList(),
                things,
                inventory,
                atlas.knownTo(role, place.id(), stage));
    }

    private Subject item(Story.Item item, List<String> others, Acts acts) {
        Stream<Choice> own = Stream.of(
                choice("Look", Verb.LOOK, item.id(), ""),
                choice("Take", Verb.TAKE, item.id(), ""),
                choice("Put down", Verb.DROP, item.id(), ""));
        Stream<Choice> gifts = others.stream()
                .map(other -> choice("Give to " + story.person(other).name(), Verb.GIVE, item.id(), other));
        return new Subject(Words.capitalize(item.name()), "", false, possible(acts, Stream.concat(own, gifts)));
    }

    private Subject person(String id, Stage stage, Acts acts) {
        Stream<Choice> topics = stage.agentOf(id).stream()
                .flatMap(agent -> agent.topics().values().stream())
                .map(topic -> choice("Ask about " + topic.label(), Verb.ASK, topic.id(), id));
        Stream<Choice> loans = story.items().values().stream()
                .filter(item -> acts.lender(item.id()).equals(Optional.of(id)))
                .map(item -> choice("Ask for " + item.name(), Verb.TAKE, item.id(), ""));
        return new Subject(
                stage.subject(id),
                story.person(id).text(),
                stage.isPlayed(id),
                possible(acts, Stream.concat(topics, loans)));
    }

    private static Choice choice(String label, Verb verb, String what, String whom) {
        return new Choice(label, new Act(verb, what, whom), false);
    }

    private static List<Choice> possible(Acts acts, Stream<Choice> choices) {
        return choices.filter(choice -> acts.isPossible(choice.act())).toList();
    }
}
