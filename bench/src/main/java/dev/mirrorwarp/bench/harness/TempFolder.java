package dev.mirrorwarp.bench.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary folder. */
public final class TempFolder implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("mirrorwarp-bench");

    public TempFolder() throws IOException {}

    public Path resolve(String name) {
        return folder.resolve(name);
    }

    @Override
    public void close() {
        delete();
    }

    synchronized void delete() {
        try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
