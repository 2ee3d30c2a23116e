package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Noun;
import dev.mirrorwarp.story.script.Phrasebook;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Commands.Verb;
import dev.mirrorwarp.story.stage.PageModel.Choice;
import dev.mirrorwarp.story.stage.PageModel.Subject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Works out what each player sees, and labels what they can do. */
final class Scenes {
    private final Story story;
    private final Phrasebook messages;
    private final MapLayout layout;

    Scenes(Story story) {
        this.story = story;
        messages = story.messages();
        layout = new MapLayout(story);
    }

    void show(Stage stage) {
        World world = stage.world;
        world.scan(PageModel.CAST).forEach((role, seat) -> {
            if (!seat.entered()) {
                return;
            }
            PageModel.Scene scene = sceneOf(role, stage);
            if (!world.find(PageModel.SCENES, seat.player()).equals(Optional.of(scene))) {
                world.put(PageModel.SCENES, seat.player(), scene);
                scene.choices().stream()
                        .map(choice -> new RoleActions.Offer(role, choice.act()))
                        .filter(offer -> !world.has(RoleActions.OFFERS, offer))
                        .forEachOrdered(offer -> world.put(RoleActions.OFFERS, offer, true));
            }
        });
    }

    private PageModel.Scene sceneOf(String role, Stage stage) {
        Story.Place place = story.place(stage.placeOf(role).orElseThrow());
        Options options = new Options(stage, role);
        Noun actor = story.person(role).noun();
        List<Choice> exits = new ArrayList<>();
        List<Choice> actions = new ArrayList<>();
        Map<String, List<Choice>> people = new LinkedHashMap<>();
        Map<String, List<Choice>> things = new LinkedHashMap<>();
        Map<String, List<Choice>> inventory = new LinkedHashMap<>();
        stage.around(role).forEach(other -> people.put(other, new ArrayList<>()));
        for (Act act : options.all()) {
            Optional<String> lender = act.verb() == Verb.TAKE ? options.lender(act.what()) : Optional.empty();
            if (act.verb() == Verb.GO) {
                exits.add(exit(
                        act,
                        actor,
                        stage.barrier(role, options.exitTo(act.what()).orElseThrow())
                                .isPresent()));
            } else if (act.verb() == Verb.DO || act.verb() == Verb.MOVE) {
                actions.add(new Choice(stage.actionOf(act).label(), "", act, false));
            } else if (act.verb() == Verb.ASK) {
                add(
                        people,
                        act.whom(),
                        act,
                        messages.text(
                                "choice.ask",
                                "actor",
                                actor,
                                "topic",
                                stage.actionOf(act).label()));
            } else if (lender.isPresent()) {
                add(
                        people,
                        lender.get(),
                        act,
                        messages.text(
                                "choice.ask_for",
                                "actor",
                                actor,
                                "item",
                                story.item(act.what()).noun()));
            } else {
                add(stage.holds(role, act.what()) ? inventory : things, act.what(), act, labelOfHandling(act, actor));
            }
        }
        List<String> names =
                people.keySet().stream().map(id -> story.person(id).name()).toList();
        return new PageModel.Scene(
                messages.capitalize(place.name()),
                place.text(),
                exits,
                actions,
                people.entrySet().stream()
                        .map(each -> new Subject(
                                stage.subject(each.getKey()),
                                story.person(each.getKey()).text(),
                                stage.isPlayed(each.getKey()),
                                each.getValue()))
                        .toList(),
                items(things),
                items(inventory),
                layout.knownTo(role, place.id(), stage),
                names.isEmpty() ? "" : messages.text("scene.talk", "names", messages.list(names)));
    }

    private Choice exit(Act act, Noun actor, boolean barred) {
        Noun place = story.place(act.what()).noun();
        String description = messages.text(barred ? "choice.go_barred" : "choice.go", "actor", actor, "place", place);
        return new Choice(messages.capitalize(place.name()), description, act, barred);
    }

    private String labelOfHandling(Act act, Noun actor) {
        return switch (act.verb()) {
            case GIVE ->
                messages.text(
                        "choice.give",
                        "actor",
                        actor,
                        "person",
                        story.person(act.whom()).noun());
            case TAKE -> messages.text("choice.take", "actor", actor);
            case DROP -> messages.text("choice.drop", "actor", actor);
            default -> messages.text("choice.look", "actor", actor);
        };
    }

    private List<Subject> items(Map<String, List<Choice>> choices) {
        return choices.entrySet().stream()
                .map(each -> new Subject(
                        messages.capitalize(story.item(each.getKey()).name()), "", false, each.getValue()))
                .toList();
    }

    private static void add(Map<String, List<Choice>> subjects, String id, Act act, String label) {
        subjects.computeIfAbsent(id, any -> new ArrayList<>()).add(new Choice(label, "", act, false));
    }
}
