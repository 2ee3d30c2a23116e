package dev.mirrorwarp.sim.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.node.ServerCommand;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.recording.HistoryText;
import dev.mirrorwarp.core.recording.Playback;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.core.recording.Verification;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.core.rules.Recordings;
import dev.mirrorwarp.sim.MemoryRecordings;
import dev.mirrorwarp.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each mirror writes its own copy of the rooms that are chosen. */
class MirrorsRecordTest {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final String ROOM = "pub";

    private final List<MemoryRecordings> copies =
            NAMES.stream().map(name -> new MemoryRecordings(Long.MAX_VALUE)).toList();
    private Game game;
    private Simulation mesh;
    private int orders;

    @Test
    void theOthersCopiesAreWholeWhenAMirrorIsLost() {
        start(new Darts().builder().recorded().build());
        tip(0);
        mesh.run(Duration.ofSeconds(2));
        mesh.mirror(0).crash();
        mesh.run(Duration.ofSeconds(4));
        tip(1);
        mesh.mirror(0).start();
        mesh.runUntilInSync(Duration.ofSeconds(30));
        // Long enough for the room to sleep.
        mesh.run(Duration.ofSeconds(15));
        tip(2);
        assertThat(new RecordingFile(copies.get(1).filesOf(ROOM).get(0)).isComplete())
                .isFalse();

        order(new Quarantine.Delete(), 1);

        assertThat(tipsIn(0)).containsExactly(1L, 1L);
        assertThat(tipsIn(1)).containsExactly(3L);
        assertThat(tipsIn(2)).containsExactly(3L);
    }

    @Test
    void anOperatorRecordsALiveRoomForAWhile() {
        start(new Darts().game());
        tip(0);
        order(new Recordings.SetRecorded(true), 1);
        tip(2);
        tip(0);
        order(new Recordings.SetRecorded(false), 2);
        tip(1);

        assertThat(copies).allSatisfy(copy -> assertThat(copy.files()).hasSize(1));
        assertThat(tipsIn(1)).containsExactly(2L);
    }

    private void start(Game played) {
        game = played;
        mesh = Simulation.of(game, NAMES)
                .settings(number -> Settings.DEFAULT.with(copies.get(number).settings(RecordingScope.CHOSEN)))
                .build();
        mesh.runUntilInSync(Duration.ofSeconds(30));
    }

    private void tip(int home) {
        order(new Darts.Tip(new PlayerId("ada"), 1), home);
    }

    private void order(Record command, int home) {
        ServerCommand order = new ServerCommand(ROOM, "order " + ++orders, command);
        mesh.mirror(home)
                .serve((core, now) -> assertThat(core.submit(order, now)).isEqualTo(Verdict.ACCEPTED));
        mesh.run(Duration.ofSeconds(2));
    }

    /** For each of a mirror's files, which must be complete and verify, how many tips it has. */
    private List<Long> tipsIn(int mirror) {
        GameRules rules = Playback.rulesOf(game);
        List<Long> counts = new ArrayList<>();
        for (byte[] bytes : copies.get(mirror).filesOf(ROOM)) {
            RecordingFile file = new RecordingFile(bytes);
            assertThat(file.isComplete()).isTrue();
            assertThat(Verification.of(file, rules).difference()).isEmpty();
            Playback playback = new Playback(file, rules, new Playback.Listener() {});
            counts.add(Stream.generate(() -> playback.next(Stamp.LAST))
                    .takeWhile(Objects::nonNull)
                    .filter(event -> event.header() != null && new HistoryText(rules).typeOf(event) == Darts.Tip.class)
                    .count());
        }
        return counts;
    }
}
