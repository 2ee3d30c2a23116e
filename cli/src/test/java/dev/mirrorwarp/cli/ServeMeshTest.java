package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Receipt.Fate;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.jar.JarOutputStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Three {@code serve} processes that share a file. */
@Timeout(240)
public class ServeMeshTest {
    /** Keeps every number in the order of arrival. The processes find it on their class path. */
    public static final class Tally {
        public record Count(int number) {}

        static final Table<Integer, Integer> NUMBERS = Table.of("numbers", Integer.class, Integer.class);

        private Tally() {}

        public static Game game() {
            return Game.builder("tally")
                    .show(NUMBERS, Audience.room())
                    .command(
                            Count.class,
                            (count, world) ->
                                    world.put(NUMBERS, world.scan(NUMBERS).size(), count.number()))
                    .build();
        }
    }

    private static final List<String> NAMES = List.of("a", "b", "c");

    @TempDir
    Path folder;

    private final Map<String, Process> processes = new HashMap<>();
    private final Map<String, String> urls = new HashMap<>();
    private final List<Process> started = new ArrayList<>();

    @BeforeEach
    void configure() throws IOException {
        new JarOutputStream(Files.newOutputStream(folder.resolve("tally.jar"))).close();
        StringBuilder toml = new StringBuilder("game.jar = 'tally.jar'\ngame.class = '" + Tally.class.getName() + "'\n")
                .append("mesh.secret = 'a secret for tests, and nothing else'\n");
        for (String name : NAMES) {
            try (DatagramSocket udp = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                    ServerSocket tcp = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                urls.put(name, "http://127.0.0.1:" + tcp.getLocalPort());
                toml.append("mirrors.%s = { address = 'localhost:%s', url = '%s' }\n"
                        .formatted(name, udp.getLocalPort(), urls.get(name)));
            }
        }
        Files.writeString(folder.resolve("mesh.toml"), toml);
    }

    @AfterEach
    void killAll() throws InterruptedException {
        started.forEach(Process::destroyForcibly);
        for (Process process : started) {
            process.waitFor();
        }
    }

    @Test
    void killingAllLosesNothingFinalAndAnOperatorCanThenShrinkTheMesh() throws Exception {
        serveAll();
        AtomicInteger finals = new AtomicInteger();
        try (MirrorClient ann = join("a")) {
            for (int number = 0; finals.get() < 50; number++) {
                int sent = number + 1;
                ann.send(new Tally.Count(number), receipt -> {
                    if (receipt.fate() == Fate.FINAL) {
                        finals.accumulateAndGet(sent, Math::max);
                    }
                });
                Thread.sleep(20);
            }
            killAll();
        }

        serveAll();

        try (MirrorClient bob = join("c")) {
            List<Integer> kept = List.copyOf(new TreeMap<>(bob.scan(Tally.NUMBERS)).values());
            assertThat(kept)
                    .hasSizeGreaterThanOrEqualTo(finals.get())
                    .isEqualTo(IntStream.range(0, kept.size()).boxed().toList());
        }

        assertThat(run("b", "twin", "0", "serve").waitFor()).isNotZero();
        assertThat(logOf("twin")).hasLineCount(1).contains("is in use by another mirror");

        assertThat(run("a", "remove", "0", "remove", "c").waitFor()).isZero();
        assertThat(logOf("remove")).startsWith("Removed c.");
        assertThat(processes.get("c").waitFor()).isEqualTo(1);
        assertThat(logOf("c")).contains("c has been removed from the mesh").doesNotContain("\tat ");
        assertThat(run("a", "again", "0", "remove", "c").waitFor()).isEqualTo(1);
        assertThat(logOf("again")).hasLineCount(1).contains("no mirror named c");
    }

    @Test
    void removeSaysWhenNoMirrorIsRunning() {
        Run run = Run.of("remove", "c", "--config", folder.resolve("mesh.toml").toString());

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(1).contains("no mirror is running in");
    }

    private void serveAll() throws IOException, InterruptedException {
        for (String name : NAMES) {
            processes.put(name, run(name, name, urls.get(name).substring("http://".length()), "serve"));
        }
        for (String name : NAMES) {
            while (!logOf(name).contains(", of a, b, c")) {
                assertThat(processes.get(name).isAlive()).as(logOf(name)).isTrue();
                Thread.sleep(50);
            }
        }
    }

    private Process run(String name, String log, String listen, String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        words.addAll(List.of(arguments));
        words.addAll(List.of("--config", folder.resolve("mesh.toml").toString()));
        ProcessBuilder command = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(log + ".log").toFile());
        command.environment().putAll(Map.of("MIRRORWARP_NAME", name, "MIRRORWARP_LISTEN", listen));
        if (listen.equals("0")) {
            command.environment().put("MIRRORWARP_MESH_LISTEN", "0");
        }
        Process process = command.start();
        started.add(process);
        return process;
    }

    private MirrorClient join(String name) throws Exception {
        return MirrorClient.join(Plan.at(urls.get(name)).room("room"));
    }

    private String logOf(String name) throws IOException {
        return Files.readString(folder.resolve(name + ".log"));
    }
}
