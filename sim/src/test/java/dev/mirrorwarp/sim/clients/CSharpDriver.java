package dev.mirrorwarp.sim.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;

/** Builds the program that runs the C# client for the scenarios, as {@link ExternalClient} describes. */
final class CSharpDriver {
    /** Tests run in several JVMs, and each builds its own. */
    private static final Path PROGRAM =
            Path.of("target/csharp/" + ProcessHandle.current().pid() + "/ScenarioDriver.exe");

    private static final List<String> COMPILE = List.of(
            "mcs",
            "-langversion:7",
            "-warnaserror+",
            "-warn:4",
            "-out:" + PROGRAM,
            "-recurse:../csharp/Runtime/*.cs",
            "../csharp/Tests~/ScenarioDriver.cs",
            "../csharp/Tests~/Hex.cs",
            "../csharp/Tests~/Parlour.cs");

    private static boolean isBuilt;

    private CSharpDriver() {}

    /** The first call compiles it. Without Mono the test is skipped, unless {@code -Dtools.required} is set. */
    static synchronized String[] command() {
        if (!isBuilt) {
            try {
                compile();
            } catch (IOException e) {
                Assumptions.assumeTrue(System.getProperty("tools.required") != null, "mcs is not installed");
                throw new UncheckedIOException(e);
            }
            isBuilt = true;
        }
        return new String[] {"mono", PROGRAM.toString()};
    }

    private static void compile() throws IOException {
        Files.createDirectories(PROGRAM.getParent());
        Process compiler = new ProcessBuilder(COMPILE).redirectErrorStream(true).start();
        String output = new String(compiler.getInputStream().readAllBytes(), UTF_8);
        assertThat(compiler.onExit().join().exitValue()).as("%s", output).isZero();
    }
}
