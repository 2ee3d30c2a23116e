package dev.mirrorwarp.sim.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.recording.Difference;
import dev.mirrorwarp.core.recording.HistoryText;
import dev.mirrorwarp.core.recording.Playback;
import dev.mirrorwarp.core.recording.PlayedEvent;
import dev.mirrorwarp.core.recording.Provenance;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.core.recording.Verification;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.StateReader;
import dev.mirrorwarp.sim.kit.TestMesh;
import dev.mirrorwarp.sim.kit.TestPlayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One match is recorded, through loss and a crash, and then run again under many rules. */
class PlaybackTest {
    private static final PlayerId ADA = new PlayerId("ada");
    private static final PlayerId BO = new PlayerId("bo");
    private static final int AIMS_IN_A_BURST = 30;

    private static Path path;
    private static RecordingFile file;
    private static State end;
    private static Duration beforeTheBullseye;

    private final Darts darts = new Darts();

    @BeforeAll
    static void play(@TempDir Path folder) throws IOException {
        TestMesh mesh = TestMesh.recording(new Darts().game(), 3, 1);
        TestPlayer ada = mesh.join("ada", 0);
        TestPlayer bo = mesh.join("bo", 2);
        mesh.loss(0.2);
        IntStream.range(0, AIMS_IN_A_BURST).forEach(ring -> bo.send(new Darts.Aim(ring % 20)));
        bo.send(new Darts.Throw());
        mesh.settle();
        bo.setInput(new Darts.Push(1));
        mesh.crash(0);
        mesh.order("bar", new Darts.Tip(BO, 3));
        mesh.run(Duration.ofSeconds(12));
        mesh.restart(0);
        mesh.heal();
        ada.send(new Darts.Aim(25));
        // So often that one is on its way at every keyframe.
        for (int i = 0; i < 600; i++) {
            bo.setInput(new Darts.Push(1 + (i + 1) % 2));
            mesh.run(Duration.ofMillis(20));
        }
        Duration bullseye = mesh.time();
        ada.send(new Darts.Throw());
        bo.setInput(new Darts.Push(0));
        mesh.settle();
        mesh.run(Duration.ofSeconds(1));
        path = folder.resolve("darts.mwrec");
        mesh.saveRecording(TestMesh.ROOM, path);
        file = new RecordingFile(Files.readAllBytes(path));
        end = mesh.state();
        beforeTheBullseye = bullseye.minusNanos(1_000 * file.startMicros());
    }

    @Test
    void itHoldsEveryEventOnceAndEndsInTheFinalState() {
        GameRules rules = Playback.rulesOf(darts.game());
        Playback playback = new Playback(file, rules, new Playback.Listener() {});
        List<Class<?>> types = new ArrayList<>();
        for (PlayedEvent event = playback.next(Stamp.LAST); event != null; event = playback.next(Stamp.LAST)) {
            types.add(new HistoryText(rules).typeOf(event));
        }

        assertThat(Collections.frequency(types, Darts.Aim.class)).isEqualTo(AIMS_IN_A_BURST + 1);
        State played = new StateReader(rules, playback.room());
        assertThat(played.scan(Darts.SCORES)).isEqualTo(Map.of(ADA, 50, BO, 12));
        assertThat(played.scan(Darts.LUCK)).hasSize(2).isEqualTo(end.scan(Darts.LUCK));
        assertThat(verify(darts.game())).isEqualTo(new Verification(types.size(), true, Optional.empty()));
        assertThat(file.isComplete()).isTrue();
    }

    @Test
    void aSeekGivesWhatPlayingUpToThereDoes() {
        GameRules rules = Playback.rulesOf(darts.game());
        Playback seeking = new Playback(file, rules, new Playback.Listener() {});
        Random random = new Random(1);
        assertThat(file.keyframeMicros(file.endMicros())).isGreaterThan(file.startMicros());

        for (int i = 0; i < 30; i++) {
            long micros = random.nextLong(file.startMicros(), file.endMicros());
            Stamp place = Playback.startOf(i % 3 == 0 ? file.keyframeMicros(micros) : micros);
            Playback playing = new Playback(file, rules, new Playback.Listener() {});
            while (playing.next(place) != null) {}
            seeking.seek(place);

            assertThat(seeking.room().rows())
                    .containsExactlyInAnyOrderElementsOf(playing.room().rows());
        }
    }

    @Test
    void aChangedRuleIsNamedWithWhatItDoesNow() {
        darts.bullseye = 60;

        assertThat(verify(darts.game()).difference().orElseThrow())
                .contains("the rule for Throw, from ada", "it leaves scores[ada] as 60, where the recording has 50");
    }

