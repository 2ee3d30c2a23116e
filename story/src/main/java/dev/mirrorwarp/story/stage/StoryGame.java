package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.story.script.Phrasebook;
import dev.mirrorwarp.story.script.Source;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.StoryFile;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Commands.Move;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Declares the game's tables and rules. Each room is one performance, and holds a copy of the story that it began with. So the
 * file can be edited, and a performance still finishes as it began.
 */
public final class StoryGame {
    static final Table<String, Source> SOURCE = Table.of("source", String.class, Source.class);

    private static final int CAPACITY = 32;
    private static final Duration GRACE = Duration.ofMinutes(1);
    private static final Duration KEPT_EMPTY = Duration.ofHours(1);

    /** By their digests: the present story's rules, and those of earlier ones that were still being played at the start. */
    private final Map<String, Performance> editions = new ConcurrentHashMap<>();

    private StoryGame() {}

    /** New performances play this story. */
    public static Game of(Story story) {
        StoryGame game = new StoryGame();
        game.editions.put(story.digest(), new Performance(Staging.narrated(story)));
        Game.Builder builder = Game.builder("story")
                .version(2)
                // Mirrors that would start different performances, or word them differently, refuse each other.
                .revision(story.digest() + ", " + Phrasebook.DATA_VERSION)
                .onCreate(world -> world.put(SOURCE, PageModel.ONLY, story.source()));
        declareTables(builder);
        game.declareRules(builder);
        FirstVersion.declareMigrations(builder, story);
        return builder.build();
    }

    private static void declareTables(Game.Builder game) {
        Stream.of(
                        SOURCE,
                        Stage.ITEMS,
                        Stage.VISITS,
                        Stage.FLAGS,
                        Stage.COUNTERS,
                        Stage.EVENTS,
                        RoleActions.OFFERS,
                        Agents.STOPS,
                        Moves.UNTOLD,
                        LineWriter.TALLIES,
                        LineWriter.CHRONICLE,
                        Chat.RESTED_MILLIS)
                .forEachOrdered(game::table);
        game.index(Stage.BY_PLACE)
                .show(PageModel.PLAYBILL, Audience.room())
                .show(PageModel.HOST, Audience.room())
                .show(PageModel.BEGUN, Audience.room())
                .show(PageModel.CAST, Audience.room())
                .show(PageModel.SCENES, Audience.owner())
                .showNear(
                        LineWriter.BY_HEARER,
                        (player, state) ->
                                Casting.roleOf(player, state).stream().toList())
                .show(PageModel.PARTS, Audience.owner())
                .show(PageModel.ENDING, Audience.room())
                .show(
                        PageModel.BOOK,
                        (number, passage) ->
                                passage.reader().map(Audience::only).orElse(Audience.room()))
                .finalOnly(PageModel.PARTS)
                .finalOnly(PageModel.ENDING)
                .finalOnly(PageModel.BOOK);
    }

    private void declareRules(Game.Builder game) {
        game.capacity(CAPACITY)
                .grace(GRACE)
                .closeWhenEmptyFor(KEPT_EMPTY)
                .onJoin(world -> in(world).casting.join(world))
                .onLeave(world -> in(world).casting.leave(world))
                .command(Commands.Open.class, (open, world) -> in(world).casting.open(world))
                .command(
                        Commands.Choose.class,
                        (choice, home) -> isName(choice.role()),
                        (choice, world) -> in(world).casting.choose(choice, world))
                .command(
                        Commands.Enter.class,
                        (enter, world) -> in(world).casting.enter(enter, world))
                .command(
                        Commands.Release.class,
                        (release, home) -> isName(release.role()),
                        (release, world) -> in(world).casting.release(release, world))
                .command(
                        Act.class,
                        (act, home) -> isName(act.what()) && isName(act.whom()),
                        (act, world) -> in(world).act(act, world))
                .command(
                        Commands.Say.class,
                        Chat::fits,
                        (say, world) -> in(world).say(say, world))
                .command(Move.class, (move, home) -> in(home).moves.allows(move, home), Moves::apply)
                .amend(
                        Move.class,
                        (move, home) -> in(home).moves
                                .complete(
                                        move.action(),
                                        Casting.roleOf(home.player(), home).orElseThrow()))
                .guard(Move.class, PageModel.ENDING, (move, player) -> PageModel.ONLY)
                .timer(Director.Cue.class, (cue, world) -> in(world).fire(cue, world))
                .timer(Director.Due.class, (due, world) -> in(world).fire(due, world))
                .timer(Agents.Turn.class, (turn, world) -> in(world).fire(turn, world));
    }

    /** The rules of a room's story. They depend on its source alone, so keeping them changes no outcome. */
    private Performance in(State room) {
        Source source = room.get(SOURCE, PageModel.ONLY);
        return editions.computeIfAbsent(
                source.digest(), digest -> new Performance(Staging.narrated(StoryFile.read(source))));
    }

    /**
     * Refuses an oversized id, so that a client cannot pad its commands. The limit is generous, since folding can
     * lengthen a name.
     */
    private static boolean isName(String id) {
        return id.length() <= 1_500;
    }
}
