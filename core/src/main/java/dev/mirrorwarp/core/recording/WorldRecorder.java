package dev.mirrorwarp.core.recording;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.room.timeline.RoomCut;
import dev.mirrorwarp.core.rules.EventRandom;
import dev.mirrorwarp.core.store.FinalSnapshot;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;

/**
 * Turns a world's final cuts into recordings, one for each recorded room. A file never has a gap: where history is missing, it ends, and
 * another begins. Several mirrors may feed one recorder, which takes each cut from the first that has it. Not safe for two threads.
 */
public final class WorldRecorder implements AutoCloseable {
    /** Where recordings go. */
    public interface Files {
        /** May throw {@link RecordingException}. */
        File create(String room);

        /** A room is not recorded for a while. */
        void failed(String room, String why);
    }

    /** One recording's. */
    public interface File {
        /** May throw {@link RecordingException}. */
        void append(Bytes bytes);

        /** False once it has been deleted or moved. */
        default boolean exists() {
            return true;
        }
    }

    /** Past this, the recording that has been idle longest ends. */
    private static final int MAX_OPEN = 65_536;

    private static final int RETRY_CUTS = 50;

    private final Files files;
    private final long maxFileBytes;
    private final Deflater deflater = new Deflater();

    /** The least lately used first. */
    private final Map<String, RecordingWriter> open = new LinkedHashMap<>(16, 0.75f, true);

    private final Map<String, RecordingWriter> busy = new LinkedHashMap<>();
    private final Map<String, Long> retryCuts = new LinkedHashMap<>();
    private long world;
    private long lastCut;

    /** A file that has reached {@code maxFileBytes} ends at its next keyframe. */
    public WorldRecorder(Files files, long maxFileBytes) {
        this.files = files;
        this.maxFileBytes = maxFileBytes;
    }

    public void take(FinalHistory history) {
        try (history) {
            if (history.world() == world && history.cut() <= lastCut) {
                return;
            } else if (history.world() != world || history.cut() != lastCut + 1) {
                finishAll();
            }
            world = history.world();
            lastCut = history.cut();
            retryCuts.values().removeIf(cut -> cut <= lastCut);
            FinalSnapshot before = history.before();
            if (before != null) {
                Secret secret = before.rules().worldSecret();
                history.rooms().forEach(part -> attempt(part.summaries().room(), () -> record(part, before, secret)));
            }
        }
        for (Map.Entry<String, RecordingWriter> each : List.copyOf(busy.entrySet())) {
            attempt(each.getKey(), () -> {
                if (!each.getValue().advance(lastCut)) {
                    busy.remove(each.getKey());
                }
            });
        }
        while (open.size() > MAX_OPEN) {
            finish(open.keySet().iterator().next());
        }
    }

    /** Ends all recordings. Rooms that play on get new ones. */
    public void finishAll() {
        List.copyOf(open.keySet()).forEach(this::finish);
    }

    @Override
    public void close() {
        finishAll();
        deflater.end();
    }

    private void record(RoomCut part, FinalSnapshot before, Secret secret) {
        Cut.RoomChange change = part.summaries();
        String room = change.room();
        // The engine's timers go on for a while in a room that has closed.
        if (retryCuts.containsKey(room)
                || (!change.before().exists() && !change.after().exists() && !wasCreated(part))) {
            return;
        }
        if (!busy.containsKey(room)) {
            open.computeIfPresent(room, (name, idle) -> idle.file.exists() ? idle : null);
        }
        RecordingWriter writer = open.get(room);
        if (writer == null || writer.hash() != change.before().hash()) {
            writer = begin(room, before, keyframeOf(change, before));
        } else if (writer.wantsKeyframe(part.number())) {
            writer = renew(writer, change, before);
        }
        writer.add(RecordedCut.of(part, EventRandom.seedOf(secret, room, part.number()), before.rules()));
        busy.put(room, writer);
        if (!change.after().exists() || requireNonNull(part.history()).isLast()) {
            finish(room);
        }
    }

    private RecordingWriter begin(String room, FinalSnapshot before, ByteWriter keyframe) {
        finish(room);
        RecordingWriter writer =
                new RecordingWriter(RecordingHeader.of(before.rules(), room), files.create(room), deflater);
        writer.addKeyframe(before.cut(), keyframe);
        open.put(room, writer);
        return writer;
    }

    private RecordingWriter renew(RecordingWriter writer, Cut.RoomChange change, FinalSnapshot before) {
        ByteWriter keyframe;
        try {
            keyframe = keyframeOf(change, before);
        } catch (IllegalStateException | Halt stopped) {
            // Its mirror has stopped or left the mesh. If another goes on, so does the file.
            return writer;
        }
        if (writer.fileBytes() >= maxFileBytes) {
            return begin(change.room(), before, keyframe);
        }
        writer.addKeyframe(before.cut(), keyframe);
        return writer;
    }

    private static ByteWriter keyframeOf(Cut.RoomChange change, FinalSnapshot before) {
        return Keyframe.write(before, change.room(), change.before().hash(), RecordingWriter.MAX_PART_BYTES);
    }

    /** For a room that opened and closed within one cut. */
    private static boolean wasCreated(RoomCut part) {
        return requireNonNull(part.history()).runs().stream()
                .flatMap(run -> run.result().writes().stream())
                .anyMatch(row -> row.key().table() == Key.OCCUPANCY);
    }

    /** Ends a room's recording, if it has one. */
    public void finish(String room) {
        RecordingWriter writer = open.remove(room);
        busy.remove(room);
        if (writer != null && writer.file.exists()) {
            attempt(room, writer::finish);
        }
    }

    /** A snapshot throws the latter two once its mirror has left the mesh or stopped. */
    private void attempt(String room, Runnable work) {
        try {
            work.run();
        } catch (RecordingException | IllegalStateException | Halt e) {
            RecordingWriter writer = open.remove(room);
            busy.remove(room);
            // A file that has merely gone is no reason to wait.
            if (writer == null || writer.file.exists()) {
                retryCuts.put(room, lastCut + RETRY_CUTS);
            }
            files.failed(room, String.valueOf(e.getMessage()));
        }
    }
}
