package dev.mirrorwarp.bench.physics;

import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Schedule;
import dev.mirrorwarp.bench.harness.Spread;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.harness.TempFolder;
import dev.mirrorwarp.bench.harness.TrialResults;
import dev.mirrorwarp.bench.harness.TrialSpec;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.lab.input.Latencies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** What recording a football match of eight costs: on disk, in the time of a seek, and in a mirror's processor time. */
public final class RecordingStudy implements Study {
    static final int PLAYERS = 8;

    private static final Duration MATCH = Duration.ofMinutes(10);

    @Override
    public void run(Harness harness) throws IOException, InterruptedException {
        try (TempFolder temp = new TempFolder()) {
            Path file = temp.resolve("match" + RecordingFile.EXTENSION);
            FootballMatch.record(
                    PhysicsStudy.layoutOf(Latencies.builtInFive(PhysicsStudy.REGIONS), PLAYERS, 0), 1, MATCH, file);
            double megabytes = (double) Files.size(file) / 1e6;
            harness.judge("recording_megabytes", new Spread(megabytes, megabytes, megabytes), Harness.Target.atMost(2));
            TrialResults seeks = harness.inTurn(
                            Schedule.ofSeconds(0, 3, 1, 3), TrialSpec.of("recording_seeks", SeekTrial.class, file))
                    .get(0);
            harness.judge("recording_worst_seek_ms", seeks.get("worst_seek_ms"), Harness.Target.atMost(300));
        }
        List<TrialResults> results = harness.inTurn(
                harness.isQuick() ? Schedule.ofSeconds(20, 10, 2, 1) : Schedule.ofSeconds(60, 10, 3, 2),
                TrialSpec.of("football_recorded", RecordedMeshTrial.class, true),
                TrialSpec.of("football_unrecorded", RecordedMeshTrial.class, false));
        harness.judge(
                "cpu_recorded_vs_not",
                results.get(0).get("mirror_cpu_percent").over(results.get(1).get("mirror_cpu_percent")),
                Harness.Target.atMost(1.1));
    }
}
