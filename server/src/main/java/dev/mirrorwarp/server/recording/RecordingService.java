package dev.mirrorwarp.server.recording;

import dev.mirrorwarp.core.recording.FinalHistory;
import dev.mirrorwarp.core.recording.RecordingSettings;
import dev.mirrorwarp.core.recording.WorldRecorder;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** Writes recordings on a thread of its own, so that a slow disk costs them a gap and play nothing. Mirrors in one process may share it. */
public final class RecordingService implements AutoCloseable {
    /** Twenty seconds of one mirror's cuts. */
    private static final int MAX_WAITING_CUTS = 100;

    private static final long SWEEP_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long CLOSE_SECONDS = 10;

    private final BiConsumer<String, String> warnings;
    private final RecordingFolder folder;
    private final WorldRecorder recorder;
    private final ThreadPoolExecutor thread = new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), new DefaultThreadFactory("recorder", true));
    private long sweptNanos = System.nanoTime() - SWEEP_NANOS;

    /** {@code warnings} takes what has gone wrong, and the details. */
    public RecordingService(Path path, RecordingRetention retention, BiConsumer<String, String> warnings) {
        this.warnings = warnings;
        folder = new RecordingFolder(path, retention, InstantSource.system(), warnings);
        recorder = new WorldRecorder(folder, retention.fileBytes());
        thread.execute(folder::load);
    }

    /** For a mirror that is to feed it. */
    public RecordingSettings settings(RecordingScope scope) {
        return new RecordingSettings(scope, this::offer);
    }

    /** Writes what waits, and ends every file. */
    @Override
    public void close() {
        synchronized (this) {
            if (!thread.isShutdown()) {
                thread.execute(recorder::close);
                thread.shutdown();
            }
        }
        try {
            if (!thread.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS)) {
                warnings.accept("left recordings unfinished", "their disk is too slow");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void offer(FinalHistory history) {
        if (thread.isShutdown()) {
            history.close();
        } else if (thread.getQueue().size() >= MAX_WAITING_CUTS) {
            history.close();
            warnings.accept("left a gap in its recordings", "their disk is too slow");
        } else {
            thread.execute(() -> write(history));
        }
    }

    private void write(FinalHistory history) {
        if (System.nanoTime() - sweptNanos >= SWEEP_NANOS) {
            sweptNanos = System.nanoTime();
            folder.sweep();
        }
        recorder.take(history);
    }
}
