package dev.mirrorwarp.bench.duel;

import dev.mirrorwarp.api.PlayerId;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The endless commands of one node's players, who act in turn. Player {@code n} is at home on node {@code n % nodes}, and in
 * room {@code n % rooms}.
 */
public final class CommandSequence {
    public static final int PLAYERS = 1_000;

    // Padding: the command's size, less its other fields and the two bytes of the note's length.
    private static final String MOVE_NOTE = "m".repeat(DuelGame.COMMAND_BYTES - 2 * Double.BYTES - 2);
    private static final String STRIKE_NOTE =
            "s".repeat(DuelGame.COMMAND_BYTES - (1 + idOf(0).name().length()) - 2);

    /** What a player does. */
    public record Act(PlayerId player, Record command) {}

    private final int node;
    private final int nodes;
    private final List<PlayerId> players;
    private final List<String> rooms;
    private final SplittableRandom random;
    private int next;

    public CommandSequence(int node, int nodes) {
        this(node, nodes, PLAYERS, 1);
    }

    public CommandSequence(int node, int nodes, int players, int rooms) {
        this.node = node;
        this.nodes = nodes;
        this.players =
                IntStream.range(0, players).mapToObj(CommandSequence::idOf).toList();
        this.rooms = IntStream.range(0, rooms).mapToObj(number -> "r" + number).toList();
        random = new SplittableRandom(node);
        next = node;
    }

    /** The room of the player who acts next. */
    public String room() {
        return rooms.get(next % rooms.size());
    }

    public Act next() {
        int player = next;
        next = player + nodes < players.size() ? player + nodes : node;
        Record command = random.nextInt(10) == 0
                ? new DuelGame.Strike(players.get(rivalOf(player)), STRIKE_NOTE)
                : new DuelGame.Move(
                        new DuelGame.Position(random.nextDouble(1_000), random.nextDouble(1_000)), MOVE_NOTE);
        return new Act(players.get(player), command);
    }

    private int rivalOf(int player) {
        return (player + rooms.size() * random.nextInt(1, players.size() / rooms.size())) % players.size();
    }

    /** Scattered, so that players who act in turn are not neighbours on the disk. */
    private static PlayerId idOf(int number) {
        return new PlayerId(HexFormat.of().toHexDigits(number * 0x9E3779B1));
    }
}
