package dev.mirrorwarp.sim.scenario;

import static dev.mirrorwarp.sim.scenario.Mesh.A;
import static dev.mirrorwarp.sim.scenario.Mesh.ADA;
import static dev.mirrorwarp.sim.scenario.Mesh.B;
import static dev.mirrorwarp.sim.scenario.Mesh.C;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test hands B spoilt copies of all that A has sent it: hellos, heartbeats and an event. */
class BadDatagramTest {
    private final Mesh mesh = Mesh.starting(3, plan -> plan);
    private final List<byte[]> recorded = new ArrayList<>();
    private long droppedBefore;
    private int handed;

    @BeforeEach
    void record() {
        mesh.simulation.tap((from, to, datagram) -> from != A || to != B || recorded.add(datagram));
        mesh.runUntilInSync();
        mesh.play(A, ADA, new Arena.Mix(1));
        mesh.run(1);
        mesh.simulation.tap((from, to, datagram) -> true);
        mesh.run(50);
        droppedBefore = dropped(B);
    }

    @Test
    void forged() {
        for (byte[] datagram : recorded) {
            for (int i = 0; i < datagram.length; i++) {
                byte[] forged = datagram.clone();
                forged[i] ^= (byte) (1 << (i % 8));
                hand(forged);
            }
        }

        assertThat(mesh.count(B, Counter.DROPPED_FORGED)).isGreaterThan(handed * 9L / 10);
        expectAllDroppedAndNothingChanged();
    }

    @Test
    void forgedCounterDoesNotMoveTheReplayWindow() {
        hand(new ByteWriter()
                .u8(1)
                .u8(A)
                .unsigned(1L << 40)
                .raw(Bytes.copyOf(new byte[60]))
                .toArray());

        assertThat(mesh.count(B, Counter.DROPPED_FORGED)).isEqualTo(1);
        expectAllDroppedAndNothingChanged();
    }

    @Test
    void replayed() {
        recorded.forEach(this::hand);

        assertThat(mesh.count(B, Counter.DROPPED_REPLAYED)).isEqualTo(handed);
        expectAllDroppedAndNothingChanged();
    }

    @Test
    void truncated() {
        for (byte[] datagram : recorded) {
            for (int length = 0; length < datagram.length; length++) {
                hand(Arrays.copyOf(datagram, length));
            }
        }

        expectAllDroppedAndNothingChanged();
    }

    @Test
    void oversized() {
        recorded.forEach(datagram -> hand(Arrays.copyOf(datagram, 1_201)));
        hand(new byte[65_507]);

        assertThat(mesh.count(B, Counter.DROPPED_OVERSIZED)).isEqualTo(handed);
        expectAllDroppedAndNothingChanged();
    }

    @Test
    void reflectedOrMeantForAnotherMirror() {
        for (int mirror : List.of(A, C)) {
            long before = dropped(mirror);
            recorded.forEach(mesh.simulation.mirror(mirror)::receive);
            assertThat(dropped(mirror) - before).isEqualTo(recorded.size());
        }

        expectAllDroppedAndNothingChanged();
    }

    @Test
    void networkThatDamagesDuplicatesAndReorders() {
        mesh.simulation.reroute(
                route -> route.withCorruption(0.2).withDuplication(0.2).withJitterMicros(60_000));

        long expected = 1;
        for (int n = 0; n < 200; n++) {
            mesh.play(A, ADA, new Arena.Mix(n));
            expected = Arena.mix(expected, n);
            mesh.run(5);
        }

        mesh.expectOneHistory();
        mesh.expectEverywhere(Arena.NUMBER, "mix", expected);
        assertThat(mesh.count(B, Counter.DROPPED_FORGED)).isPositive();
        assertThat(mesh.count(B, Counter.DROPPED_REPLAYED)).isPositive();
    }

    private void hand(byte[] datagram) {
        mesh.simulation.mirror(B).receive(datagram);
        handed++;
    }

    private long dropped(int mirror) {
        return Counter.DROPPED.stream()
                .mapToLong(counter -> mesh.count(mirror, counter))
                .sum();
    }

    private void expectAllDroppedAndNothingChanged() {
        mesh.play(A, ADA, new Arena.Mix(2));
        mesh.expectOneHistory();

        mesh.expectEverywhere(Arena.NUMBER, "mix", Arena.mix(1, 2));
        assertThat(dropped(B) - droppedBefore).isEqualTo(handed);
        assertThat(mesh.count(B, Counter.RULE_RUNS)).isEqualTo(2);
        assertThat(mesh.count(B, Counter.NACKS)).isZero();
    }
}
