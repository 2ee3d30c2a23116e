package dev.mirrorwarp.server.sqlite;

import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.wire.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A data directory as it was at one commit, for reading. It is one read transaction and takes no lock, so a mirror may go on
 * writing there. Every failure is a {@link Halt}.
 */
public final class ReadOnlyDisk implements Disk, AutoCloseable {
    private final Path directory;
    private final Database database;

    public ReadOnlyDisk(Path directory) {
        this.directory = directory;
        try {
            database = new Database(DataDirectory.existingDatabase(directory));
        } catch (IOException e) {
            throw new Halt("cannot read the data directory " + directory + ": " + DataDirectory.causeOf(e), e);
        } catch (SQLException e) {
            throw unreadable(e);
        }
        try {
            database.holdStill();
        } catch (SQLException e) {
            close();
            throw unreadable(e);
        }
    }

    @Override
    public List<Item> read(Space space, Bytes from, @Nullable Bytes before, int limit) {
        try {
            return database.read(space, from, before, limit);
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    @Override
    public long write(List<Write> batch) {
        throw new UnsupportedOperationException("a snapshot is for reading");
    }

    @Override
    public long durable() {
        return 0;
    }

    @Override
    public void sync() {}

    @Override
    public void close() {
        try {
            database.close();
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    private Halt unreadable(SQLException e) {
        return new Halt("cannot read the database in " + directory + ": " + e.getMessage(), e);
    }
}
