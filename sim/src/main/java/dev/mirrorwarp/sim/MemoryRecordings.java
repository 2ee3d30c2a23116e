package dev.mirrorwarp.sim;

import dev.mirrorwarp.core.recording.RecordingSettings;
import dev.mirrorwarp.core.recording.WorldRecorder;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.wire.ByteWriter;
import java.util.ArrayList;
import java.util.List;

/** Recordings in memory, from one mirror or shared by several. */
public final class MemoryRecordings implements WorldRecorder.Files {
    private record Written(String room, ByteWriter bytes) {}

    private final List<Written> files = new ArrayList<>();
    private final WorldRecorder recorder;

    public MemoryRecordings(long maxFileBytes) {
        recorder = new WorldRecorder(this, maxFileBytes);
    }

    public RecordingSettings settings(RecordingScope scope) {
        return new RecordingSettings(scope, recorder::take);
    }

    /** Ends the files, as stopping a mirror does. Rooms that play on get new ones. */
    public void finish() {
        recorder.finishAll();
    }

    public void finish(String room) {
        recorder.finish(room);
    }

    /** Oldest first. */
    public List<byte[]> files() {
        return files.stream().map(file -> file.bytes.toArray()).toList();
    }

    public List<byte[]> filesOf(String room) {
        return files.stream()
                .filter(file -> file.room.equals(room))
                .map(file -> file.bytes.toArray())
                .toList();
    }

    @Override
    public WorldRecorder.File create(String room) {
        ByteWriter bytes = new ByteWriter();
        files.add(new Written(room, bytes));
        return bytes::raw;
    }

    @Override
    public void failed(String room, String why) {
        throw new AssertionError("room \"" + room + "\" was not recorded: " + why);
    }
}
