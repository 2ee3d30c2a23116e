package dev.mirrorwarp.sim.property;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.health.Counter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random games under random faults end as one machine would have them. {@code -Dseeds=5000} tries more. */
class OneHistoryTest {
    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("seeds", 200));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyMirrorMatchesSequentialExecution(long seed) {
        assertThat(new Trial(seed).play().count(Counter.RULE_RUNS)).isPositive();
    }

    @Test
    void theTrialsReachEveryMechanism() {
        List<Trial> trials = LongStream.rangeClosed(1, 25)
                .mapToObj(seed -> new Trial(seed).play())
                .toList();

        assertThat(List.of(
                        Counter.RERUNS,
                        Counter.SKIPPED,
                        Counter.SHED,
                        Counter.REPAIRS_FORGONE,
                        Counter.RETRANSMITS,
                        Counter.REPEATS,
                        Counter.CLOCK_JUMPS,
                        Counter.DROPPED_FORGED,
                        Counter.DROPPED_REPLAYED))
                .allSatisfy(
                        counter -> assertThat(trials).as("%s", counter).anyMatch(trial -> trial.count(counter) > 0));
    }

    @Test
    @Timeout(300)
    void aSeedGivesTheSameRunInAnotherJvm() throws Exception {
        List<String> seeds = List.of("1", "2", "3", "4", "5", "6");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // Other identity hashes, so that any order that leans on them shows.
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:hashCode=3",
                "-cp",
                System.getProperty("java.class.path"),
                Trial.class.getName()));
        command.addAll(seeds);

        Process other = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();

        assertThat(new String(other.getInputStream().readAllBytes(), UTF_8).lines())
                .containsExactlyElementsOf(seeds.stream()
                        .map(seed -> new Trial(Long.parseLong(seed)).play().transcript())
                        .toList());
    }
}
