package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.core.players.Command;
import dev.mirrorwarp.lab.input.Row;
import java.util.List;

/** The game that plays a trace's rows. The engine learns what a row touches from what this rule does. */
final class TraceGame {
    static final String ROOM = "";
    static final Table<String, Long> VALUES =
            Table.of("values", String.class, Long.class).orElse(0L);

    record Play(int row, List<String> reads, List<String> writes, List<String> sets) {}

    record Result(int row, long value) {}

    private TraceGame() {}

    /** {@code burden} is called in every run of the rule, to stand for a heavier one. */
    static Game create(Runnable burden) {
        return Game.builder("trace")
                .table(VALUES)
                .effect(Result.class)
                .command(Play.class, (play, world) -> {
                    burden.run();
                    play(play, world);
                })
                .build();
    }

    /** A row's number serves as its command number, since it rises with each of a player's rows. */
    static Command commandOf(Row row) {
        Play play = new Play(row.number(), row.reads(), row.writes(), row.sets());
        return new Command(ROOM, new PlayerId(row.player()), row.number(), play);
    }

    private static void play(Play play, World world) {
        long hash = play.row;
        for (List<String> keys : List.of(play.reads, play.writes)) {
            for (String key : keys) {
                hash = (hash * 1_000_003 + world.get(VALUES, key)) % 1_000_000_007;
            }
        }
        for (List<String> keys : List.of(play.writes, play.sets)) {
            for (String key : keys) {
                world.put(VALUES, key, hash);
            }
        }
        if (!play.reads.isEmpty() || !play.writes.isEmpty()) {
            world.emit(Audience.room(), new Result(play.row, hash));
        }
    }
}