    @Test
    void soAreANewRejectionAndALostEffect() {
        darts.highestRing = 20;
        assertThat(verify(darts.game()).difference().orElseThrow())
                .contains("from ada", "rejected (off the board), where the recording has applied");

        darts.announces = false;
        assertThat(verify(darts.game()).difference().orElseThrow())
                .contains("from bo", "it emits no effect, where the recording has Hit[points=9]");
    }

    @Test
    void theVeryStepThatDiffersFirstIsNamed() {
        GameRules rules = Playback.rulesOf(darts.game());
        Playback playback = new Playback(file, rules, new Playback.Listener() {});
        PlayedEvent event = playback.next(Stamp.LAST);
        while (new StateReader(rules, playback.room()).get(Darts.BOARD, 0) == 0) {
            event = playback.next(Stamp.LAST);
        }
        darts.drift = 2;

        assertThat(verify(darts.game()).difference().orElseThrow())
                .startsWith("At " + file.clockAt(event.stamp().micros()) + ", the step differs")
                .contains("board[0]");
    }

    @Test
    void writingWhatARowHasAlreadyIsNoDifference() {
        darts.rewritesTheAim = true;

        assertThat(verify(darts.game()).difference()).isEmpty();
    }

    @Test
    void changedRulesStillShowTheRecordedMatch() {
        darts.bullseye = 60;
        darts.highestRing = 5;
        darts.drift = 2;
        GameRules rules = Playback.rulesOf(darts.game());
        Playback playback = new Playback(file, rules, new Playback.Listener() {});

        while (playback.next(Stamp.LAST) != null) {}

        State played = new StateReader(rules, playback.room());
        for (Table<?, ?> table : List.of(Darts.SCORES, Darts.LUCK, Darts.BOARD)) {
            assertThat(played.scan(table)).isEqualTo(end.scan(table));
        }
    }

    @Test
    void aLaterVersionWithOtherTypesIsComparedByNames() {
        record Chalk(int x) {}
        Supplier<Game> later = () -> darts.builder()
                .version(2)
                .table(Table.of("chalk", Integer.class, Chalk.class))
                .timer(Chalk.class, (chalk, world) -> {})
                .command(Chalk.class, (chalk, world) -> {})
                .build();

        assertThat(verify(later.get()))
                .matches(result ->
                        !result.comparedHashes() && result.difference().isEmpty());
        darts.bullseye = 60;
        assertThat(verify(later.get()).difference().orElseThrow()).contains("scores[ada] as 60");
    }

    /** A cut has four steps, and the recording has the values of the last. */
    @ParameterizedTest
    @ValueSource(ints = {40, 41, 42, 43})
    void aRowThatOnlyTodaysStepWritesIsNamedAndNotShown(int markAt) {
        darts.markAt = markAt;
        for (Game game : List.of(darts.game(), darts.builder().version(2).build())) {
            GameRules rules = Playback.rulesOf(game);
            Playback playback = new Playback(file, rules, new Playback.Listener() {});
            playback.seek(Playback.startOf(file.keyframeMicros(file.startMicros() + 15_000_000) - 1));

            assertThat(verify(game).difference().orElseThrow()).contains("the step differs: it leaves board[666] as 1");
            assertThat(new StateReader(rules, playback.room()).scan(Darts.BOARD))
                    .containsOnlyKeys(0);
        }
    }

    @Test
    void aNewLockAndAMovedTimerAreNamedWithoutHashes() {
        darts.locks = true;
        assertThat(verify(darts.builder().version(2).build()).difference().orElseThrow())
                .contains("the rule for Throw", "$lock");

        darts.reloadMillis = 700;
        assertThat(verify(darts.builder().version(2).build()).difference().orElseThrow())
                .contains("it sets the timer Reload[player=bo] at");
    }

    @Test
    void anInputThatHasGainedAFieldIsConvertedAlsoWhereItWaitsInAKeyframe() {
        record Push(boolean hard, int by) {}
        Table<PlayerId, Push> pushes = Table.of("pushes", PlayerId.class, Push.class);
        Game later = darts.withoutStep()
                .version(2)
                .fieldDefault(Push.class, "hard", false)
                .step(20, pushes, world -> world.scan(pushes).values().forEach(push -> darts.push(push.by, world)))
                .build();
        List<Difference> found = new ArrayList<>();
        Playback playback = new Playback(file, Playback.rulesOf(later), new Playback.Listener() {
            @Override
            public void differs(Difference difference) {
                found.add(difference);
            }
        });

        for (long micros = file.endMicros(); micros > file.startMicros(); micros -= 3_000_000) {
            playback.seek(Playback.startOf(micros));
        }

        assertThat(found).isEmpty();
        assertThat(verify(later).difference()).isEmpty();
    }

