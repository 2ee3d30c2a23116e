package dev.mirrorwarp.server.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.mirrorwarp.core.health.Halt;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A folder that one process at a time keeps a mirror in.
 *
 * <p>SQLite takes a damaged or missing log for one that a crash cut short, and an empty file for a new database. So the lock
 * file counts the commits, each after it is durable. The count may lag, but a database that is behind it has lost something.
 */
final class DataDirectory implements AutoCloseable {
    static final int FORMAT = 2;

    private static final String FORMAT_FILE = "format";
    private static final String LOCK_FILE = "lock";
    private static final String DATABASE_FILE = "world.db";

    /** What an interrupted first start leaves, what an operator may keep when emptying it, and what an empty volume or folder comes with. */
    private static final String NOT_FOREIGN = "lock|format\\.new|world\\.db.*|recordings|lost\\+found|\\..*";

    /** Closing any channel to a file drops the whole process's lock on it, so a second one must never be opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    final Path path;
    private final Path realPath;
    private final FileChannel lock;

    private final boolean existed;
    private boolean deleteOnClose;

    private DataDirectory(Path path, Path realPath, boolean existed) throws IOException {
        this.existed = existed;
        this.path = path;
        this.realPath = realPath;
        lock = FileChannel.open(createPrivate(LOCK_FILE), READ, WRITE);
    }

    /** Makes the folder if need be, and locks it. */
    static DataDirectory open(Path path) throws IOException {
        boolean existed = Files.isDirectory(path);
        if (!existed) {
            Files.createDirectories(path, PrivateFiles.permissions(path, "rwx------"));
        }
        requireFormat(path);
        Path realPath = path.toRealPath();
        if (!HELD.add(realPath)) {
            throw inUse(path);
        }
        DataDirectory directory = null;
        try {
            directory = new DataDirectory(path, realPath, existed);
            if (directory.lock.tryLock() == null) {
                throw inUse(path);
            }
            directory.keepOthersOut();
            return directory;
        } catch (IOException | Halt e) {
            if (directory != null) {
                directory.lock.close();
            }
            HELD.remove(realPath);
            throw e;
        }
    }

    /** The database of a folder that has one. It changes nothing, and takes no lock. */
    static Path existingDatabase(Path path) throws IOException {
        Path file = path.resolve(DATABASE_FILE);
        try {
            Files.size(file);
        } catch (NoSuchFileException e) {
            throw new Halt("there is no world in " + path, e);
        }
        requireFormat(path);
        return file;
    }

    /** Whether a mirror has ever been started here. */
    boolean wasUsed() throws IOException {
        return Files.exists(path.resolve(FORMAT_FILE)) || commits() > 0;
    }

    /** The database's file, which is made only in a folder that was never used. */
    Path database() throws IOException {
        Path file = path.resolve(DATABASE_FILE);
        if (wasUsed() && (!Files.exists(file) || Files.size(file) == 0)) {
            throw Halt.damaged(file + " is missing or empty");
        }
        return createPrivate(DATABASE_FILE);
    }

    /** Records that the database exists, and in which format. An older one is upgraded next, so older versions must not open it. */
    void markUsed() throws IOException {
        Path file = path.resolve(FORMAT_FILE);
        if (Files.exists(file) && Files.readString(file, ISO_8859_1).strip().equals(String.valueOf(FORMAT))) {
            return;
        }
        Path draft = Files.writeString(createPrivate(FORMAT_FILE + ".new"), FORMAT + "\n");
        force(draft);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        if (PrivateFiles.isPosix(path)) {
            force(path);
        }
    }

    /** How many commits the database has at least. A count that a power cut tore says nothing. */
    long commits() throws IOException {
        ByteBuffer count = ByteBuffer.allocate(2 * Long.BYTES);
        lock.read(count, 0);
        return count.getLong(0) == ~count.getLong(Long.BYTES) ? count.getLong(0) : 0;
    }

    void committed(long commits) throws IOException {
        lock.write(
                ByteBuffer.allocate(2 * Long.BYTES)
                        .putLong(commits)
                        .putLong(~commits)
                        .flip(),
                0);
    }

    /** Has closing it remove the mirror's files, and the folder too if opening it made that. */
    void deleteOnClose() {
        deleteOnClose = true;
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            if (deleteOnClose) {
                for (String name : List.of(FORMAT_FILE, DATABASE_FILE, LOCK_FILE)) {
                    Files.deleteIfExists(path.resolve(name));
                }
                if (!existed) {
                    Files.delete(path);
                }
            }
        } finally {
            HELD.remove(realPath);
        }
    }

    /** The message of a file system's exception is often just the path. */
    static String causeOf(IOException e) {
        if (e instanceof AccessDeniedException denied) {
            return "permission denied for " + denied.getFile();
        }
        return e instanceof FileAlreadyExistsException taken
                ? taken.getFile() + " is not a folder"
                : String.valueOf(e.getMessage());
    }

    private static void requireFormat(Path path) throws IOException {
        Path file = path.resolve(FORMAT_FILE);
        if (!Files.exists(file)) {
            try (Stream<Path> files = Files.list(path)) {
                if (!files.allMatch(each -> each.getFileName().toString().matches(NOT_FOREIGN))) {
                    throw new Halt(
                            path + " holds other files, and no format file: give the mirror a folder of its own");
                }
            }
            return;
        }
        String format =
                Files.size(file) > 100 ? "" : Files.readString(file, ISO_8859_1).strip();
        if (!format.matches("[1-9]\\d{0,8}")) {
            throw Halt.damaged(file + " holds no format number");
        }
        if (Integer.parseInt(format) > FORMAT) {
            throw new Halt("the data directory " + path + " has format " + format + ", and this Mirrorwarp reads up to "
                    + FORMAT + ": run the newer version that wrote it");
        }
    }

    private void keepOthersOut() throws IOException {
        if (PrivateFiles.isPosix(path)) {
            try {
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
            } catch (FileSystemException notOurs) {
                // The root of a mounted volume often belongs to someone else. The files in it are private too.
            }
        }
    }

    /** SQLite gives its log the permissions of the database. */
    private Path createPrivate(String name) throws IOException {
        Path file = path.resolve(name);
        try {
            return Files.createFile(file, PrivateFiles.permissions(path, "rw-------"));
        } catch (FileAlreadyExistsException e) {
            return file;
        }
    }

    private static void force(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, Files.isDirectory(path) ? READ : WRITE)) {
            channel.force(true);
        }
    }

    private static Halt inUse(Path path) {
        return new Halt("the data directory " + path + " is in use by another mirror");
    }
}
