package dev.mirrorwarp.bench.physics;

import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.core.recording.Difference;
import dev.mirrorwarp.core.recording.Playback;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.core.recording.Verification;
import dev.mirrorwarp.football.Football;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Seeks to random moments of a recording, in a JVM that has done nothing else. The worst seek is as a rule the first. */
public final class SeekTrial implements Trial {
    private final RecordingFile file;
    private final Playback playback;
    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Double> millis = new ArrayList<>();
    private final double openMillis;

    /** Its argument is the file. */
    public SeekTrial(List<String> arguments) throws IOException {
        long start = System.nanoTime();
        file = new RecordingFile(Files.readAllBytes(Path.of(arguments.get(0))));
        playback = new Playback(file, Playback.rulesOf(Football.game()), new Playback.Listener() {
            @Override
            public void differs(Difference difference) {
                Trial.check(false, "the recording differs: " + difference.how());
            }
        });
        openMillis = (double) (System.nanoTime() - start) / 1e6;
        // Just before a keyframe is as far as a moment can be from the one before.
        seek(file.keyframeMicros((file.startMicros() + file.endMicros()) / 2) - 1);
    }

    @Override
    public Map<String, Double> round(Duration length) {
        for (long end = System.nanoTime() + length.toNanos(); System.nanoTime() < end; ) {
            seek(random.nextLong(file.startMicros(), file.endMicros()));
        }
        List<Double> sorted = millis.stream().sorted().toList();
        return Map.of(
                "open_ms",
                openMillis,
                "median_seek_ms",
                sorted.get(sorted.size() / 2),
                "worst_seek_ms",
                sorted.get(sorted.size() - 1));
    }

    @Override
    public void finish() {
        Trial.check(
                Verification.of(file, Playback.rulesOf(Football.game()))
                        .difference()
                        .isEmpty(),
                "the recording does not verify");
    }

    private void seek(long micros) {
        long start = System.nanoTime();
        playback.seek(Playback.startOf(micros));
        millis.add((double) (System.nanoTime() - start) / 1e6);
    }
}
