package dev.mirrorwarp.server.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.core.recording.RecordingException;
import dev.mirrorwarp.core.recording.WorldRecorder;
import dev.mirrorwarp.wire.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingFolderTest {
    private static final Bytes QUARTER = Bytes.copyOf(new byte[250 << 10]);
    private static final RecordingRetention RETENTION = new RecordingRetention(Duration.ofDays(7), 1 << 20);

    @TempDir
    Path parent;

    private Instant now = Instant.now();

    @Test
    void aRoomsNameCannotLeadOutOfTheFolderOrTakeAnothersFile() throws IOException {
        RecordingFolder folder = open();

        List.of("../../x", "../../x", "\u0000", "é".repeat(128), "y".repeat(300))
                .forEach(folder::create);

        assertThat(files())
                .hasSize(5)
                .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path())))
                .isEqualTo("rwx------");
    }

    @Test
    void whatWasWrittenLongestAgoMakesRoom() throws IOException {
        RecordingFolder folder = open();
        WorldRecorder.File first = folder.create("first");
        WorldRecorder.File second = folder.create("second");
        second.append(QUARTER);

        IntStream.range(0, 4).forEach(i -> first.append(QUARTER));

        assertThat(files()).singleElement().asString().endsWith("_first.mwrec");
        assertThatThrownBy(() -> second.append(QUARTER)).isInstanceOf(RecordingException.class);
    }

    @Test
    void oldFilesGoAfterARestartTooAndNobodyElsesDo() throws IOException {
        open().create("old").append(QUARTER);
        Path renamed = Files.copy(files().get(0), path().resolve("bug 12.mwrec"));
        now = now.plus(Duration.ofDays(6));
        RecordingFolder folder = open();
        folder.sweep();
        assertThat(files()).hasSize(2);

        now = now.plus(Duration.ofDays(2));
        folder.sweep();

        assertThat(files()).containsExactly(renamed);
    }

    private RecordingFolder open() {
        RecordingFolder folder = new RecordingFolder(path(), RETENTION, () -> now, (what, detail) -> {
            throw new AssertionError(what + ": " + detail);
        });
        folder.load();
        return folder;
    }

    private Path path() {
        return parent.resolve("recordings");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(path())) {
            return files.toList();
        }
    }
}
