package dev.mirrorwarp.bench.wan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.bench.duel.CommandSequence;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class FifoNodeTest {
    private final Stopwatch stopwatch = new Stopwatch();
    private final FifoNode node = new FifoNode(0, 1, stopwatch);
    private final CommandSequence script = new CommandSequence(0, 1);

    @Test
    void aGapIsALoss() {
        receive(1, 2, 5, 7, 8);

        assertThat(node.hasAll(4)).isTrue();
        assertThat(node.hasAll(9)).isFalse();
    }

    @Test
    void aStrikeIsTimedUntilBothOtherNodesHaveIt() {
        stopwatch.start(1, System.nanoTime());
        receive(1);
        stopwatch.stop(1, 1, System.nanoTime());
        assertThat(stopwatch.isRunning()).isTrue();

        stopwatch.stop(1, 2, System.nanoTime());
        assertThat(stopwatch.isRunning()).isFalse();
        assertThat(stopwatch.takeMicros().getTotalCount()).isEqualTo(2);
    }

    private void receive(long... serials) {
        for (long serial : serials) {
            node.receive(ByteBuffer.wrap(FifoNode.encode(serial, script.next())));
        }
    }
}
