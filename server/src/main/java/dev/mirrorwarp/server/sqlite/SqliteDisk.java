package dev.mirrorwarp.server.sqlite;

import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.wire.Bytes;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A mirror's disk, in a data directory. A thread of its own commits all the batches that have queued up as one transaction,
 * so they share one wait for the medium. Any thread may use it.
 *
 * <p>Past 16 MiB of queued writes, {@link #write} waits. A medium that finishes nothing for a minute has failed.
 */
public final class SqliteDisk implements Disk, AutoCloseable {
    private static final long MAX_QUEUED_BYTES = 16 << 20;

    /** About what a write takes in memory, beside its key and value. */
    private static final int WRITE_BYTES = 96;

    private static final long LOW_BYTES = 2L << 30;
    private static final int PATIENCE_SECONDS = 60;

    private final Path directory;
    private final LockedDatabase locked;
    private final Runnable onProgress;
    private final Thread writer = new Thread(this::commitUntilClosed, "disk");

    /** The last batch that touched each space, which is all that a scan has to wait for. */
    private final Map<Space, Long> touched = new EnumMap<>(Space.class);

    private List<Write> queue = new ArrayList<>();
    private long queuedBytes;
    private long written;
    private boolean closed;
    private volatile long durable;
    private volatile boolean low;
    private volatile @Nullable Halt failure;

    private SqliteDisk(Path directory, long maxBytes, Runnable onProgress) {
        this.directory = directory;
        this.onProgress = onProgress;
        locked = new LockedDatabase(directory, maxBytes);
    }

    /**
     * Opens a data directory, or makes one, and holds its lock until it is closed.
     *
     * @param onProgress is called on the disk's thread when {@link #durable} has risen, or the disk has failed
     * @throws Halt if it is in use, damaged, of a newer format or out of reach
     */
    public static SqliteDisk open(Path directory, Runnable onProgress) {
        return open(directory, Long.MAX_VALUE, onProgress);
    }

    /** Opens one that is full when its database has reached a size. */
    public static SqliteDisk open(Path directory, long maxBytes, Runnable onProgress) {
        SqliteDisk disk = new SqliteDisk(directory, maxBytes, onProgress);
        disk.writer.setDaemon(true);
        disk.writer.start();
        return disk;
    }

    /** Whether opening it made the database. */
    public boolean isNew() {
        return locked.isNew;
    }

    /** Whether less than a tenth of its file system, and less than 2 GiB, was free at the last commit. */
    public boolean isLow() {
        return low;
    }

    /** Says whether closing it leaves the folder as it was found, if opening it made the database. */
    public void deleteOnCloseIfNew(boolean delete) {
        locked.deleteOnClose = delete && isNew();
    }

    /** 32 random bytes, which last as long as the directory does. */
    public byte[] secret() {
        return locked.secret.toArray();
    }

    @Override
    public synchronized void sync(Space space) {
        long needed = touched.getOrDefault(space, 0L);
        await(() -> durable >= needed);
    }

    @Override
    public List<Item> read(Space space, Bytes from, @Nullable Bytes before, int limit) {
        requireWorking();
        try {
            return locked.read(space, from, before, limit);
        } catch (Halt halt) {
            fail(halt);
            throw halt;
        }
    }

    @Override
    public synchronized long write(List<Write> batch) {
        await(() -> queuedBytes < MAX_QUEUED_BYTES);
        written++;
        for (Write write : batch) {
            if (write instanceof Put put) {
                note(put.space(), put.key().length() + put.value().length());
            } else if (write instanceof Delete delete) {
                note(delete.space(), delete.key().length());
            } else if (write instanceof Clear clear) {
                note(clear.space(), 0);
            }
        }
        queue.addAll(batch);
        notifyAll();
        return written;
    }

    @Override
    public long durable() {
        requireWorking();
        return durable;
    }

    @Override
    public synchronized void sync() {
        long needed = written;
        await(() -> durable >= needed);
    }

    /** Commits what is queued, unless the disk has failed, and unlocks the directory. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        try {
            writer.join(TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void note(Space space, int bytes) {
        touched.put(space, written);
        queuedBytes += WRITE_BYTES + bytes;
    }

    private void commitUntilClosed() {
        try (locked) {
            while (commitNext()) {
                onProgress.run();
            }
            fail(new Halt("the data directory " + directory + " has been closed"));
        } catch (Halt halt) {
            fail(halt);
        } catch (Throwable e) {
            fail(new Halt("cannot write to " + directory + ": " + e, e));
        }
    }

    private boolean commitNext() throws InterruptedException {
        List<Write> writes;
        long last;
        synchronized (this) {
            while (written == durable && !closed) {
                wait();
            }
            if (written == durable || failure != null) {
                return false;
            }
            writes = queue;
            last = written;
            queue = new ArrayList<>();
            queuedBytes = 0;
            notifyAll();
        }
        locked.commit(writes);
        File folder = directory.toFile();
        low = folder.getUsableSpace() < Math.min(LOW_BYTES, folder.getTotalSpace() / 10);
        synchronized (this) {
            durable = last;
            notifyAll();
        }
        return true;
    }

    /** Counts its waits, not the time, so that a process that was suspended does not blame its disk. */
    private synchronized void await(BooleanSupplier condition) {
        boolean interrupted = false;
        try {
            requireWorking();
            for (int waits = 0; !condition.getAsBoolean(); ) {
                long startNanos = System.nanoTime();
                try {
                    wait(1_000);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
                if (System.nanoTime() - startNanos >= 900_000_000 && ++waits == PATIENCE_SECONDS) {
                    fail(new Halt("the disk of " + directory + " has not finished a write in " + waits + " seconds"));
                }
                requireWorking();
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void requireWorking() {
        Halt halt = failure;
        if (halt != null) {
            throw halt;
        }
    }

    private void fail(Halt halt) {
        synchronized (this) {
            if (failure == null) {
                failure = halt;
            }
            notifyAll();
        }
        onProgress.run();
    }
}
