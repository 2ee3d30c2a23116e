package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Commands.Move;
import java.time.Duration;
import java.util.stream.Stream;

/** Declares a story's tables and rules. */
public final class Performance {
    private static final int CAPACITY = 32;
    private static final Duration GRACE = Duration.ofMinutes(1);
    private static final Duration KEPT_EMPTY = Duration.ofHours(1);

    private final Story story;

    public Performance(Story story) {
        this.story = story;
    }

    public Game.Builder declare(Game.Builder game) {
        Moves moves = new Moves(story);
        Director director = new Director(story, moves);
        Casting casting = new Casting(story, director);
        Stream.of(
                        Stage.ITEMS,
                        Stage.VISITS,
                        Stage.FLAGS,
                        Stage.COUNTERS,
                        Stage.EVENTS,
                        RoleActions.OFFERS,
                        Agents.STOPS,
                        Moves.UNTOLD,
                        Narrator.TALLIES,
                        Narrator.CHRONICLE,
                        Chat.RESTED_MILLIS)
                .forEachOrdered(game::table);
        return game.index(Stage.BY_PLACE)
                .show(PageModel.PLAYBILL, Audience.room())
                .show(PageModel.CAST, Audience.room())
                .show(PageModel.SCENES, Audience.owner())
                .showNear(
                        Narrator.BY_HEARER,
                        (player, state) ->
                                Casting.roleOf(player, state).stream().toList())
                .show(PageModel.PARTS, Audience.owner())
                .show(PageModel.ENDING, Audience.room())
                .show(PageModel.BOOK, Audience.room())
                .finalOnly(PageModel.PARTS)
                .finalOnly(PageModel.ENDING)
                .finalOnly(PageModel.BOOK)
                .capacity(CAPACITY)
                .grace(GRACE)
                .closeWhenEmptyFor(KEPT_EMPTY)
                .onCreate(casting::announce)
                .onJoin(casting::rejoin)
                .onLeave(casting::leave)
                .command(Commands.Choose.class, (choice, home) -> isName(choice.role()), casting::choose)
                .command(Commands.Enter.class, casting::enter)
                .command(Act.class, (act, home) -> isName(act.what()) && isName(act.whom()), this::act)
                .command(Commands.Say.class, Chat::fits, this::say)
                .command(Move.class, moves::allows, moves::apply)
                .amend(Move.class, moves::sign)
                .guard(Move.class, PageModel.ENDING, (move, player) -> PageModel.ONLY)
                .timer(Director.Cue.class, director::look)
                .timer(Director.Due.class, director::play)
                .timer(Agents.Turn.class, this::turn);
    }

    /**
     * Refuses an oversized id, so that a client cannot pad its commands. The limit is generous, since folding can
     * lengthen a name.
     */
    private static boolean isName(String id) {
        return id.length() <= 1_500;
    }

    private void act(Act act, World world) {
        String role = actor(world);
        new RoleActions(new StageChanges(story, world, role), role).attempt(act);
        Director.cue(world);
    }

    private void say(Commands.Say say, World world) {
        String role = actor(world);
        Chat.say(say, role, new StageChanges(story, world, role));
    }

    private void turn(Agents.Turn turn, World world) {
        if (Agents.play(turn, new StageChanges(story, world, turn.person()))) {
            Director.cue(world);
        }
    }

    private static String actor(World world) {
        if (world.has(PageModel.ENDING, PageModel.ONLY)) {
            throw world.reject("The story is over.");
        }
        return Casting.roleOf(world.player(), world).orElseThrow(() -> world.reject("You are not on stage."));
    }
}
