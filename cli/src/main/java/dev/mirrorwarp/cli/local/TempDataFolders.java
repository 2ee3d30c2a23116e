package dev.mirrorwarp.cli.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Temporary folders for the mirrors' disks. */
public final class TempDataFolders {
    private TempDataFolders() {}

    static Path create() {
        try {
            return Files.createTempDirectory("mirrorwarp-local");
        } catch (IOException e) {
            throw new IllegalStateException("cannot make a temporary folder for the mirrors: " + e, e);
        }
    }

    /** Deletes a folder and all that it holds. */
    public static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
