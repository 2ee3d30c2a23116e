package dev.mirrorwarp.sim.scenario;

import static dev.mirrorwarp.sim.scenario.Mesh.A;
import static dev.mirrorwarp.sim.scenario.Mesh.B;
import static dev.mirrorwarp.sim.scenario.Mesh.C;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.sim.scenario.Arena.Mix;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoiningTest {
    private static final int D = 3;
    private static final int TILES = 30_000;

    @Test
    void mirrorThatRestartsAtOnceIsNotConfusedWithItsOldPackets() {
        Cluster mesh = Cluster.of(3);
        List<byte[]> old = new ArrayList<>();
        mesh.simulation.tap((from, to, datagram) -> from != C || to != A || old.add(datagram));
        mesh.commit(C, new Mix(1));
        mesh.play(C, new Mix(2));
        mesh.run(1);
        mesh.heal();

        mesh.restart(C);
        while (!mesh.mirror(C).isInSync() && mesh.simulation.time().micros() < 20_000_000) {
            old.forEach(mesh.machine(A)::receive);
            mesh.run(50);
        }
        // The new stream counts from 1 again.
        mesh.play(C, new Mix(3));
        old.forEach(mesh.machine(A)::receive);

        // The second was never followed by the promise that would have let its cut settle.
        mesh.expectMixOf(1, 3);
    }

    @Test
    void worldIsCopiedWhileItsRowsChangeAndNobodyWaits() {
        Cluster mesh = withoutCAndWithALargeWorld(3);
        mesh.machine(C).start();

        int changes = 0;
        long longestMicros = 0;
        while (!mesh.mirror(C).isInSync() && changes < 1_000) {
            mesh.play(A, new Arena.Paint(1 + 37 * changes % 500, ++changes));
            mesh.play(B, new Arena.Spawn());
            mesh.run(20);
            longestMicros = Math.max(longestMicros, mesh.mirror(A).gameMicros() - Cuts.micros(mesh.audit.finalCut()));
        }

        assertThat(changes).isBetween(50, 999);
        assertThat(longestMicros).as("the age of the last final cut").isLessThan(1_200_000);
        mesh.expectEverywhere(Arena.TILE, "-".repeat(100) + 0, changes);
        assertThat(mesh.finalState(C).scan(Arena.TILE))
                .hasSize(TILES)
                .isEqualTo(mesh.finalState(A).scan(Arena.TILE));
        assertThat(mesh.finalState(C).scan(Arena.MONSTER)).hasSize(changes);
    }

    @Test
    void copyWhoseDonorDiesStartsOverWithAnother() {
        Cluster mesh = withoutCAndWithALargeWorld(5);
        int donor = startCAndAwaitAThirdOfTheCopy(mesh);

        mesh.machine(donor).crash();
        mesh.awaitServing();

        assertThat(mesh.finalState(C).scan(Arena.TILE)).hasSize(TILES);
        mesh.play(C, new Mix(1));
        mesh.expectMixOf(1);
    }

    @Test
    void donorWhoseJoinerDiesStopsSending() {
        Cluster mesh = withoutCAndWithALargeWorld(3);
        int donor = startCAndAwaitAThirdOfTheCopy(mesh);

        mesh.machine(C).crash();
        mesh.run(3_000);
        long sent = mesh.machine(donor).count(Counter.BYTES_SENT);
        mesh.run(10_000);

        assertThat(mesh.machine(donor).count(Counter.BYTES_SENT) - sent).isLessThan(200_000);
    }

    @Test
    void wipedMirrorReturnsAsANewVoter() {
        Cluster mesh = Cluster.of(3);
        mesh.commit(A, new Mix(1));

        // Once all three have been replaced, only new voters can have decided anything.
        for (int victim : List.of(A, B, C)) {
            mesh.machine(victim).wipe();
            mesh.machine(victim).start();
            mesh.awaitWhole();
            mesh.run(2_000);
        }
        mesh.machine(A).crash();

        mesh.play(B, new Mix(2));
        mesh.expectMixOf(1, 2);
    }

    @Test
    void wipedMirrorDoesNotVoteInPlaceOfItsOldSelf() {
        Cluster mesh = Cluster.of(3);
        mesh.machine(A).crash();
        mesh.commit(B, new Mix(1));

        // A has not heard of the last epoch, and C has forgotten it. Together they must not pass for a majority.
        mesh.machine(B).crash();
        mesh.machine(C).wipe();
        mesh.machine(A).start();
        mesh.machine(C).start();
        mesh.run(30_000);

        assertThat(List.of(mesh.mirror(A), mesh.mirror(C))).noneMatch(Mirror::isServing);
        mesh.machine(B).start();
        mesh.awaitWhole();
        mesh.expectMixOf(1);
    }

    @Test
    void diskThatWasReplacedCannotReturn() {
        Cluster mesh = Cluster.of(3);
        Disk disk = mesh.machine(C).disk();
        List<Disk.Write> backup = new ArrayList<>();
        for (Disk.Space space : Disk.Space.values()) {
            disk.scan(space, Bytes.EMPTY, 100)
                    .forEach(item -> backup.add(new Disk.Put(space, item.key(), item.value())));
        }
        mesh.machine(C).wipe();
        mesh.machine(C).start();
        mesh.awaitWhole();
        mesh.run(2_000);

        mesh.machine(C).wipe();
        disk.write(backup);
        mesh.machine(C).start();

        assertThatThrownBy(() -> mesh.run(10_000))
                .isInstanceOf(Halt.class)
                .hasMessageContaining("another data directory");
        mesh.machine(C).wipe();
        mesh.machine(C).start();
        mesh.awaitWhole();
        mesh.run(2_000);
        mesh.machine(A).crash();
        mesh.play(C, new Mix(1));
        mesh.expectMixOf(1);
    }

    @Test
    void mirrorsThatTheFoundersNeverHeardOfJoinAndCount() {
        Cluster mesh = Cluster.of(5, plan -> plan.founders(3));
        mesh.commit(A, new Mix(1));

        mesh.machine(D).start();
        mesh.machine(D + 1).start();
        mesh.awaitWhole();
        mesh.run(2_000);
        mesh.machine(A).crash();
        mesh.machine(B).crash();

        mesh.play(D, new Mix(2));
        mesh.expectMixOf(1, 2);
    }

    @Test
    void loneMirrorGrowsIntoAMesh() {
        Cluster mesh = Cluster.of(3, plan -> plan.founders(1));
        mesh.commit(A, new Mix(1));

        mesh.machine(B).start();
        mesh.machine(C).start();
        mesh.awaitWhole();
        mesh.run(2_000);
        mesh.machine(A).crash();

        mesh.play(C, new Mix(2));
        mesh.expectMixOf(1, 2);
    }

    @Test
    void retiredMirrorsNoLongerCountAndMayNotReturnWithTheirDisks() {
        Cluster mesh = Cluster.of(5);
        mesh.machine(D).crash();
        mesh.machine(D + 1).crash();
        mesh.commit(A, new Mix(1));

        mesh.machine(A).serve((core, now) -> List.of("D", "E").forEach(core::retire));
        mesh.awaitWhole();
        mesh.run(2_000);
        // Two of five would be no majority.
        mesh.machine(C).crash();
        mesh.commit(A, new Mix(2));

        mesh.machine(D).start();
        assertThatThrownBy(() -> mesh.run(10_000)).isInstanceOf(Halt.class).hasMessageContaining("D has been removed");
        mesh.machine(D).wipe();
        mesh.machine(D).start();
        mesh.expectMixOf(1, 2);
    }

    @Test
    void mirrorThatWasAddedAgainRestartsThoughRaftsSnapshotHasItsNameAsRetired() {
        Cluster mesh = Cluster.of(4);
        mesh.machine(D).crash();
        mesh.commit(A, new Mix(1));
        mesh.machine(A).serve((core, now) -> core.retire("D"));
        mesh.awaitWhole();
        for (int round = 0; round < 8; round++) {
            mesh.restart(C);
            mesh.awaitWhole();
        }
        mesh.machine(D).wipe();
        mesh.machine(D).start();
        mesh.awaitServing();
        mesh.run(3_000);

        mesh.restart(D);
        mesh.awaitServing();

        mesh.play(D, new Mix(2));
        mesh.expectMixOf(1, 2);
    }

    /** The leader finds where that mirror's log ends one entry at a time, and must not give up meanwhile. */
    @Test
    void threeOfFourResumeThoughOneOfThemIsFarBehindInRaftsLog() {
        Cluster mesh = Cluster.of(4);
        mesh.commit(A, new Mix(1));
        mesh.machine(D).wipe();
        mesh.machine(D).start();
        mesh.awaitWhole();
        mesh.run(3_000);
        mesh.machine(D).crash();
        for (int round = 0; round < 4; round++) {
            mesh.restart(C);
            mesh.awaitServing();
        }
        mesh.crashAll();

        List.of(A, B, D).forEach(mirror -> mesh.machine(mirror).start());

        mesh.expectMixOf(1);
    }

    /** Until there is a leader, A and B take themselves for a mesh of two, and C's log is too short for it to lead. */
    @Test
    void meshResumesOverABrokenLinkJustAfterAMirrorWasAdded() {
        Cluster mesh = Cluster.of(3);
        mesh.machine(C).crash();
        mesh.commit(A, new Mix(1));
        mesh.machine(A).serve((core, now) -> core.retire("C"));
        mesh.run(3_000);
        mesh.machine(C).wipe();
        mesh.machine(C).start();
        mesh.awaitServing();
        mesh.run(500);
        mesh.crashAll();

        mesh.block((from, to) -> from != C && to != C);
        List.of(A, B, C).forEach(mirror -> mesh.machine(mirror).start());

        mesh.runUntil(() -> mesh.mirror(C).isServing());
        mesh.commit(C, new Mix(2));
    }

    @Test
    void requestToRetireAMirrorSparesItsReplacement() {
        Cluster mesh = Cluster.of(5);
        mesh.machine(D).crash();
        mesh.commit(A, new Mix(1));
        mesh.run(2_000);
        int asked = mesh.leader() == B ? C : B;
        mesh.block((from, to) -> to == asked);
        mesh.machine(asked).serve((core, now) -> core.retire("D"));
        mesh.runUntil(() -> mesh.mirror(A).view().mirrors().size() == 4);
        assertThat(mesh.mirror(asked).isRetiring("D")).isTrue();
        mesh.isolate(asked);
        mesh.machine(D).wipe();
        mesh.machine(D).start();
        mesh.runUntil(() -> mesh.mirror(D).isServing());

        mesh.heal();
        mesh.run(10_000);

        assertThat(mesh.mirror(asked).isRetiring("D")).isFalse();
        mesh.play(D, new Mix(2));
        mesh.expectMixOf(1, 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {A, B, C})
    void runningMirrorThatIsRetiredStopsAndSaysWhy(int retiree) {
        Cluster mesh = Cluster.of(3);
        mesh.commit(retiree, new Mix(1));

        mesh.machine(A).serve((core, now) -> core.retire(mesh.names.get(retiree)));

        assertThatThrownBy(() -> mesh.run(10_000)).isInstanceOf(Halt.class).hasMessageContaining("has been removed");
        assertThat(mesh.machine(retiree).isUp()).isFalse();
        mesh.awaitWhole();
        mesh.play((retiree + 1) % 3, new Mix(2));
        mesh.expectMixOf(1, 2);
    }

    @Test
    void mirrorThatWasRetiredWhileCutOffStopsOnceItHearsOfIt() {
        Cluster mesh = Cluster.of(3);
        mesh.commit(C, new Mix(1));
        mesh.isolate(C);
        mesh.machine(A).serve((core, now) -> core.retire("C"));
        mesh.runUntil(() ->
                mesh.mirror(A).isInSync() && mesh.mirror(A).view().mirrors().size() == 2);
        // Restarts prune the configuration, and lose the news that was queued for C.
        for (int mirror : List.of(A, B)) {
            mesh.restart(mirror);
            mesh.runUntil(() -> mesh.mirror(mirror).isInSync());
        }
        mesh.run(1_000);
        assertThat(mesh.mirror(C).view().mirrors()).hasSize(3);

        mesh.heal();

        assertThatThrownBy(() -> mesh.run(2_000)).isInstanceOf(Halt.class).hasMessageContaining("C has been removed");
    }

    @Test
    void mirrorThatMissedManyEpochsCatchesUpFromASnapshotOfABoundedLog() {
        Cluster mesh = Cluster.of(5);
        mesh.machine(A).crash();
        int largest = 0;
        for (int round = 0; round < 40; round++) {
            mesh.restart(D);
            mesh.awaitServing();
            largest = Math.max(largest, bytesOfMeta(mesh.machine(B)));
        }
        assertThat(mesh.epoch(B)).isGreaterThan(40);
        assertThat(largest).isLessThan(20_000);

        // A's vote is now needed, and so is the others' log as they stored it.
        mesh.commit(B, new Mix(1));
        mesh.crashAll();
        List.of(A, B, C).forEach(mirror -> mesh.machine(mirror).start());

        mesh.expectMixOf(1);
    }

    private static int bytesOfMeta(SimulatedMirror machine) {
        return machine.disk().scan(Disk.Space.META, Bytes.EMPTY, 100).stream()
                .mapToInt(item -> item.value().length())
                .sum();
    }

    private static Cluster withoutCAndWithALargeWorld(int size) {
        Cluster mesh = Cluster.of(size);
        mesh.machine(C).wipe();
        mesh.commit(A, new Arena.Paint(TILES, 0));
        return mesh;
    }

    /** Returns the donor. */
    private static int startCAndAwaitAThirdOfTheCopy(Cluster mesh) {
        long[] sent = new long[mesh.names.size()];
        mesh.simulation.tap((from, to, datagram) -> (sent[from] += to == C ? datagram.length : 0) >= 0);
        mesh.machine(C).start();
        mesh.runUntil(() -> LongStream.of(sent).anyMatch(bytes -> bytes > 1_200_000));
        assertThat(mesh.mirror(C).lastFinal().number()).isZero();
        return IntStream.range(0, sent.length)
                .filter(from -> sent[from] > 1_200_000)
                .findAny()
                .orElseThrow();
    }
}
