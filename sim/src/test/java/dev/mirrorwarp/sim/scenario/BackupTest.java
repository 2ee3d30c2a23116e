package dev.mirrorwarp.sim.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.Export;
import dev.mirrorwarp.core.store.MemoryDisk;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One mirror's data directory is put back from a backup. */
class BackupTest {
    private static final int A = Mesh.A;
    private static final int B = Mesh.B;
    private static final int C = Mesh.C;

    private final Cluster mesh = Cluster.of(3);
    private final Map<String, String> halts = new TreeMap<>();

    @BeforeEach
    void playAndWatch() {
        mesh.commit(A, new Arena.Mix(1));
        IntStream.range(0, 3)
                .forEach(mirror ->
                        mesh.machine(mirror).onHalt(halt -> halts.put(mesh.names.get(mirror), halt.getMessage())));
    }

    @ParameterizedTest
    @ValueSource(ints = {A, B, C})
    void aMirrorThatHasForgottenItsVotesIsRefusedAtOnce(int victim) {
        int other = (victim + 1) % 3;
        MemoryDisk backup = mesh.machine(victim).backUp();
        mesh.restart(other);
        mesh.awaitWhole();

        mesh.machine(victim).restore(backup);
        mesh.machine(victim).start();

        assertThat(mesh.runUntil(() -> !halts.isEmpty())).isLessThan(2_500);
        assertThat(halts.get(mesh.names.get(victim))).contains("backup");
        mesh.machine(victim).wipe();
        mesh.machine(victim).start();
        mesh.awaitWhole();
        mesh.run(2_000);
        mesh.machine(other).crash();
        mesh.play(victim, new Arena.Mix(2));
        mesh.expectMixOf(1, 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {A, B, C})
    void theMeshResumesFromTheLaterDiskOfOneEpoch(int victim) {
        MemoryDisk backup = mesh.machine(victim).backUp();
        mesh.run(1_000);
        mesh.commit(A, new Arena.Mix(2));
        mesh.crashAll();

        mesh.machine(victim).restore(backup);
        mesh.machine(victim).start();
        mesh.machine((victim + 1) % 3).start();

        mesh.expectMixOf(1, 2);
    }

    /**
     * A and B play on without C. Then A goes back to its backup, and resumes with C.
     *
     * @param epochs how many more B has seen, which may leave it with a later configuration than the mesh's
     * @param lateMillis how long after them B starts
     */
    @ParameterizedTest
    @CsvSource({"0, 0", "0, 1200", "0, 3000", "0, 30000", "3, 30000", "15, 30000"})
    void finalHistoryThatOnlyOneDiskHoldsIsNeverOverwritten(int epochs, int lateMillis) {
        MemoryDisk backup = mesh.machine(A).backUp();
        mesh.machine(C).crash();
        mesh.commit(A, new Arena.Mix(2));
        for (int i = 0; i < epochs; i++) {
            mesh.restart(A);
            mesh.awaitServing();
        }
        mesh.commit(B, new Arena.Mix(3));
        mesh.run(500);
        mesh.crashAll();
        List<Map<String, Object>> history = exportOf(B);

        mesh.audit.allowFork();
        mesh.machine(A).restore(backup);
        mesh.machine(A).start();
        mesh.machine(C).start();
        mesh.run(lateMillis);
        mesh.machine(B).start();
        mesh.run(20_000);

        assertThat(exportOf(B)).isEqualTo(history);
        if (mesh.audit.hasForked()) {
            assertThat(halts).containsOnlyKeys("B");
            assertThat(halts.get("B")).contains("final history", "that the mesh lacks");
            assertThat(mesh.commit(A, new Arena.Mix(4))).isLessThan(500);
        } else {
            assertThat(lateMillis).isLessThan(3_000);
            assertThat(mesh.finalState(B).get(Arena.NUMBER, "mix")).isEqualTo(Arena.mix(Arena.mix(1, 2), 3));
        }
    }

    /** Both branches have an epoch of the same number, with A in it, and B's goes further. */
    @Test
    void norIsEitherHistoryWhenTheTwoMeetAtARestart() {
        MemoryDisk backup = mesh.machine(A).backUp();
        mesh.machine(C).crash();
        mesh.commit(A, new Arena.Mix(2));
        mesh.restart(A);
        mesh.awaitServing();
        mesh.run(8_000);
        mesh.crashAll();
        forkFrom(backup);
        List<Object> histories = List.of(exportOf(A), exportOf(B));

        mesh.machine(A).start();
        mesh.machine(B).start();
        mesh.run(20_000);

        assertThat(List.<Object>of(exportOf(A), exportOf(B))).isEqualTo(histories);
        assertThat(halts).isNotEmpty();
    }

    /** B and C adopt an epoch that Raft's log then loses, as it does if C had it by gossip and A's backup elects C. */
    @ParameterizedTest
    @CsvSource({"1, false", "1, true", "3, true"})
    void anEpochThatRaftHasLostIsTakenUpFromTheDisksThatAdoptedIt(int epochs, boolean allReturn) {
        mesh.run(1_000);
        List<MemoryDisk> backups = IntStream.range(0, 3)
                .mapToObj(mirror -> mesh.machine(mirror).backUp())
                .toList();
        for (int i = 0; i < epochs; i++) {
            mesh.restart(A);
            mesh.awaitWhole();
        }
        mesh.commit(B, new Arena.Mix(2));
        mesh.run(500);
        mesh.crashAll();
        mesh.machine(A).restore(backups.get(A));
        List.of(B, C).forEach(mirror -> takeRaftBack(mirror, backups.get(mirror)));

        mesh.machine(B).start();
        mesh.machine(C).start();
        if (allReturn) {
            mesh.machine(A).start();
        }
        mesh.run(10_000);

        assertThat(halts).doesNotContainKeys("B", "C");
        mesh.play(B, new Arena.Mix(3));
        mesh.expectMixOf(1, 2, 3);
    }

    /** B has the later epoch, but of a history that A and C have left behind. */
    @Test
    void aLostEpochDoesNotDisplaceAHistoryThatWasMadeSince() {
        MemoryDisk olderB = mesh.machine(B).backUp();
        MemoryDisk backup = mesh.machine(A).backUp();
        mesh.machine(C).crash();
        mesh.commit(A, new Arena.Mix(2));
        for (int i = 0; i < 4; i++) {
            mesh.restart(A);
            mesh.awaitServing();
        }
        mesh.run(3_000);
        mesh.crashAll();
        forkFrom(backup);

        takeRaftBack(B, olderB);
        mesh.machine(A).start();
        mesh.machine(B).start();
        mesh.run(15_000);
        mesh.machine(C).start();
        mesh.run(10_000);

        assertThat(halts).containsOnlyKeys("B");
        assertThat(mesh.finalState(A).get(Arena.NUMBER, "mix")).isEqualTo(Arena.mix(1, 3));
    }

    /** Has A go back to its backup, and make another history with C. Then both stop. */
    private void forkFrom(MemoryDisk backup) {
        mesh.audit.allowFork();
        mesh.machine(A).restore(backup);
        mesh.machine(A).start();
        mesh.machine(C).start();
        mesh.awaitServing();
        mesh.commit(A, new Arena.Mix(3));
        mesh.run(500);
        mesh.crashAll();
    }

    /** Leaves a mirror as it is once a leader with an older log has overwritten its own. */
    private void takeRaftBack(int mirror, MemoryDisk backup) {
        Bytes key = Bytes.copyOf("raft".getBytes(UTF_8));
        Bytes older = backup.read(Disk.Space.META, key, null, 1).get(0).value();
        MemoryDisk disk = mesh.machine(mirror).backUp();
        disk.write(List.of(new Disk.Put(Disk.Space.META, key, older)));
        mesh.machine(mirror).restore(disk);
    }

    private List<Map<String, Object>> exportOf(int mirror) {
        List<Map<String, Object>> items = new ArrayList<>();
        new Export(mesh.machine(mirror).backUp()).forEach(items::add);
        return items;
    }
}
