package dev.mirrorwarp.sim.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ChaosTest {
    static LongStream seeds() {
        return LongStream.rangeClosed(1, 60);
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
