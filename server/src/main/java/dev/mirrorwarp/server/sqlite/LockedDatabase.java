package dev.mirrorwarp.server.sqlite;

import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.wire.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteErrorCode;

/** A locked directory and its checked database. One thread may commit while others scan. Every failure is a {@link Halt}. */
final class LockedDatabase implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LockedDatabase.class);

    final Bytes secret;
    final boolean isNew;

    private final Path path;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final DataDirectory directory;
    private final Database writer;
    private final Database reader;
    private long commits;
    volatile boolean deleteOnClose;

    LockedDatabase(Path path, long maxBytes) {
        this.path = path;
        try {
            directory = keep(DataDirectory.open(path));
            Path file = directory.database();
            writer = keep(new Database(file));
            isNew = writer.isEmpty();
            if (isNew && directory.wasUsed()) {
                throw Halt.damaged(file + " has no tables");
            }
            writer.prepareToWrite(maxBytes);
            if (isNew) {
                writer.create();
            } else if (!writer.isSound()) {
                throw Halt.damaged(file + " fails SQLite's integrity check");
            }
            commits = writer.commits();
            if (commits < directory.commits()) {
                throw Halt.damaged(file + " or its log has lost the latest writes");
            }
            secret = writer.secret();
            directory.markUsed();
            writer.addIndexTable();
            reader = keep(new Database(file));
        } catch (IOException | SQLException | Halt e) {
            close();
            throw explain(e);
        }
    }

    void commit(List<Disk.Write> writes) {
        try {
            writer.commit(writes, ++commits);
            directory.committed(commits);
        } catch (IOException | SQLException e) {
            throw explain(e);
        }
    }

    synchronized List<Disk.Item> read(Disk.Space space, Bytes from, @Nullable Bytes before, int limit) {
        try {
            return reader.read(space, from, before, limit);
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    @Override
    public synchronized void close() {
        if (deleteOnClose) {
            directory.deleteOnClose();
        }
        while (!opened.isEmpty()) {
            try {
                opened.pop().close();
            } catch (Exception e) {
                LOG.debug("Could not close {}, whose commits are durable all the same", path, e);
            }
        }
    }

    private <T extends AutoCloseable> T keep(T resource) {
        opened.push(resource);
        return resource;
    }

    private Halt explain(Throwable failure) {
        if (failure instanceof Halt halt) {
            return halt;
        }
        String cause =
                failure instanceof IOException e ? DataDirectory.causeOf(e) : String.valueOf(failure.getMessage());
        if (failure instanceof SQLException e) {
            switch (SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xff)) {
                case SQLITE_FULL -> {
                    return new Halt("the disk of " + path + " is full: make room, and start the mirror again", e);
                }
                // The statements are fixed, so a plain error means that the tables are not as they were made.
                case SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR, SQLITE_CONSTRAINT -> {
                    return Halt.damaged("SQLite cannot read the database in " + path);
                }
                default ->
                    cause += e.getCause() == null ? "" : ": " + e.getCause().getMessage();
            }
        }
        return new Halt("cannot use the data directory " + path + ": " + cause.replaceAll("\\s+", " "), failure);
    }
}
