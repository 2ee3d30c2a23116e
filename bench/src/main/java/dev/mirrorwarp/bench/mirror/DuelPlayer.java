package dev.mirrorwarp.bench.mirror;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.bench.duel.DuelGame;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.players.LightSocket;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;

/** A guest who plays {@link DuelGame} on a WebSocket, as fast as their home runs the commands. */
final class DuelPlayer implements AutoCloseable {
    /** Commands that the home has yet to run. This many from each player keep it busy, and fit in its queue. */
    private static final int WINDOW = 4;

    private static final Codec<DuelGame.Move> MOVE = Codec.of(DuelGame.Move.class);
    private static final Codec<DuelGame.Strike> STRIKE = Codec.of(DuelGame.Strike.class);
    private static final String MOVE_NOTE = "m".repeat(DuelGame.COMMAND_BYTES - 2 * Double.BYTES - 2);

    private final LightSocket socket;
    private final int moveType;
    private final int strikeType;

    /** What another player sends to strike this one. */
    private final Bytes strikeAtMe;

    private long sent;
    private long answered;
    private long refused;

    DuelPlayer(int port) throws IOException {
        socket = new LightSocket(port, "/play");
        send(new ClientMessage.Join("", "duel", ClientMessage.Mode.JOIN_OR_CREATE, 0, 0, null));
        ServerMessage answer = ServerMessage.decode(Bytes.copyOf(socket.awaitFirst()));
        if (!(answer instanceof ServerMessage.Welcome welcome)) {
            throw new IllegalStateException("a player was turned away: " + answer);
        }
        moveType = typeOf(DuelGame.Move.class, welcome);
        strikeType = typeOf(DuelGame.Strike.class, welcome);
        PlayerId id = welcome.player();
        strikeAtMe = STRIKE.encode(new DuelGame.Strike(
                id, "s".repeat(DuelGame.COMMAND_BYTES - (1 + id.name().length()) - 2)));
    }

    /** Sends one command, unless too many are waiting. */
    void act(List<DuelPlayer> rivals, SplittableRandom random) {
        if (sent - answered >= WINDOW) {
            return;
        }
        if (random.nextInt(10) == 0) {
            send(new ClientMessage.Command(++sent, strikeType, rivals.get(random.nextInt(rivals.size())).strikeAtMe));
        } else {
            DuelGame.Position to = new DuelGame.Position(random.nextDouble(1_000), random.nextDouble(1_000));
            send(new ClientMessage.Command(++sent, moveType, MOVE.encode(new DuelGame.Move(to, MOVE_NOTE))));
        }
    }

    void read() {
        socket.read(this::hear);
        Trial.check(socket.isOpen(), "a player was dropped");
    }

    /** Commands that were sent, and have not been refused. */
    long accepted() {
        return sent - refused;
    }

    @Override
    public void close() {
        socket.close();
    }

    private void hear(ByteBuffer message) {
        if (ServerMessage.decode(Bytes.copyOf(LightSocket.copyOf(message))) instanceof ServerMessage.Update update) {
            for (Op op : update.ops()) {
                if (op instanceof Op.Applied applied) {
                    answered = Math.max(answered, applied.number());
                } else if (op instanceof Op.Refused refusal) {
                    answered = Math.max(answered, refusal.last());
                    refused += refusal.last() - refusal.first() + 1;
                }
            }
        }
    }

    private void send(ClientMessage message) {
        socket.send(message.encode().toArray());
    }

    private static int typeOf(Class<?> command, ServerMessage.Welcome welcome) {
        return welcome.schema().commands().stream()
                .filter(type -> type.name().equals(command.getSimpleName()))
                .findFirst()
                .orElseThrow()
                .number();
    }
}
