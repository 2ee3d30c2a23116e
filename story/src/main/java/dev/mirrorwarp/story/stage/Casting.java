package dev.mirrorwarp.story.stage;

import static dev.mirrorwarp.story.stage.PageModel.CAST;
import static dev.mirrorwarp.story.stage.PageModel.HOST;
import static dev.mirrorwarp.story.stage.PageModel.ONLY;
import static dev.mirrorwarp.story.stage.PageModel.PARTS;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Phrasebook;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.PageModel.Part;
import dev.mirrorwarp.story.stage.PageModel.Seat;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Who plays whom. A player gets one role for the whole performance, so nobody collects secrets by changing parts. It is theirs
 * however long they are away, until they or the host give it up.
 */
final class Casting {
    /** Longer than any performance, so that onlookers cannot fill the room while a player is away. */
    private static final Duration SEAT_KEPT = Duration.ofDays(365);

    private final Staging staging;
    private final Story story;
    private final Director director;

    Casting(Staging staging, Director director) {
        this.staging = staging;
        this.story = staging.story();
        this.director = director;
    }

    /** The role that a player is on stage in. */
    static Optional<String> roleOf(PlayerId player, State state) {
        return heldBy(player, state).filter(role -> state.get(CAST, role).entered());
    }

    /** Publishes the playbill, and makes this player the host, unless that has been done. */
    void open(World world) {
        if (world.has(PageModel.PLAYBILL, ONLY)) {
            return;
        }
        world.put(PageModel.PLAYBILL, ONLY, playbill());
        // Only a performance that 0.1.0 stored has parts by now. Its roles lapsed with their players' seats.
        world.scan(PARTS).forEach((player, part) -> {
            if (!world.has(CAST, part.role())) {
                world.put(CAST, part.role(), new Seat(player, false, true));
            }
        });
        world.put(
                HOST,
                ONLY,
                world.scan(CAST).values().stream().map(Seat::player).findFirst().orElse(world.player()));
        if (world.has(Stage.EVENTS, Events.BEGUN)) {
            world.put(PageModel.BEGUN, ONLY, true);
            Director.cue(world);
        }
    }

    void join(World world) {
        open(world);
        heldBy(world.player(), world).ifPresent(role -> world.put(CAST, role, new Seat(world.player(), false, false)));
    }

    void choose(Commands.Choose choice, World world) {
        Stage stage = new Stage(story, world);
        Story.Person role = story.people().get(choice.role());
        if (role == null || !role.isRole()) {
            throw stage.refuse("refusal.no_such_role");
        } else if (stage.isOver()) {
            throw stage.refuse("refusal.over");
        } else if (world.find(PARTS, world.player())
                        .filter(part -> !part.role().equals(role.id()))
                        .isPresent()
                || heldBy(world.player(), world).isPresent()) {
            throw stage.refuse("refusal.has_role");
        } else if (world.has(CAST, role.id())) {
            throw stage.refuse("refusal.taken", "person", role.noun());
        }
        world.put(CAST, role.id(), new Seat(world.player(), false, false));
        world.put(PARTS, world.player(), new Part(role.id(), role.secret(), world.random(Integer.MAX_VALUE)));
    }

    void enter(Commands.Enter enter, World world) {
        String role = heldBy(world.player(), world)
                .filter(id -> !world.get(CAST, id).entered()
                        && world.get(PARTS, world.player()).ticket() == enter.ticket())
                .orElseThrow(() -> new Stage(story, world).refuse("refusal.not_yours"));
        stepIn(role, world.player(), world);
    }

    /** Brings a role's player on stage. The first to come starts the story. */
    void stepIn(String role, PlayerId player, World world) {
        StageChanges changes = staging.changes(world, role);
        if (changes.stage.markFirst(Events.BEGUN)) {
            world.put(PageModel.BEGUN, ONLY, true);
            director.begin(changes.stage);
        }
        world.put(CAST, role, new Seat(player, true, false));
        if (changes.stage.placeOf(role).isPresent()) {
            changes.listener.tookOver(role);
        } else {
            changes.walk(role, story.person(role).start());
        }
        Director.cue(world);
    }

    void leave(World world) {
        heldBy(world.player(), world).ifPresent(role -> {
            stepOut(role, world);
            world.put(CAST, role, new Seat(world.player(), false, true));
            world.reserve(world.player(), SEAT_KEPT);
        });
    }

    /** Frees a role: its holder's own, or for the host that of a player who is away. */
    void release(Commands.Release release, World world) {
        boolean isHost = world.find(HOST, ONLY).equals(Optional.of(world.player()));
        Seat seat = world.find(CAST, release.role())
                .filter(it -> it.player().equals(world.player()) || (isHost && it.away()))
                .orElseThrow(() -> new Stage(story, world).refuse("refusal.not_away"));
        stepOut(release.role(), world);
        world.remove(CAST, release.role());
        world.reserve(seat.player(), Duration.ZERO);
    }

    private static Optional<String> heldBy(PlayerId player, State state) {
        return state.find(PARTS, player)
                .map(Part::role)
                .filter(role -> state.find(CAST, role)
                        .filter(seat -> seat.player().equals(player))
                        .isPresent());
    }

    /**
     * Keeps a leaving player's items within reach. If an agent takes over the role, it gives them up on request;
     * otherwise they are put down.
     */
    private void stepOut(String role, World world) {
        Seat seat = world.get(CAST, role);
        StageChanges changes = staging.changes(world, role);
        world.put(CAST, role, new Seat(seat.player(), false, seat.away()));
        world.remove(PageModel.SCENES, seat.player());
        if (!seat.entered() || changes.stage.isOver()) {
            return;
        }
        boolean standsIn = story.person(role).agent().isPresent();
        for (String item : story.items().keySet()) {
            if (changes.stage.holds(role, item) && standsIn) {
                world.put(Stage.ITEMS, item, new Stage.Spot(Stage.Hold.LENT, role));
            } else if (changes.stage.holds(role, item)) {
                changes.drop(role, item);
            }
        }
        if (!standsIn) {
            changes.listener.leaving(role);
            world.remove(Stage.PEOPLE, role);
        }
        Director.cue(world);
    }

    private PageModel.Playbill playbill() {
        Phrasebook messages = story.messages();
        List<PageModel.Billing> roles = story.roles().stream()
                .map(role -> new PageModel.Billing(
                        role.id(),
                        messages.capitalize(role.name()),
                        role.text(),
                        role.agent().isPresent(),
                        messages.text("role.yours", "actor", role.noun()),
                        messages.text("role.release", "actor", role.noun())))
                .toList();
        List<String> counts = IntStream.rangeClosed(0, roles.size())
                .mapToObj(taken -> messages.text("role.count", "taken", taken, "roles", roles.size()))
                .toList();
        return new PageModel.Playbill(
                story.title(), story.intro(), roles, counts, Chat.MAX_LENGTH, PageModel.Wording.of(story));
    }
}
