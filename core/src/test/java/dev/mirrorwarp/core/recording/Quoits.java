package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;

/** The game of the recording that was kept of format 1. It must stay as it is. */
public final class Quoits {
    static final Table<PlayerId, Integer> SCORES =
            Table.of("scores", PlayerId.class, Integer.class).orElse(0);
    static final Table<PlayerId, Lean> LEANS = Table.of("leans", PlayerId.class, Lean.class);
    static final Table<Integer, Integer> PEG =
            Table.of("peg", Integer.class, Integer.class).orElse(0);

    public record Lean(int by) {}

    public record Toss(int strength) {}

    public record Gift(PlayerId player) {}

    record Land(PlayerId player) {}

    record Ringer(PlayerId player) {}

    private Quoits() {}

    public static Game game() {
        return Game.builder("quoits")
                .show(SCORES, Audience.room())
                .table(PEG)
                .effect(Ringer.class)
                .step(
                        10,
                        LEANS,
                        world -> world.scan(LEANS)
                                .values()
                                .forEach(lean -> world.put(PEG, 0, world.get(PEG, 0) + lean.by)))
                .command(Toss.class, Quoits::toss)
                .timer(Land.class, (land, world) -> score(land.player, world))
                .message(Gift.class, (gift, world) -> score(gift.player, world))
                .serverCommand(Gift.class, (gift, world) -> world.send("test", gift))
                .build();
    }

    static byte[] recording() {
        try (InputStream in = Quoits.class.getResourceAsStream("format-1.mwrec")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void toss(Toss toss, World world) {
        if (toss.strength < 1) {
            throw world.reject("too weak");
        }
        world.schedule(Duration.ofMillis(toss.strength), new Land(world.player()));
    }

    private static void score(PlayerId player, World world) {
        world.put(SCORES, player, world.get(SCORES, player) + 1 + world.random(100));
        world.emit(Audience.only(player), new Ringer(player));
    }
}
