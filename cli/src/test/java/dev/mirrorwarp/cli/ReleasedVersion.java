package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.opentest4j.TestAbortedException;

/** Builds the last release from this repository's history. */
final class ReleasedVersion {
    private static final String COMMIT = "a6b3a5a8788d27ca13faf010f2ea38ff20abf91f";

    /** Tests run in their module's folder. */
    private static final String REPOSITORY = "..";

    private ReleasedVersion() {}

    /** Returns its launcher. Without git or the commit, the test is skipped aloud or, with {@code -Dtools.required}, fails. */
    static Path buildIn(Path folder, String test) throws IOException, InterruptedException {
        Path sources = Files.createDirectories(folder.resolve("sources"));
        Path log = folder.resolve("build.log");
        try {
            if (run(log, "git", "-C", REPOSITORY, "cat-file", "-e", COMMIT + "^{commit}") != 0) {
                throw missing(test, "this checkout's history lacks commit " + COMMIT);
            }
        } catch (IOException e) {
            throw missing(test, "git is not installed");
        }
        String archive = folder.resolve("sources.tar").toString();
        Path launcher = sources.resolve("mirrorwarp");
        require(log, "git", "-C", REPOSITORY, "archive", "--output", archive, COMMIT);
        require(log, "tar", "-xf", archive, "-C", sources.toString());
        require(log, launcher.toString(), "--version");
        return launcher;
    }

    private static void require(Path log, String... words) throws IOException, InterruptedException {
        int status = run(log, words);
        assertThat(status).as(Files.readString(log)).isZero();
    }

    private static int run(Path log, String... words) throws IOException, InterruptedException {
        ProcessBuilder command =
                new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile());
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = command.start();
        try {
            return process.waitFor();
        } finally {
            // After a timeout. On SIGTERM the launcher stops its Maven too.
            process.destroy();
        }
    }

    private static RuntimeException missing(String test, String reason) {
        if (Boolean.getBoolean("tools.required")) {
            return new IllegalStateException(test + " cannot run: " + reason);
        }
        System.out.println("SKIPPED " + test + ": " + reason);
        return new TestAbortedException(reason);
    }
}
