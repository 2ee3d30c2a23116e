package dev.mirrorwarp.bench.players;

import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.io.IOException;

/** A minimal player of a Mirrorwarp game that has one type of command. */
public final class LightPlayer {
    public static final String ROOM = "field";

    private final LightSocket socket;
    private int commandType;
    private long nextNumber;

    /** Asks for a seat. Many can wait for theirs at once. */
    public LightPlayer(int port) throws IOException {
        socket = new LightSocket(port, "/play");
        send(new ClientMessage.Join("", ROOM, ClientMessage.Mode.JOIN_OR_CREATE, 0, 0, null));
    }

    public void awaitSeat() {
        ServerMessage answer = ServerMessage.decode(Bytes.copyOf(socket.awaitFirst()));
        if (!(answer instanceof ServerMessage.Welcome welcome)) {
            throw new IllegalStateException("a player was turned away: " + answer);
        }
        commandType = welcome.schema().commands().get(0).number();
        nextNumber = welcome.nextNumber();
    }

    public void command(Bytes payload) {
        send(new ClientMessage.Command(nextNumber++, commandType, payload));
    }

    public LightSocket socket() {
        return socket;
    }

    private void send(ClientMessage message) {
        socket.send(message.encode().toArray());
    }
}
