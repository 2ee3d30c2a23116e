package dev.mirrorwarp.bench.colyseus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.players.LightSocket;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A minimal player who has joined a room of a Colyseus server on loopback. */
public record ColyseusPlayer(String roomId, LightSocket socket) {
    private static final JsonMapper JSON = new JsonMapper();

    // From Colyseus's protocol.
    private static final byte JOIN_ROOM = 10;

    public static ColyseusPlayer inNewRoom(int port, int bufferBytes) throws IOException {
        return join(port, "create/game", bufferBytes);
    }

    public static ColyseusPlayer inRoom(int port, String roomId, int bufferBytes) throws IOException {
        return join(port, "joinById/" + roomId, bufferBytes);
    }

    private static ColyseusPlayer join(int port, String request, int bufferBytes) throws IOException {
        JsonNode seat = reserveSeat(URI.create("http://127.0.0.1:" + port + "/matchmake/" + request));
        String roomId = seat.required("roomId").asString();
        LightSocket socket = new LightSocket(
                port,
                "/" + seat.required("processId").asString() + "/" + roomId + "?sessionId="
                        + seat.required("sessionId").asString(),
                bufferBytes);
        Trial.check(socket.awaitFirst()[0] == JOIN_ROOM, "a player was turned away");
        socket.send(new byte[] {JOIN_ROOM});
        return new ColyseusPlayer(roomId, socket);
    }

    private static JsonNode reserveSeat(URI matchmaker) throws IOException {
        HttpURLConnection http = (HttpURLConnection) matchmaker.toURL().openConnection(Proxy.NO_PROXY);
        http.setRequestProperty("Content-Type", "application/json");
        http.setDoOutput(true);
        http.getOutputStream().write("{}".getBytes(UTF_8));
        try (InputStream answer = http.getInputStream()) {
            return JSON.readTree(answer.readAllBytes());
        }
    }
}
