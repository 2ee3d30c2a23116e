package dev.mirrorwarp.sim.chaos;

import com.dynatrace.hash4j.hashing.Hashing;
import java.time.Duration;
import java.util.Random;

/** A chaos run's choices. */
final class Choices {
    final Random random;

    Choices(long seed) {
        // The first draws of neighbouring seeds are alike.
        random = new Random(Hashing.komihash5_0().hashLongToLong(seed));
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    @SafeVarargs
    final <T> T of(T... choices) {
        return choices[below(choices.length)];
    }

    Duration millis(int from, int to) {
        return Duration.ofMillis(from + below(to - from + 1));
    }
}
