package dev.mirrorwarp.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.FinalHandler;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.wire.client.Receipt.Fate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** A game that keeps every line in order, so that a lost, repeated or misplaced command shows. */
public final class Diary {
    record Write(String line) {}

    public record Written(String line) {}

    static final Table<Integer, String> LINES = Table.of("lines", Integer.class, String.class);

    private static final Table<Integer, Integer> COUNT =
            Table.of("count", Integer.class, Integer.class).orElse(0);

    private Diary() {}

    public static Game game(FinalHandler<Written> handler) {
        return Game.builder("diary")
                .show(LINES, Audience.room())
                .table(COUNT)
                .command(Write.class, (write, world) -> {
                    int count = world.get(COUNT, 0);
                    world.put(LINES, count, write.line());
                    world.put(COUNT, 0, count + 1);
                    world.emit(Audience.room(), new Written(write.line()));
                })
                .onFinal(Written.class, handler)
                .build();
    }

    public static MirrorServer.Builder server(Path data) {
        return server(data, (effect, id, room) -> {});
    }

    public static MirrorServer.Builder server(Path data, FinalHandler<Written> handler) {
        return MirrorServer.builder(game(handler)).dataDirectory(data).port(0);
    }

    public static MirrorClient join(MirrorServer server) throws Exception {
        return join(server, "");
    }

    public static MirrorClient join(MirrorServer server, String token) throws Exception {
        await(() -> server.engine().call(Mirror::isServing).join());
        return MirrorClient.join(
                dev.mirrorwarp.wire.client.Plan.at(server.pageUrl().toString())
                        .room("room")
                        .token(token));
    }

    /** Returns once all the lines are final. */
    public static void write(MirrorClient client, List<String> lines) {
        assertThat(lines.stream().map(line -> client.request(new Write(line))).toList())
                .allMatch(receipt -> receipt.join().fate() == Fate.FINAL);
    }

    public static List<String> finalLines(MirrorServer server) throws InterruptedException {
        await(() -> server.engine().call(Mirror::isServing).join());
        return server.engine()
                .call(mirror -> List.copyOf(
                        mirror.read("room", state -> state.scan(LINES)).values()))
                .join();
    }

    public static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(number -> "line " + number).toList();
    }

    public static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(10);
        }
    }

    static Path copy(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (String name : from.toFile().list()) {
            Files.write(to.resolve(name), Files.readAllBytes(from.resolve(name)));
        }
        return to;
    }
}
