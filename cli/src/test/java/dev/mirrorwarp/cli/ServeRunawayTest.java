package dev.mirrorwarp.cli;

import static dev.mirrorwarp.cli.GuildMesh.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.client.Receipt.Fate;
import dev.mirrorwarp.wire.protocol.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Three {@code serve} processes, and rules that never return. It is one story, since processes are slow to start. */
@Timeout(300)
class ServeRunawayTest {
    private static final List<String> NAMES = List.of("a", "b", "c");

    @TempDir
    Path folder;

    private UnrulyMesh mesh;

    @BeforeEach
    void configure() throws Exception {
        mesh = new UnrulyMesh(folder, NAMES, 256);
    }

    @AfterEach
    void killAll() throws InterruptedException {
        mesh.killAll();
    }

    @Test
    void aRoomIsQuarantinedAloneUntilAnOperatorReleasesOrDeletesIt() throws Exception {
        mesh.serve(NAMES);
        othersPlayOnWhileACommandRunsAway();
        aTimerRunsAway();
        noThreadIsLeftSpinning();

        mesh.killAll();
        mesh.serve(NAMES);

        bothRoomsAreStillQuarantined();
        anOperatorReleasesOneAndDeletesTheOther();
        sigtermEndsAMirrorDuringARunaway();
    }

    private void othersPlayOnWhileACommandRunsAway() throws Exception {
        try (MirrorClient vandal = mesh.join("a", "cellar");
                MirrorClient near = mesh.join("a", "hall");
                MirrorClient far = mesh.join("b", "hall")) {
            assertThat(vandal.request(new Unruly.Count()).get().fate()).isEqualTo(Fate.FINAL);

            CompletableFuture<Receipt> spin = vandal.request(new Unruly.Spin());
            List<CompletableFuture<Receipt>> others = new ArrayList<>();
            do {
                others.add(near.request(new Unruly.Count()));
                others.add(far.request(new Unruly.Count()));
                Thread.sleep(100);
            } while (!spin.isDone());

            assertThat(spin.get().refusal()).contains(Refusal.FAILED);
            assertThat(others)
                    .map(CompletableFuture::join)
                    .allSatisfy(receipt ->
                            assertThat(receipt.fate()).as("%s", receipt).isEqualTo(Fate.FINAL));
            awaitQuarantined(1);
            // The first mirror to give up on the rule logs it. Its ruling may reach the others before they do.
            assertThat(mesh.log("a") + mesh.log("b") + mesh.log("c"))
                    .containsPattern("ran away in room \"cellar\".*Spin.*"
                            + vandal.player().name() + ".* ran for over 1000 ms at Unruly.java:[0-9]+");
        }
    }

    private void aTimerRunsAway() throws Exception {
        try (MirrorClient vandal = mesh.join("c", "attic")) {
            vandal.send(new Unruly.Count());
            vandal.send(new Unruly.SpinLater());
            awaitQuarantined(2);
        }
    }

    private void noThreadIsLeftSpinning() throws Exception {
        for (String name : NAMES) {
            try (MirrorClient client = mesh.join(name, "hall")) {
                await(
                        name + " has no thread in the loop",
                        () -> client.request(new Unruly.IsCalm()).get().fate() == Fate.FINAL);
            }
            assertThat(mesh.process(name).isAlive()).isTrue();
        }
    }

    private void bothRoomsAreStillQuarantined() throws Exception {
        awaitQuarantined(2);
        assertThatThrownBy(() -> mesh.join("b", "cellar").close()).hasMessageContaining("quarantined");

        Path token = Files.writeString(folder.resolve("admin.token"), UnrulyMesh.TOKEN);
        Run status = Run.of("status", "--token-file=" + token, mesh.admin("a"), mesh.admin("b"), mesh.admin("c"));
        assertThat(status.status()).isEqualTo(1);
        assertThat(status.out() + status.err())
                .containsPattern("room \"cellar\" is quarantined: .*Unruly.java")
                .containsPattern("room \"attic\" is quarantined: .*Unruly.java");
        for (String name : NAMES) {
            assertThat(mesh.metric(name, "runaways_total")).isZero();
        }
    }

    private void anOperatorReleasesOneAndDeletesTheOther() throws Exception {
        assertThat(mesh.run("b", "room", "release", "cellar").out()).startsWith("Released cellar.");
        assertThat(mesh.run("a", "room", "delete", "attic").out()).startsWith("Deleted attic.");

        awaitQuarantined(0);
        try (MirrorClient released = mesh.join("c", "cellar");
                MirrorClient fresh = mesh.join("c", "attic")) {
            assertThat(released.get(Unruly.COUNT, 0)).isEqualTo(1);
            assertThat(released.request(new Unruly.Count()).get().fate()).isEqualTo(Fate.FINAL);
            assertThat(fresh.scan(Unruly.COUNT)).isEmpty();
        }
        Run again = mesh.run("b", "room", "release", "cellar");
        assertThat(again.status()).isEqualTo(1);
        assertThat(again.out()).hasLineCount(1).contains("not quarantined");
    }

    private void sigtermEndsAMirrorDuringARunaway() throws Exception {
        try (MirrorClient vandal = mesh.join("a", "shed");
                MirrorClient near = mesh.join("a", "hall");
                MirrorClient far = mesh.join("b", "hall")) {
            CompletableFuture<Receipt> spin = vandal.request(new Unruly.Spin());
            CompletableFuture<Receipt> seen = new CompletableFuture<>();
            while (!seen.isDone() && !spin.isDone()) {
                near.send(new Unruly.IsCalm(), receipt -> {
                    if (receipt.fate() == Fate.REFUSED) {
                        seen.complete(receipt);
                    }
                });
                Thread.sleep(100);
            }

            mesh.process("a").destroy();

            assertThat(mesh.process("a").waitFor(1, TimeUnit.MINUTES)).isTrue();
            await(
                    "the other two play on",
                    () -> far.request(new Unruly.Count()).get().fate() == Fate.FINAL);
        }
    }

    private void awaitQuarantined(int rooms) throws Exception {
        for (String name : NAMES) {
            await(name + " has " + rooms + " in quarantine", () -> mesh.metric(name, "rooms_quarantined") == rooms);
        }
    }
}
