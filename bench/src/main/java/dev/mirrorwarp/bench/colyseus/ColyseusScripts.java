package dev.mirrorwarp.bench.colyseus;

import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Spread;
import dev.mirrorwarp.bench.harness.Trial;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Installs and starts the scripts in {@code bench/colyseus}. */
public final class ColyseusScripts {
    private static final Path FOLDER = findFolder();
    private static final NodeRuntime NODE = new NodeRuntime(FOLDER.resolveSibling("target/node"));

    private static boolean isInstalled;

    private ColyseusScripts() {}

    /** Gets Node and the locked packages, unless they are there. */
    public static void install() throws IOException, InterruptedException {
        if (isInstalled) {
            return;
        }
        NODE.prepare();
        Path lock = FOLDER.resolve("package-lock.json");
        Path installed = FOLDER.resolve("node_modules/.package-lock.json");
        if (!Files.exists(installed)
                || Files.getLastModifiedTime(installed).compareTo(Files.getLastModifiedTime(lock)) < 0) {
            installPackages();
        }
        isInstalled = true;
    }

    /** Puts Node's version beside the figures, since it may be older than Colyseus asks for. */
    public static void reportNodeVersion(Harness harness) throws IOException {
        int version = NODE.version();
        harness.report("colyseus_node_version", new Spread(version, version, version));
    }

    public static ChildProcess start(String script, Object... arguments) throws IOException {
        ProcessBuilder command = new ProcessBuilder(NODE.executable().toString(), script).directory(FOLDER.toFile());
        Stream.of(arguments).map(String::valueOf).forEach(command.command()::add);
        // Clear the environment, so that the caller's proxy, Redis address or debugging switch cannot affect the
        // server.
        command.environment().clear();
        command.environment().put("NODE_ENV", "production");
        return new ChildProcess(command);
    }

    private static void installPackages() throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(NODE.npm().toString(), "ci", "--loglevel=error")
                .directory(FOLDER.toFile())
                .redirectErrorStream(true);
        // npm is a script, which looks for Node on the PATH.
        command.environment()
                .merge(
                        "PATH",
                        String.valueOf(NODE.executable().getParent()),
                        (path, node) -> node + File.pathSeparator + path);
        Process npm = command.start();
        npm.getInputStream().transferTo(System.err);
        Trial.check(npm.waitFor() == 0, "npm could not install Colyseus");
    }

    /** Beside the build folder that holds this class, or else under the working folder. */
    private static Path findFolder() {
        try {
            Path classes = Path.of(ColyseusScripts.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return Stream.iterate(classes, Objects::nonNull, Path::getParent)
                    .map(ancestor -> ancestor.resolve("colyseus"))
                    .filter(Files::isDirectory)
                    .findFirst()
                    .orElse(Path.of("bench/colyseus").toAbsolutePath());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
