package dev.mirrorwarp.server.sqlite;

import static dev.mirrorwarp.core.store.Disk.Space.CUTS;
import static dev.mirrorwarp.core.store.Disk.Space.ROWS_A;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.MemoryDisk;
import dev.mirrorwarp.wire.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class SqliteDiskTest {
    private static final List<Disk.Space> SPACES = List.of(Disk.Space.values());

    @TempDir
    Path folder;

    @Test
    void behavesAsTheMemoryDiskDoesAcrossRestarts() {
        Random random = new Random(1);
        Disk model = new MemoryDisk();
        Path odd = folder.resolve("a b?mode=ro#%41");
        for (int life = 0; life < 3; life++) {
            try (SqliteDisk disk = open(odd)) {
                assertThat(disk.isNew()).isEqualTo(life == 0);
                for (int step = 0; step < 100; step++) {
                    Disk.Space space = SPACES.get(random.nextInt(SPACES.size()));
                    Bytes after = bytes(random, random.nextInt(2));
                    assertThat(disk.scan(space, after, 20)).isEqualTo(model.scan(space, after, 20));
                    List<Disk.Write> batch = Stream.generate(() -> anyWrite(random))
                            .limit(random.nextInt(20))
                            .toList();
                    model.write(batch);
                    assertThat(disk.write(batch)).isEqualTo(step + 1);
                }
            }
        }
        assertThat(odd.resolve("world.db")).isNotEmptyFile();
    }

    @Test
    void saysWhenABatchIsDurable() throws InterruptedException {
        Semaphore progress = new Semaphore(0);
        try (SqliteDisk disk = SqliteDisk.open(folder, progress::release)) {
            long batch = disk.write(rows(1, 10));

            progress.acquire();
            assertThat(disk.durable()).isEqualTo(batch);
        }
    }

    @Test
    void directoryIsLockedUntilClosed() {
        byte[] secret;
        try (SqliteDisk first = open(folder)) {
            secret = first.secret();
            assertThatThrownBy(() -> open(folder.resolve(".")))
                    .isInstanceOf(Halt.class)
                    .hasMessageEndingWith("in use by another mirror");
            first.write(rows(1, 1));
            first.sync();
        }
        try (SqliteDisk second = open(folder)) {
            assertThat(second.secret()).isEqualTo(secret);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void directoryIsPrivate() throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        try (SqliteDisk disk = open(folder);
                Stream<Path> files = Files.walk(folder)) {
            assertThat(disk.isNew()).isTrue();
            assertThat(files)
                    .hasSizeGreaterThan(4)
                    .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .endsWith("------"));
        }
    }

    @Test
    void newerFormatIsRefused() throws IOException {
        open(folder).close();
        assertThat(folder.resolve("format")).hasContent("2");
        Files.writeString(folder.resolve("format"), "3\r\n");

        assertThatThrownBy(() -> open(folder))
                .isInstanceOf(Halt.class)
                .hasMessageContaining("has format 3, and this Mirrorwarp reads up to 2");
    }

    @Test
    void somebodyElsesFolderOrFileIsLeftAlone() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");

        assertThatThrownBy(() -> open(folder)).hasMessageContaining("holds other files");
        assertThatThrownBy(() -> open(notes)).hasMessageEndingWith("notes.txt is not a folder");
        assertThat(folder.toFile().list()).containsExactly("notes.txt");
    }

    @ParameterizedTest
    @CsvSource({
        "world.db, -1",
        "world.db, 0",
        "world.db, 1",
        "world.db, 8192",
        "world.db-wal, -1",
        "world.db-wal, 0",
        "world.db-wal, 9000",
        "format, 0"
    })
    void lostOrTruncatedFileIsNeverTakenForAnOlderOrANewWorld(String name, int length) throws IOException {
        Path crashed = crashed();
        Path file = crashed.resolve(name);
        if (length < 0) {
            Files.delete(file);
        } else {
            Files.write(file, Arrays.copyOf(Files.readAllBytes(file), length));
        }

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> open(crashed)).isInstanceOf(Halt.class).hasMessageContaining("is damaged");
        }
    }

    @Test
    void logSurvivesACrashButNotAFlippedByte() throws IOException {
        Path crashed = crashed();
        Path flipped = copy(crashed, "flipped");
        byte[] log = Files.readAllBytes(flipped.resolve("world.db-wal"));
        log[log.length / 2] ^= 1;
        Files.write(flipped.resolve("world.db-wal"), log);

        try (SqliteDisk disk = open(crashed)) {
            assertThat(disk.scan(ROWS_A, Bytes.EMPTY, 1_000)).hasSize(210);
        }
        assertThatThrownBy(() -> open(flipped)).hasMessageContaining("has lost the latest writes");
    }

    @Test
    void fullDiskFailsEveryMethodAndKeepsWhatWasDurable() {
        try (SqliteDisk disk = SqliteDisk.open(folder, 100_000, () -> {})) {
            disk.write(rows(1, 10));
            disk.sync();
            disk.write(rows(2, 1_000));

            assertThatThrownBy(disk::sync).isInstanceOf(Halt.class).hasMessageContaining("is full");
            assertThatThrownBy(disk::durable).hasMessageContaining("is full");
            assertThatThrownBy(() -> disk.write(List.of())).hasMessageContaining("is full");
            assertThatThrownBy(() -> disk.scan(CUTS, Bytes.EMPTY, 1)).hasMessageContaining("is full");
        }
        try (SqliteDisk disk = open(folder)) {
            assertThat(disk.scan(ROWS_A, Bytes.EMPTY, 1_000)).hasSize(10);
        }
    }

    @Test
    void spaceThatWasClearedIsUsedAgain() {
        try (SqliteDisk disk = SqliteDisk.open(folder, 500_000, () -> {})) {
            for (int round = 0; round < 20; round++) {
                disk.write(List.of(new Disk.Clear(ROWS_A)));
                disk.write(rows(round, 1_000));
            }
            assertThat(disk.scan(ROWS_A, Bytes.EMPTY, 2_000)).hasSize(1_000);
        }
    }

    /** The files as a crash leaves them: 200 rows in the database, and 10 more in its log. */
    private Path crashed() throws IOException {
        Path live = folder.resolve("live");
        try (SqliteDisk disk = open(live)) {
            disk.write(rows(0, 200));
        }
        try (SqliteDisk disk = open(live)) {
            for (int i = 1; i <= 10; i++) {
                disk.write(rows(i, 1));
                disk.sync();
            }
            return copy(live, "crashed");
        }
    }

    private Path copy(Path from, String name) throws IOException {
        Path to = Files.createDirectory(folder.resolve(name));
        for (String file : from.toFile().list()) {
            Files.copy(from.resolve(file), to.resolve(file));
        }
        return to;
    }

    private static SqliteDisk open(Path directory) {
        return SqliteDisk.open(directory, () -> {});
    }

    private static List<Disk.Write> rows(long seed, int count) {
        Random random = new Random(seed);
        return Stream.<Disk.Write>generate(() -> new Disk.Put(ROWS_A, bytes(random, 8), bytes(random, 200)))
                .limit(count)
                .toList();
    }

    private static Disk.Write anyWrite(Random random) {
        Disk.Space space = SPACES.get(random.nextInt(SPACES.size()));
        Bytes key = bytes(random, 1 + random.nextInt(2));
        int kind = random.nextInt(100);
        if (kind == 0) {
            return new Disk.Clear(space);
        }
        return kind < 40 ? new Disk.Delete(space, key) : new Disk.Put(space, key, bytes(random, random.nextInt(3)));
    }

    private static Bytes bytes(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return Bytes.copyOf(bytes);
    }
}
