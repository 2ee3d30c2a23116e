package dev.mirrorwarp.server;

import static dev.mirrorwarp.server.Diary.finalLines;
import static dev.mirrorwarp.server.Diary.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.wire.protocol.Farewell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class DurabilityTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void restartKeepsTheWorldAndItsGuests(boolean gracefully) throws Exception {
        String token;
        PlayerId player;
        try (MirrorServer server = Diary.server(folder).start();
                MirrorClient ann = Diary.join(server)) {
            Diary.write(ann, numbers(0, 20));
            token = ann.token();
            player = ann.player();
            if (!gracefully) {
                server.kill();
            }
        }
        try (MirrorServer server = Diary.server(folder).start();
                MirrorClient ann = Diary.join(server, token)) {
            Diary.write(ann, numbers(20, 22));

            assertThat(ann.player()).isEqualTo(player);
            assertThat(finalLines(server)).isEqualTo(numbers(0, 22));
        }
    }

    @Test
    void storageHasToBeChosenAndKeptFromThePages() throws IOException {
        Path pages = Files.createDirectory(folder.resolve("public"));

        assertThatThrownBy(MirrorServer.builder(Counting.GAME).port(0)::start).hasMessageStartingWith("choose either");
        assertThatThrownBy(Diary.server(folder).inMemory()::start).hasMessageStartingWith("choose either");
        assertThatThrownBy(Diary.server(pages.resolve("a/b")).pages(pages)::start)
                .hasMessageStartingWith("anyone could download");
    }

    @Test
    void directoryServesOneMirrorOfOneGameAtATime() throws Exception {
        try (MirrorServer server = Diary.server(folder).start();
                MirrorClient ann = Diary.join(server)) {
            assertThatThrownBy(Diary.server(folder)::start)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageEndingWith("in use by another mirror");
            Diary.write(ann, numbers(0, 1));
        }

        assertThatThrownBy(Diary.server(folder).name("other")::start).hasMessageContaining("belongs to mirror local");
        assertThatThrownBy(MirrorServer.builder(Counting.GAME)
                        .dataDirectory(folder)
                        .port(0)::start)
                .hasMessageContaining("it is of diary");
        try (MirrorServer server = Diary.server(folder).start()) {
            assertThat(finalLines(server)).isEqualTo(numbers(0, 1));
        }
    }

    @Test
    void damageIsRefusedOrHarmless() throws Exception {
        Path whole = folder.resolve("whole");
        try (MirrorServer server = Diary.server(whole).start();
                MirrorClient ann = Diary.join(server)) {
            Diary.write(ann, numbers(0, 200));
        }
        byte[] file = Files.readAllBytes(whole.resolve("world.db"));
        Random random = new Random(5);
        int refused = 0;
        int trials = Integer.getInteger("trials", 25);
        for (int trial = 0; trial < trials; trial++) {
            byte[] damaged = trial % 5 == 0 ? Arrays.copyOf(file, random.nextInt(file.length)) : file.clone();
            if (trial % 5 != 0) {
                // Most of a small file is free space, which is zero.
                int place = random.ints(0, file.length)
                        .filter(at -> file[at] != 0)
                        .findFirst()
                        .orElseThrow();
                damaged[place] ^= (byte) (1 << random.nextInt(8));
            }
            Path copy = Diary.copy(whole, folder.resolve("trial-" + trial));
            Files.write(copy.resolve("world.db"), damaged);

            try (MirrorServer server = Diary.server(copy).start()) {
                assertThat(finalLines(server)).isEqualTo(numbers(0, 200));
            } catch (IllegalStateException e) {
                assertThat(e).hasCauseInstanceOf(Halt.class).hasMessageNotContaining("\n");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(trials / 5);
    }

    @Test
    void fullDiskStopsTheMirrorAndLosesNothingFinal() throws Exception {
        Hooks hooks = new Hooks();
        hooks.diskBytes = 150_000;
        try (MirrorServer server = Diary.server(folder).hooks(hooks).start();
                RawWebSocket bob = new RawWebSocket(server).join("")) {
            try (MirrorClient ann = Diary.join(server)) {
                Diary.write(ann, numbers(0, 5));
                IntStream.range(0, 4).forEach(i -> ann.send(new Diary.Write("x".repeat(60_000))));

                assertThatThrownBy(server.stopped().toCompletableFuture()::join)
                        .hasCauseInstanceOf(Halt.class)
                        .hasMessageContaining("is full");
            }
            assertThat(bob.farewell().reason()).isEqualTo(Farewell.UNAVAILABLE);
        }
        try (MirrorServer server = Diary.server(folder).start()) {
            assertThat(finalLines(server)).startsWith(numbers(0, 5).toArray(String[]::new));
        }
    }
}
