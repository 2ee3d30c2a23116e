package dev.mirrorwarp.bench.room;

import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.players.LightSocket;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The room in {@code bench/colyseus}. */
final class ColyseusServer implements ServerUnderTest {
    private static final JsonMapper JSON = new JsonMapper();

    // From Colyseus's protocol.
    private static final byte JOIN_ROOM = 10;
    private static final byte ROOM_DATA_BYTES = 17;

    private static final byte MOVE = 0;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final ChildProcess server = node("server.js", RoomTrial.UPDATES_PER_SECOND);
    private final int port = Integer.parseInt(server.greeting());
    private final ChildProcess witness = node("witness.js", port);

    ColyseusServer() throws IOException {}

    /** Installs the locked packages, unless they are there. */
    static void install() throws InterruptedException {
        try {
            installUnlessThere();
        } catch (IOException e) {
            throw new IllegalStateException("Colyseus needs Node 20 or later, with npm: " + e.getMessage(), e);
        }
    }

    private static void installUnlessThere() throws IOException, InterruptedException {
        Path lock = folder().resolve("package-lock.json");
        Path installed = folder().resolve("node_modules/.package-lock.json");
        if (!Files.exists(installed)
                || Files.getLastModifiedTime(installed).compareTo(Files.getLastModifiedTime(lock)) < 0) {
            Process npm = new ProcessBuilder("npm", "ci", "--loglevel=error")
                    .directory(folder().toFile())
                    .redirectErrorStream(true)
                    .start();
            npm.getInputStream().transferTo(System.err);
            Trial.check(npm.waitFor() == 0, "npm could not install Colyseus");
        }
    }

    @Override
    public ChildProcess server() {
        return server;
    }

    @Override
    public Seat join() throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/matchmake/join/field"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString("{}"))
                .build();
        JsonNode seat = JSON.readTree(
                http.send(request, HttpResponse.BodyHandlers.ofString()).body());
        LightSocket socket = new LightSocket(
                port,
                "/" + seat.required("processId").asString() + "/"
                        + seat.required("roomId").asString() + "?sessionId="
                        + seat.required("sessionId").asString());
        Trial.check(socket.awaitFirst()[0] == JOIN_ROOM, "a player was turned away");
        socket.send(new byte[] {JOIN_ROOM});
        return new Seat(socket, position -> socket.send(moveTo(position)));
    }

    @Override
    public List<Position> witnessed() throws IOException {
        return List.of(JSON.readValue(witness.ask(), Position[].class));
    }

    @Override
    public void close() throws IOException, InterruptedException {
        witness.stop();
        server.stop();
    }

    private static byte[] moveTo(Position position) {
        return ByteBuffer.allocate(2 + 2 * Float.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(ROOM_DATA_BYTES)
                .put(MOVE)
                .putFloat(position.x())
                .putFloat(position.y())
                .array();
    }

    private static ChildProcess node(String script, int argument) throws IOException {
        ProcessBuilder command =
                new ProcessBuilder("node", script, String.valueOf(argument)).directory(folder().toFile());
        // Clear the environment, so that the caller's proxy, Redis address or debugging switch cannot affect the
        // server.
        command.environment().keySet().retainAll(Set.of("PATH", "HOME"));
        command.environment().put("NODE_ENV", "production");
        return new ChildProcess(command);
    }

    /** Beside the build folder that holds this class. */
    private static Path folder() {
        try {
            Path classes = Path.of(ColyseusServer.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return Stream.iterate(classes, Objects::nonNull, Path::getParent)
                    .map(ancestor -> ancestor.resolve("colyseus"))
                    .filter(Files::isDirectory)
                    .findFirst()
                    .orElseThrow();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
