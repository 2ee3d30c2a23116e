package dev.mirrorwarp.bench.colyseus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.bench.harness.Trial;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The Node that Colyseus runs on: the newer of the one on the PATH and one that was fetched from conda-forge. */
final class NodeRuntime {
    /** What Colyseus 0.18 asks for. */
    private static final int ADVISED_VERSION = 22;

    /** The oldest on which its scripts here have been seen to work. */
    private static final int OLDEST_VERSION = 20;

    private final Path fetched;

    /** @param fetched the folder for a Node from conda-forge */
    NodeRuntime(Path fetched) {
        this.fetched = fetched;
    }

    /** Fetches a Node with micromamba, if there is none as new as Colyseus asks for. Failing that, an older one serves. */
    void prepare() throws IOException, InterruptedException {
        if (version() < ADVISED_VERSION && onPath("micromamba").isPresent()) {
            fetch();
        }
        int version = version();
        Trial.check(
                version >= OLDEST_VERSION,
                "Colyseus needs Node " + ADVISED_VERSION + " or later: put it on the PATH, or install micromamba");
        if (version < ADVISED_VERSION) {
            System.err.printf(
                    "Colyseus asks for Node %d, which is not on the PATH and could not be fetched. It runs on Node %d, and may be slower for that.%n",
                    ADVISED_VERSION, version);
        }
    }

    /** The major version, or 0 if there is no Node. */
    int version() throws IOException {
        return versionOf(executable());
    }

    Path executable() throws IOException {
        Path own = fetched.resolve("bin/node");
        Path system = onPath("node").orElse(own);
        return versionOf(system) >= versionOf(own) ? system : own;
    }

    /** The npm that came with this Node, or else the one on the PATH. */
    Path npm() throws IOException {
        return Optional.of(executable().resolveSibling("npm"))
                .filter(Files::isExecutable)
                .or(() -> onPath("npm"))
                .orElseThrow(() -> new IllegalStateException("Colyseus needs npm, which is not on the PATH"));
    }

    private void fetch() throws IOException, InterruptedException {
        Process micromamba = new ProcessBuilder(
                        "micromamba",
                        "create",
                        "--yes",
                        "--quiet",
                        "--prefix=" + fetched,
                        "--override-channels",
                        "--channel=conda-forge",
                        "nodejs>=" + ADVISED_VERSION)
                .redirectErrorStream(true)
                .start();
        micromamba.getInputStream().transferTo(System.err);
        micromamba.waitFor();
    }

    private static int versionOf(Path node) throws IOException {
        if (!Files.isExecutable(node)) {
            return 0;
        }
        Process process = new ProcessBuilder(node.toString(), "--version").start();
        String version = new String(process.getInputStream().readAllBytes(), UTF_8);
        return version.startsWith("v") ? Integer.parseInt(version.substring(1, version.indexOf('.'))) : 0;
    }

    private static Optional<Path> onPath(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }
}
