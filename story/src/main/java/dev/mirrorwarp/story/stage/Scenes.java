package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.Words;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Commands.Verb;
import dev.mirrorwarp.story.stage.PageModel.Choice;
import dev.mirrorwarp.story.stage.PageModel.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out what each player sees and can do. */
final class Scenes {
    private final Story story;
    private final MapLayout layout;

    Scenes(Story story) {
        this.story = story;
        layout = new MapLayout(story);
    }

    void show(StageChanges stageChanges) {
        World world = stageChanges.stage.world;
        world.scan(PageModel.CAST).forEach((role, seat) -> {
            if (!seat.entered()) {
                return;
            }
            PageModel.Scene scene = sceneOf(role, stageChanges);
            if (!world.find(PageModel.SCENES, seat.player()).equals(Optional.of(scene))) {
                world.put(PageModel.SCENES, seat.player(), scene);
                scene.choices().stream()
                        .map(choice -> new RoleActions.Offer(role, choice.act()))
                        .filter(offer -> !world.has(RoleActions.OFFERS, offer))
                        .forEachOrdered(offer -> world.put(RoleActions.OFFERS, offer, true));
            }
        });
    }

    private PageModel.Scene sceneOf(String role, StageChanges stageChanges) {
        Stage stage = stageChanges.stage;
        RoleActions roleActions = new RoleActions(stageChanges, role);
        Story.Place place = story.place(stage.placeOf(role).orElseThrow());
        List<String> others = stageChanges.narrator.around(role);
        List<Subject> things = new ArrayList<>();
        List<Subject> inventory = new ArrayList<>();
        for (Story.Item item : story.items().values()) {
            if (stage.holds(role, item.id())) {
                inventory.add(item(item, others, roleActions));
            } else if (stage.isAt(item.id(), Stage.Spot.in(place.id()))) {
                things.add(item(item, others, roleActions));
            }
        }
        return new PageModel.Scene(
                Words.capitalize(place.name()),
                place.text(),
                place.exits().stream()
                        .map(exit -> new Choice(
                                Words.capitalize(story.place(exit.to()).name()),
                                new Act(Verb.GO, exit.to(), ""),
                                stage.barrier(role, exit).isPresent()))
                        .toList(),
                possible(
                        roleActions,
                        story.actions().values().stream()
                                .map(action -> choice(
                                        action.label(),
                                        action.isUnconditionalMove() ? Verb.MOVE : Verb.DO,
                                        action.id(),
                                        ""))),
                others.stream().map(other -> person(other, stage, roleActions)).toList(),
                things,
                inventory,
                layout.knownTo(role, place.id(), stage));
    }

    private Subject item(Story.Item item, List<String> others, RoleActions roleActions) {
        Stream<Choice> own = Stream.of(
                choice("Look", Verb.LOOK, item.id(), ""),
                choice("Take", Verb.TAKE, item.id(), ""),
                choice("Put down", Verb.DROP, item.id(), ""));
        Stream<Choice> gifts = others.stream()
                .map(other -> choice("Give to " + story.person(other).name(), Verb.GIVE, item.id(), other));
        return new Subject(Words.capitalize(item.name()), "", false, possible(roleActions, Stream.concat(own, gifts)));
    }

    private Subject person(String id, Stage stage, RoleActions roleActions) {
        Stream<Choice> topics = stage.agentOf(id).stream()
                .flatMap(agent -> agent.topics().values().stream())
                .map(topic -> choice("Ask about " + topic.label(), Verb.ASK, topic.id(), id));
        Stream<Choice> loans = story.items().values().stream()
                .filter(item -> roleActions.lender(item.id()).equals(Optional.of(id)))
                .map(item -> choice("Ask for " + item.name(), Verb.TAKE, item.id(), ""));
        return new Subject(
                stage.subject(id),
                story.person(id).text(),
                stage.isPlayed(id),
                possible(roleActions, Stream.concat(topics, loans)));
    }

    private static Choice choice(String label, Verb verb, String what, String whom) {
        return new Choice(label, new Act(verb, what, whom), false);
    }

    private static List<Choice> possible(RoleActions roleActions, Stream<Choice> choices) {
        return choices.filter(choice -> roleActions.isPossible(choice.act())).toList();
    }
}
