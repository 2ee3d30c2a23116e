package dev.mirrorwarp.cli.dev;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** Builds with the Maven on the path, and skips the tests. A project without a POM is taken to be built some other way. */
public final class Maven implements Build {
    private static final String PROGRAM = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";

    @Override
    public void run(Path folder) throws BuildException, InterruptedException {
        if (!Files.exists(folder.resolve("pom.xml"))) {
            return;
        }
        try {
            // The output goes to a file, because a read from a pipe cannot be interrupted.
            Path log = Files.createDirectories(folder.resolve("target")).resolve("mirrorwarp-build.log");
            Process maven = new ProcessBuilder(PROGRAM, "-B", "-q", "-Dmaven.test.skip=true", "package")
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                maven.getOutputStream().close();
                if (maven.waitFor() != 0) {
                    throw new BuildException(explain(new String(Files.readAllBytes(log), UTF_8)));
                }
            } finally {
                maven.destroy();
            }
        } catch (IOException e) {
            throw new BuildException("cannot run Maven, which must be on the path: " + e.getMessage());
        }
    }

    /** Extracts Maven's errors, without repeats or Maven's advice on how to run it. */
    static String explain(String output) {
        String errors = output.replaceAll("\u001B\\[[0-9;]*m", "")
                .lines()
                .takeWhile(line -> !line.contains("To see the full stack trace"))
                .map(line -> line.replaceFirst("^\\[ERROR] ?", "")
                        .replace("-> [Help 1]", "")
                        .stripTrailing())
                .filter(line -> !line.isEmpty())
                .distinct()
                .collect(Collectors.joining("\n"));
        return errors.contains("dev.mirrorwarp:mirrorwarp-") && errors.contains("Could not resolve")
                ? errors
                        + "\nMaven cannot find Mirrorwarp: run \"mvn install -DskipTests\" once in Mirrorwarp's source."
                : errors;
    }
}
