package dev.mirrorwarp.story.stage;

import static dev.mirrorwarp.story.stage.PageModel.CAST;
import static dev.mirrorwarp.story.stage.PageModel.PARTS;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.Words;
import dev.mirrorwarp.story.stage.PageModel.Part;
import dev.mirrorwarp.story.stage.PageModel.Seat;
import java.util.List;
import java.util.Optional;

/** Who plays whom. A player gets one role for the whole performance, so nobody collects secrets by changing parts. */
final class Casting {
    private final Story story;
    private final Director director;

    Casting(Story story, Director director) {
        this.story = story;
        this.director = director;
    }

    /** The role that a player is on stage in. */
    static Optional<String> roleOf(PlayerId player, State state) {
        return state.find(PARTS, player)
                .map(Part::role)
                .filter(role -> state.find(CAST, role).equals(Optional.of(new Seat(player, true))));
    }

    void announce(World world) {
        List<PageModel.Billing> roles = story.roles().stream()
                .map(role -> new PageModel.Billing(
                        role.id(), role.name(), role.text(), role.agent().isPresent()))
                .toList();
        world.put(
                PageModel.PLAYBILL,
                PageModel.ONLY,
                new PageModel.Playbill(story.title(), story.intro(), roles, Chat.MAX_LENGTH));
    }

    void choose(Commands.Choose choice, World world) {
        Story.Person role = story.people().get(choice.role());
        if (role == null || !role.isRole()) {
            throw world.reject("There is no such role.");
        } else if (world.has(PageModel.ENDING, PageModel.ONLY)) {
            throw world.reject("The story is over.");
        } else if (world.has(PARTS, world.player())) {
            throw world.reject("You have a role already.");
        } else if (world.has(CAST, role.id())) {
            throw world.reject("Someone else has just taken " + role.name() + ".");
        }
        world.put(CAST, role.id(), new Seat(world.player(), false));
        world.put(PARTS, world.player(), new Part(role.id(), role.secret(), world.random(Integer.MAX_VALUE)));
    }

    void enter(Commands.Enter enter, World world) {
        String role = world.find(PARTS, world.player())
                .filter(part -> part.ticket() == enter.ticket())
                .map(Part::role)
                .filter(id -> world.find(CAST, id).equals(Optional.of(new Seat(world.player(), false))))
                .orElseThrow(() -> world.reject("That role is not waiting for you."));
        StageChanges stageChanges = new StageChanges(story, world, role);
        if (stageChanges.stage.markFirst("begun")) {
            director.begin(stageChanges.stage);
        }
        world.put(CAST, role, new Seat(world.player(), true));
        Optional<String> standing = stageChanges.stage.placeOf(role);
        if (standing.isPresent()) {
            Story.Place place = story.place(standing.get());
            stageChanges.narrator.whisper(role, PageModel.Tone.PLACE, Words.capitalize(place.name()), place.text());
        } else {
            stageChanges.walk(role, story.person(role).start());
        }
        Director.cue(world);
    }

    /** Gives a returning player their role back, if it is free. */
    void rejoin(World world) {
        world.find(PARTS, world.player())
                .filter(part -> !world.has(CAST, part.role()))
                .ifPresent(part -> world.put(CAST, part.role(), new Seat(world.player(), false)));
    }

    /**
     * Keeps a leaving player's items within reach. If an agent takes over the role, it gives them up on request;
     * otherwise they are put down.
     */
    void leave(World world) {
        String role = world.find(PARTS, world.player()).map(Part::role).orElse("");
        Seat seat = world.find(CAST, role)
                .filter(it -> it.player().equals(world.player()))
                .orElse(null);
        if (seat == null) {
            return;
        }
        world.remove(CAST, role);
        world.remove(PageModel.SCENES, world.player());
        StageChanges stageChanges = new StageChanges(story, world, role);
        if (!seat.entered() || stageChanges.stage.isOver()) {
            return;
        }
        boolean standsIn = story.person(role).agent().isPresent();
        for (String item : story.items().keySet()) {
            if (stageChanges.stage.holds(role, item) && standsIn) {
                world.put(Stage.ITEMS, item, new Stage.Spot(Stage.Hold.LENT, role));
            } else if (stageChanges.stage.holds(role, item)) {
                stageChanges.drop(role, item);
            }
        }
        if (!standsIn) {
            stageChanges.narrator.step(role, "", "slips away.");
            world.remove(Stage.PEOPLE, role);
        }
        Director.cue(world);
    }
}