    @Test
    void optionsThatHaveGainedAFieldAndARenamedCommandAreConverted(@TempDir Path folder) throws IOException {
        record Entry(int ring) {}
        record LaterEntry(boolean isGuest, int ring) {}
        record Point(int ring) {}
        TestMesh mesh = TestMesh.recording(
                Game.builder("pub")
                        .table(Darts.AIMS)
                        .onJoin(Entry.class, (entry, world) -> world.put(Darts.AIMS, world.player(), entry.ring))
                        .command(Darts.Aim.class, (aim, world) -> world.put(Darts.AIMS, world.player(), aim.ring()))
                        .build(),
                1,
                1);
        mesh.visit("ada", TestMesh.ROOM).options(new Entry(4)).join(0).send(new Darts.Aim(5));
        mesh.settle();
        mesh.saveRecording(TestMesh.ROOM, folder.resolve("pub"));
        RecordingFile pub = new RecordingFile(Files.readAllBytes(folder.resolve("pub")));
        Game.Builder later = Game.builder("pub")
                .version(2)
                .table(Darts.AIMS)
                .fieldDefault(LaterEntry.class, "isGuest", true)
                .onJoin(LaterEntry.class, (entry, world) -> world.put(Darts.AIMS, world.player(), entry.ring))
                .command(Point.class, (point, world) -> world.put(Darts.AIMS, world.player(), point.ring));

        assertThat(Verification.of(pub, Playback.rulesOf(later.build()))
                        .difference()
                        .orElseThrow())
                .contains("no longer has the command Aim");
        assertThat(Verification.of(
                                pub,
                                Playback.rulesOf(later.renamed("Aim", "Point").build()))
                        .difference())
                .isEmpty();
    }

    @Test
    void aRankReadsTheRowsAroundIt() {
        GameRules rules = Playback.rulesOf(darts.game());

        PlayedEvent reload = new Provenance(file, rules)
                .lastChange(rules.table(Darts.LUCK).key(ADA), Stamp.LAST)
                .orElseThrow();

        assertThat(reload.reads().stream()
                        .map(read -> new HistoryText(rules).key(read.row().key())))
                .contains("scores[ada]", "scores[bo]");
    }

    @Test
    void aRowLeadsBackThroughWhatItsWriterRead() {
        GameRules rules = Playback.rulesOf(darts.game());
        HistoryText text = new HistoryText(rules);
        Provenance provenance = new Provenance(file, rules);

        PlayedEvent thrown = provenance
                .lastChange(rules.table(Darts.SCORES).key(ADA), Stamp.LAST)
                .orElseThrow();
        PlayedEvent.Read aim = thrown.reads().get(0);
        PlayedEvent aimed =
                provenance.lastChange(aim.row().key(), thrown.stamp()).orElseThrow();

        assertThat(text.event(thrown)).isEqualTo("the rule for Throw, from ada");
        assertThat(text.key(aim.row().key()) + " " + text.value(aim.row()) + " " + aim.line())
                .matches("aims\\[ada] 25 Darts.java:\\d+");
        assertThat(text.record(aimed)).isEqualTo("Aim[ring=25]");
        assertThat(provenance.lastChange(aim.row().key(), aimed.stamp())).isEmpty();
        assertThat(provenance
                        .lastChange(rules.table(Darts.SCORES).key(BO), Stamp.LAST)
                        .map(text::event))
                .contains("the rule for Tip, from room bar");
    }

    @Test
    void aTestGoesOnFromAMomentWithTheMendedRule() {
        darts.bullseye = 60;
        TestMesh mesh = TestMesh.from(darts.game(), path, beforeTheBullseye);
        int board = mesh.state().get(Darts.BOARD, 0);
        assertThat(mesh.state().scan(Darts.SCORES)).isEqualTo(Map.of(BO, 12));

        mesh.join("ada", 1).send(new Darts.Throw());
        mesh.settle();

        assertThat(mesh.state().get(Darts.SCORES, ADA)).isEqualTo(60);
        assertThat(mesh.state().players()).containsExactly(ADA, BO);
        assertThat(mesh.state().get(Darts.BOARD, 0)).as("bo still pushes").isGreaterThan(board + 5);
    }

    @Test
    void aTestStartsAtEitherEndAndNotBeyond() {
        Duration length = Duration.ofNanos(1_000 * (file.endMicros() - file.startMicros()));

        assertThat(TestMesh.from(darts.game(), path, Duration.ZERO).state().players())
                .isEmpty();
        assertThat(TestMesh.from(darts.game(), path, length).state().scan(Darts.SCORES))
                .isEqualTo(end.scan(Darts.SCORES));
        assertThatThrownBy(() -> TestMesh.from(darts.game(), path, length.plusMillis(1)))
                .hasMessageContaining("has no such moment");
    }

    private static Verification verify(Game game) {
        return Verification.of(file, Playback.rulesOf(game));
    }
}
