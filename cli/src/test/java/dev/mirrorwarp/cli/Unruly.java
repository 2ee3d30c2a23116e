package dev.mirrorwarp.cli;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Table;
import java.time.Duration;
import java.util.stream.Stream;

/** A game whose rules can run away, and whose world can be made large. */
public final class Unruly {
    record Count() {}

    record Spin() {}

    record SpinLater() {}

    /** Its check denies it while a thread of the player's home is in the endless loop. */
    record IsCalm() {}

    record Fill(int rows) {}

    static final int ROW_LENGTH = 10_000;

    static final Table<Integer, Integer> COUNT =
            Table.of("count", Integer.class, Integer.class).orElse(0);
    static final Table<Integer, String> PAGES = Table.of("pages", Integer.class, String.class);

    private Unruly() {}

    public static Game game() {
        return Game.builder("unruly")
                .show(COUNT, Audience.room())
                .show(PAGES, Audience.room())
                .command(Count.class, (count, world) -> world.put(COUNT, 0, world.get(COUNT, 0) + 1))
                .command(Spin.class, (spin, world) -> spin())
                .command(SpinLater.class, (later, world) -> world.schedule(Duration.ofMillis(1), later))
                .timer(SpinLater.class, (later, world) -> spin())
                .command(IsCalm.class, (calm, home) -> !isSpinning(), (calm, world) -> {})
                .serverCommand(Fill.class, (fill, world) -> {
                    for (int row = 0; row < fill.rows(); row++) {
                        world.put(PAGES, row, page(world.room()));
                    }
                })
                .build();
    }

    static String page(String room) {
        return room + ".".repeat(ROW_LENGTH - room.length());
    }

    private static void spin() {
        for (long odd = 1; odd != 0; ) {
            odd += 2;
        }
    }

    private static boolean isSpinning() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .anyMatch(frame -> frame.getClassName().equals(Unruly.class.getName())
                        && frame.getMethodName().equals("spin"));
    }
}
