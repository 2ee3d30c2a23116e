package dev.mirrorwarp.server.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.recording.Playback;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.StateReader;
import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.server.MirrorServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ServerRecordsTest {
    private static final Table<Integer, Integer> TOTAL =
            Table.of("total", Integer.class, Integer.class).orElse(0);

    record Add(int amount) {}

    private static final Game GAME = Game.builder("sums")
            .table(TOTAL)
            .serverCommand(Add.class, (add, world) -> world.put(TOTAL, 0, world.get(TOTAL, 0) + add.amount))
            .build();

    @TempDir
    Path data;

    @Test
    void anOperatorsChoiceOutlastsARestart() throws IOException {
        try (MirrorServer server = builder().start()) {
            Backend backend = server.backend();
            assertThat(backend.record("hall", "early", true).join().reason()).isEqualTo("there is no such room");
            backend.submit("hall", "1", new Add(1)).join();
            assertThat(data.resolve("recordings")).doesNotExist();
            backend.record("hall", "on", true).join();
            backend.submit("hall", "2", new Add(2)).join();
        }
        try (MirrorServer server = builder().start()) {
            server.backend().submit("hall", "4", new Add(4)).join();
        }

        assertThat(spansIn(data.resolve("recordings"))).containsExactlyInAnyOrder("1 to 3", "3 to 7");
    }

    @Test
    void aRoomWhoseFileHasGoneWhileItWasIdleLosesNothing() throws Exception {
        Path folder = data.resolve("recordings");
        try (MirrorServer server = builder().start()) {
            server.backend().submit("hall", "1", new Add(1)).join();
            server.backend().record("hall", "on", true).join();
            server.backend().submit("hall", "2", new Add(2)).join();
            for (int cuts = 0; cuts < 10; cuts++) {
                server.backend().submit("elsewhere", "wait " + cuts, new Add(0)).join();
            }
            Files.move(folder, data.resolve("moved"));

            server.backend().submit("hall", "4", new Add(4)).join();
        }

        assertThat(spansIn(folder)).containsExactly("3 to 7");
    }

    @Test
    void aFolderThatCannotBeWrittenStopsNoPlay() throws IOException {
        Path blocked = Files.createFile(data.resolve(".blocked"));
        try (MirrorServer server = builder().recordings(blocked).start()) {
            server.backend().submit("hall", "1", new Add(1)).join();
            server.backend().record("hall", "on", true).join();
            server.backend().submit("hall", "2", new Add(2)).join();

            assertThat(server.backend().submit("hall", "4", new Add(4)).join().outcome())
                    .isEqualTo(Backend.Outcome.APPLIED);
        }
    }

    @Test
    void recordingsAreNotServedAsPages() {
        assertThatThrownBy(() -> MirrorServer.builder(GAME)
                        .inMemory()
                        .pages(data)
                        .recordings(data.resolve("matches"))
                        .bind())
                .hasMessageContaining("anyone could download the recordings");
    }

    private MirrorServer.Builder builder() {
        return MirrorServer.builder(GAME).port(0).dataDirectory(data);
    }

    private static List<String> spansIn(Path folder) throws IOException {
        List<String> spans = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                spans.add(spanOf(new RecordingFile(Files.readAllBytes(file))));
            }
        }
        return spans;
    }

    private static String spanOf(RecordingFile file) {
        GameRules rules = Playback.rulesOf(GAME);
        Playback playback = new Playback(file, rules, new Playback.Listener() {});
        State room = new StateReader(rules, playback.room());
        int first = room.get(TOTAL, 0);
        playback.seek(Stamp.LAST);
        assertThat(file.isComplete()).isTrue();
        return first + " to " + room.get(TOTAL, 0);
    }
}
