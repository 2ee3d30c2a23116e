package dev.mirrorwarp.server;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Table;

/** A game in which players add to one total. */
public final class Counting {
    public record Add(int amount) {}

    public record Note(String text) {}

    static final Table<Integer, Integer> TOTAL =
            Table.of("total", Integer.class, Integer.class).orElse(0);

    static final Game GAME = Game.builder("counting")
            .show(TOTAL, Audience.room())
            .effect(Note.class)
            .command(Add.class, (add, world) -> world.put(TOTAL, 0, world.get(TOTAL, 0) + add.amount()))
            .command(Note.class, (note, world) -> world.emit(Audience.room(), note))
            .build();

    public static final String SECRET = "a secret for tests, and nothing else";

    private Counting() {}

    public static MirrorServer.Builder server() {
        return MirrorServer.builder(GAME).inMemory().port(0);
    }
}
