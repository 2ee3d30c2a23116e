package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.core.room.timeline.RecordingScope;
import java.util.function.Consumer;

/** What a mirror records. {@code sink} is given each final cut in order, on the mirror's thread, and must close it. */
public record RecordingSettings(RecordingScope scope, Consumer<FinalHistory> sink) {
    public static final RecordingSettings OFF = new RecordingSettings(RecordingScope.NONE, FinalHistory::close);
}
