package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Rule;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.lab.input.TraceRow;
import dev.mirrorwarp.wire.Codec;
import java.util.List;

/** The game that plays a trace's rows. The engine learns what a row touches from what this rule does. */
final class TraceGame {
    static final String ROOM = "";
    static final Table<String, Long> VALUES =
            Table.of("values", String.class, Long.class).orElse(0L);

    private static final Codec<Play> PLAY = Codec.of(Play.class);

    record Play(int row, List<String> reads, List<String> writes, List<String> sets) {}

    /** A type of its own, so that a recorded trace's events do not grow by a byte. */
    record Padded(Play play, String padding) {}

    record Result(int row, long value) {}

    private TraceGame() {}

    /** {@code burden} is called in every run of the rule, to stand for a heavier one. */
    static Game create(Runnable burden) {
        Rule<Play> rule = (play, world) -> {
            burden.run();
            play(play, world);
        };
        return Game.builder("trace")
                .table(VALUES)
                .effect(Result.class)
                .command(Play.class, rule)
                .command(Padded.class, (padded, world) -> rule.apply(padded.play, world))
                .build();
    }

    /** A row's number serves as its command number, since it rises with each of a player's rows. */
    static Command commandOf(TraceRow row) {
        Play play = new Play(row.number(), row.reads(), row.writes(), row.sets());
        return new Command(ROOM, new PlayerId(row.player()), row.number(), pad(play, row.paddedBytes()));
    }

    private static Record pad(Play play, int bytes) {
        // The padding's own length takes a byte, or two from 128 on.
        int room = bytes == 0 ? 0 : bytes - PLAY.encode(play).length();
        return room <= 0 ? play : new Padded(play, " ".repeat(room - (room > 128 ? 2 : 1)));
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
