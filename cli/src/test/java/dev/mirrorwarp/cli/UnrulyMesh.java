package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.client.Plan;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code serve} processes of {@link Unruly}. They find it in its jar alone, so it is loaded as a user's game is. */
final class UnrulyMesh {
    static final String TOKEN = "t".repeat(32);

    private record Ports(int play, int admin) {}

    private final Path folder;
    private final int heapMegabytes;
    private final String classPath;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, Ports> ports = new HashMap<>();
    private final Map<String, Process> mirrors = new HashMap<>();
    private final List<Process> started = new ArrayList<>();

    UnrulyMesh(Path folder, List<String> names, int heapMegabytes) throws Exception {
        this.folder = folder;
        this.heapMegabytes = heapMegabytes;
        Path testClasses = packGame();
        classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !Path.of(entry).equals(testClasses))
                .collect(Collectors.joining(File.pathSeparator));

        StringBuilder toml = new StringBuilder("""
                game.jar = 'unruly.jar'
                game.class = '%s'
                mesh.secret = 'a secret for tests, and nothing else'
                admin.token = '%s'
                """.formatted(Unruly.class.getName(), TOKEN));
        InetAddress loopback = InetAddress.getLoopbackAddress();
        // All are held until the last is chosen, so that no two are the same.
        List<AutoCloseable> held = new ArrayList<>();
        for (String name : names) {
            DatagramSocket link = new DatagramSocket(0, loopback);
            ServerSocket play = new ServerSocket(0, 1, loopback);
            ServerSocket admin = new ServerSocket(0, 1, loopback);
            held.addAll(List.of(link, play, admin));
            ports.put(name, new Ports(play.getLocalPort(), admin.getLocalPort()));
            toml.append("mirrors.%s = { address = 'localhost:%s', url = '%s' }\n"
                    .formatted(name, link.getLocalPort(), url(name)));
        }
        for (AutoCloseable socket : held) {
            socket.close();
        }
        Files.writeString(folder.resolve("mesh.toml"), toml);
    }

    /** Returns once these mirrors serve. */
    void serve(List<String> names) throws Exception {
        for (String name : names) {
            mirrors.put(name, start(name, name, "serve"));
        }
        for (String name : names) {
            GuildMesh.await(name + " serves", () -> {
                assertThat(process(name).isAlive()).as(log(name)).isTrue();
                try {
                    return metric(name, "serving") == 1;
                } catch (ConnectException notYet) {
                    return false;
                }
            });
        }
    }

    /** Runs another command beside a mirror, to its end. All that it printed is in {@code out}. */
    Run run(String name, String... arguments) throws Exception {
        return new Run(start(name, "command", arguments).waitFor(), log("command"), "");
    }

    Process process(String name) {
        return mirrors.get(name);
    }

    MirrorClient join(String name, String room) throws Exception {
        return MirrorClient.join(Plan.at(url(name)).room(room));
    }

    String admin(String name) {
        return "127.0.0.1:" + ports.get(name).admin;
    }

    double metric(String name, String metric) throws IOException, InterruptedException {
        String prefix = "mirrorwarp_" + metric + " ";
        return http.send(request(name, "/metrics").build(), HttpResponse.BodyHandlers.ofString())
                .body()
                .lines()
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(prefix.length())))
                .findAny()
                .orElseThrow();
    }

    /** Single quotes stand for double ones. */
    CompletableFuture<String> post(String name, String endpoint, String body) {
        HttpRequest request = request(name, "/v1/" + endpoint)
                .header("Authorization", "Bearer " + TOKEN)
                .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).thenApply(HttpResponse::body);
    }

    /** Since the mirror last started. */
    String log(String name) throws IOException {
        return Files.readString(folder.resolve(name + ".log"));
    }

    void killAll() throws InterruptedException {
        started.forEach(Process::destroyForcibly);
        for (Process process : started) {
            process.waitFor();
        }
    }

    private String url(String name) {
        return "http://127.0.0.1:" + ports.get(name).play;
    }

    private HttpRequest.Builder request(String name, String path) {
        return HttpRequest.newBuilder(URI.create("http://" + admin(name) + path));
    }

    private Process start(String name, String log, String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xmx" + heapMegabytes + "m",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                classPath,
                Main.class.getName()));
        words.addAll(List.of(arguments));
        words.addAll(List.of("--config", folder.resolve("mesh.toml").toString()));
        ProcessBuilder command = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(log + ".log").toFile());
        command.environment().put("MIRRORWARP_NAME", name);
        command.environment().put("MIRRORWARP_LISTEN", "127.0.0.1:" + ports.get(name).play);
        command.environment().put("MIRRORWARP_ADMIN_LISTEN", admin(name));
        Process process = command.start();
        started.add(process);
        return process;
    }

    /** Returns the folder that the classes came from. */
    private Path packGame() throws IOException, URISyntaxException {
        Path classes = Path.of(
                Unruly.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve("unruly.jar")))) {
            for (Class<?> type : Unruly.class.getNestMembers()) {
                String file = type.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new JarEntry(file));
                Files.copy(classes.resolve(file), jar);
            }
        }
        return classes;
    }
}
