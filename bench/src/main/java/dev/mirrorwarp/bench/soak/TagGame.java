package dev.mirrorwarp.bench.soak;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import java.time.Duration;

/** A game with overwrites, a contested row, a timer and effects. It keeps nothing of a player who has left. */
final class TagGame {
    record Move(float x, float y) {}

    record Tag() {}

    record Tagged(PlayerId by) {}

    record Tick() {}

    record Closed() {}

    private static final Table<PlayerId, Move> POSITION = Table.of("position", PlayerId.class, Move.class);
    private static final Table<String, Integer> TOTALS =
            Table.of("totals", String.class, Integer.class).orElse(0);

    private TagGame() {}

    static Game game(Runnable onRoomClosed) {
        return Game.builder("tag")
                .grace(Duration.ofSeconds(5))
                .closeWhenEmptyFor(Duration.ofSeconds(2))
                .show(POSITION, Audience.room())
                .show(TOTALS, Audience.room())
                .effect(Tagged.class)
                .effect(Closed.class)
                .onCreate(world -> world.repeat("tick", Duration.ofSeconds(1), new Tick()))
                .onJoin(world -> world.put(POSITION, world.player(), new Move(0, 0)))
                .onLeave(world -> world.remove(POSITION, world.player()))
                .onClose(world -> world.emit(Audience.nobody(), new Closed()))
                .onFinal(Closed.class, (closed, id, room) -> onRoomClosed.run())
                .timer(Tick.class, (tick, world) -> world.put(TOTALS, "seconds", world.get(TOTALS, "seconds") + 1))
                .command(Move.class, (move, world) -> world.put(POSITION, world.player(), move))
                .command(Tag.class, (tag, world) -> {
                    world.put(TOTALS, "tags", world.get(TOTALS, "tags") + 1);
                    world.emit(Audience.room(), new Tagged(world.player()));
                })
                .build();
    }
}
