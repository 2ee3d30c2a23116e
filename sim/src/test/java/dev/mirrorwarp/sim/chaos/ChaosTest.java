package dev.mirrorwarp.sim.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ChaosTest {
    static LongStream seeds() {
        // In 410, most mirrors pause together, and leave the other one far ahead.
        // In 1096, joiners enter an epoch just as another round is due.
        return LongStream.concat(LongStream.rangeClosed(1, 60), LongStream.of(410, 1096, 8800544));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyPromiseHolds(long seed) {
        assertThat(new Chaos(seed).run().commands()).isPositive();
    }

    @Test
    void aSeedGivesTheSameRun() {
        assertThat(new Chaos(7).run()).isEqualTo(new Chaos(7).run());
    }
}
