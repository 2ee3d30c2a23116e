package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.wire.client.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.jar.JarOutputStream;

/** Three embedded mirrors of {@link Guild}, each with a data directory of its own name. */
final class GuildMesh implements AutoCloseable {
    static final List<String> NAMES = List.of("a", "b", "c");

    /** It signed the stored guests' credentials. */
    private static final String SECRET = "a secret for tests, and nothing else";

    private final Path folder;
    private final Function<String, Game> gameOfMirror;
    private final Duration idleTimeout;
    private final Map<String, MirrorServer> servers = new TreeMap<>();
    private final List<Member> members;

    /** Binds all three, so that one that is never started still has an address of its own. */
    GuildMesh(Path folder, Duration idleTimeout, Function<String, Game> gameOfMirror) {
        this.folder = folder;
        this.idleTimeout = idleTimeout;
        this.gameOfMirror = gameOfMirror;
        NAMES.forEach(name -> servers.put(name, builder(name).port(0).bind()));
        members = servers.values().stream().map(MirrorServer::member).toList();
    }

    /** Returns once these mirrors serve. */
    void start(List<String> names) throws Exception {
        names.forEach(name -> server(name).start(members));
        for (String name : names) {
            await(name + " serves", () -> serves(name));
        }
    }

    /** Starts a stopped mirror on its old ports. */
    void startAgain(String name) throws Exception {
        Member member = members.get(NAMES.indexOf(name));
        servers.put(
                name,
                builder(name)
                        .port(member.url().getPort())
                        .meshListen(member.address())
                        .bind());
        start(List.of(name));
    }

    MirrorServer server(String name) {
        return servers.get(name);
    }

    Plan planAt(String name) {
        return Plan.at(server(name).pageUrl().toString());
    }

    Backend.Answer submit(String name, String room, String key, Record command) throws Exception {
        return server(name).backend().submit(room, key, command).get();
    }

    <T> T read(String name, String room, Function<State, T> reader) throws Exception {
        return server(name).backend().read(room, reader).get();
    }

    /** Kills the mirrors together, so that none outlives the others for long enough to react. */
    @Override
    public void close() {
        servers.values().parallelStream().forEach(MirrorServer::kill);
    }

    /** A file that lets {@code export} and {@code import} find a mirror's directory and its game. */
    static Path configure(Path folder, String name) throws IOException {
        // The command finds the game on its own class path, so the jar need only exist.
        new JarOutputStream(Files.newOutputStream(folder.resolve("guild.jar"))).close();
        return Files.writeString(
                folder.resolve(name + ".toml"),
                "name = '%s'\nstorage.directory = '%s'\ngame.jar = 'guild.jar'\ngame.class = '%s'\n"
                        .formatted(name, name, Guild.class.getName()));
    }

    static void copyDirectory(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (String name : from.toFile().list()) {
            Files.write(to.resolve(name), Files.readAllBytes(from.resolve(name)));
        }
    }

    /** The limit is there only to name what never happened. */
    static void await(String what, Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        while (!condition.call()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("the wait until " + what)
                    .isLessThan(Duration.ofMinutes(1));
            Thread.sleep(20);
        }
    }

    private boolean serves(String name) throws Exception {
        // Throws whatever has stopped the mirror.
        server(name).stopped().toCompletableFuture().getNow(null);
        try {
            return read(name, "any", state -> true);
        } catch (ExecutionException notActive) {
            return false;
        }
    }

    private MirrorServer.Builder builder(String name) {
        return MirrorServer.builder(gameOfMirror.apply(name))
                .name(name)
                .dataDirectory(folder.resolve(name))
                .meshSecret(SECRET)
                .idleTimeout(idleTimeout);
    }
}
