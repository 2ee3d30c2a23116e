package dev.mirrorwarp.bench.duel;

import dev.mirrorwarp.api.PlayerId;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The endless commands of one node's players, who act in turn. Player {@code n} is at home on node {@code n % nodes}. */
public final class Script {
    public static final int PLAYERS = 1_000;

    // Less the other fields, and the two bytes of the note's length.
    private static final String MOVE_NOTE = "m".repeat(Duel.COMMAND_BYTES - 2 * Double.BYTES - 2);
    private static final String STRIKE_NOTE = "s".repeat(Duel.COMMAND_BYTES - (1 + name(0).length()) - 2);
    private static final List<PlayerId> IDS = IntStream.range(0, PLAYERS)
            .mapToObj(number -> new PlayerId(name(number)))
            .toList();

    /** What a player does. */
    public record Act(PlayerId player, Record command) {}

    private final int node;
    private final int nodes;
    private final SplittableRandom random;
    private int next;

    public Script(int node, int nodes) {
        this.node = node;
        this.nodes = nodes;
        random = new SplittableRandom(node);
        next = node;
    }

    public Act next() {
        int player = next;
        next = player + nodes < PLAYERS ? player + nodes : node;
        Record command = random.nextInt(10) == 0
                ? new Duel.Strike(IDS.get((player + random.nextInt(1, PLAYERS)) % PLAYERS), STRIKE_NOTE)
                : new Duel.Move(new Duel.Position(random.nextDouble(1_000), random.nextDouble(1_000)), MOVE_NOTE);
        return new Act(IDS.get(player), command);
    }

    private static String name(int number) {
        return String.format(Locale.ROOT, "p%07d", number);
    }
}
