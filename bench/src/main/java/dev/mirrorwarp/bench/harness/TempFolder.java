package dev.mirrorwarp.bench.harness;

import dev.mirrorwarp.cli.local.TempDataFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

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

    /** Any thread may call it, such as a shutdown hook. */
    public synchronized void delete() {
        if (Files.exists(folder)) {
            TempDataFolders.delete(folder);
        }
    }
}
