package dev.mirrorwarp.server.recording;

import dev.mirrorwarp.core.recording.RecordingException;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.core.recording.WorldRecorder;
import dev.mirrorwarp.server.sqlite.PrivateFiles;
import dev.mirrorwarp.wire.Bytes;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** The recordings in one folder. It makes the folder when the first is written, and deletes only files with names like its own. */
final class RecordingFolder implements WorldRecorder.Files {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern OWN = Pattern.compile("\\d{8}-\\d{6}_.*" + Pattern.quote(RecordingFile.EXTENSION));
    private static final int MAX_NAME_LENGTH = 64;

    /** Recordings give way before they fill a disk that the world may be on too. */
    private static final long RESERVE_BYTES = 256 << 20;

    private record Kept(long bytes, Instant written) {}

    private final Path folder;
    private final RecordingRetention retention;
    private final InstantSource clock;
    private final BiConsumer<String, String> warnings;

    /** In the order of their last writes. */
    private final Map<Path, Kept> files = new LinkedHashMap<>();

    private long bytes;
    private long maxBytes;

    RecordingFolder(
            Path folder, RecordingRetention retention, InstantSource clock, BiConsumer<String, String> warnings) {
        this.folder = folder;
        this.retention = retention;
        this.clock = clock;
        this.warnings = warnings;
        maxBytes = retention.bytes();
    }

    /** Takes note of the files that earlier runs have left. */
    void load() {
        if (!Files.isDirectory(folder)) {
            return;
        }
        List<Map.Entry<Path, Kept>> found = new ArrayList<>();
        try (DirectoryStream<Path> own = Files.newDirectoryStream(
                folder, file -> OWN.matcher(file.getFileName().toString()).matches())) {
            for (Path file : own) {
                BasicFileAttributes seen = Files.readAttributes(file, BasicFileAttributes.class);
                found.add(Map.entry(
                        file, new Kept(seen.size(), seen.lastModifiedTime().toInstant())));
            }
        } catch (IOException e) {
            warnings.accept("cannot list its recordings", e.toString());
        }
        found.sort(Comparator.comparing(each -> each.getValue().written));
        found.forEach(each -> note(each.getKey(), each.getValue()));
    }

    /** Deletes what is too old, or too much for the disk. */
    void sweep() {
        File disk = folder.toFile();
        if (disk.isDirectory()) {
            long spare = disk.getUsableSpace() - Math.min(RESERVE_BYTES, disk.getTotalSpace() / 10);
            maxBytes = Math.min(retention.bytes(), bytes + spare);
        }
        trim();
    }

    @Override
    public WorldRecorder.File create(String room) {
        // A room's name may be a player's choice.
        String plain = room.replaceAll("[^A-Za-z0-9-]+", "_");
        String stem =
                TIME.format(clock.instant()) + "_" + plain.substring(0, Math.min(plain.length(), MAX_NAME_LENGTH));
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder, PrivateFiles.permissions(folder, "rwx------"));
            }
            Path file = folder.resolve(stem + RecordingFile.EXTENSION);
            Path created = Files.exists(file)
                    ? Files.createTempFile(folder, stem + "_", RecordingFile.EXTENSION)
                    : Files.createFile(file, PrivateFiles.permissions(folder, "rw-------"));
            note(created, new Kept(0, clock.instant()));
            return new OwnFile(created);
        } catch (IOException e) {
            throw new RecordingException("cannot write in " + folder + ": " + e, e);
        }
    }

    @Override
    public void failed(String room, String why) {
        warnings.accept("stopped recording a room for now", "\"" + room + "\": " + why);
    }

    private void append(Path file, Bytes more) {
        Kept kept = files.get(file);
        if (kept == null) {
            throw new RecordingException("its file has been deleted, as too old or to make room");
        }
        note(file, new Kept(kept.bytes + more.length(), clock.instant()));
        try {
            Files.write(file, more.toArray(), StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new RecordingException("cannot write " + file + ": " + e, e);
        }
        trim();
    }

    private void note(Path file, Kept kept) {
        Kept old = files.remove(file);
        files.put(file, kept);
        bytes += onDisk(kept) - (old == null ? 0 : onDisk(old));
    }

    private void trim() {
        Instant oldest = clock.instant().minus(retention.age());
        for (Iterator<Map.Entry<Path, Kept>> each = files.entrySet().iterator(); each.hasNext(); ) {
            Map.Entry<Path, Kept> file = each.next();
            if (bytes <= maxBytes && file.getValue().written.isAfter(oldest)) {
                return;
            }
            each.remove();
            bytes -= onDisk(file.getValue());
            try {
                Files.deleteIfExists(file.getKey());
            } catch (IOException e) {
                warnings.accept("cannot delete a recording", e.toString());
            }
        }
    }

    /** In whole blocks, or countless small files would take far more than they count for. */
    private static long onDisk(Kept file) {
        return (file.bytes / 4_096 + 1) * 4_096;
    }

    private final class OwnFile implements WorldRecorder.File {
        private final Path path;

        OwnFile(Path path) {
            this.path = path;
        }

        @Override
        public void append(Bytes more) {
            RecordingFolder.this.append(path, more);
        }

        @Override
        public boolean exists() {
            return files.containsKey(path) && Files.exists(path);
        }
    }
}
