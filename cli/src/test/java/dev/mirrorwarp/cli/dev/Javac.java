package dev.mirrorwarp.cli.dev;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Builds a project against this build's classes, since Maven could find them only once they are installed. */
final class Javac implements Build {
    @Override
    public void run(Path folder) throws BuildException {
        String classes = folder.resolve("target/classes").toString();
        try (Stream<Path> files = Files.walk(folder.resolve("src"))) {
            Stream<String> sources = files.map(Path::toString).filter(name -> name.endsWith(".java"));
            run(
                    "javac",
                    Stream.concat(Stream.of("-proc:none", "-encoding", "UTF-8", "-d", classes), sources)
                            .toArray(String[]::new));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        run("jar", "-cf", folder.resolve("target/game.jar").toString(), "-C", classes, ".");
    }

    private static void run(String tool, String... arguments) throws BuildException {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        if (ToolProvider.findFirst(tool).orElseThrow().run(writer, writer, arguments) != 0) {
            throw new BuildException(output.toString());
        }
    }
}
