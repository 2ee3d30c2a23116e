package dev.mirrorwarp.core.room.shedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.mirrorwarp.core.room.timeline.Scheme;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheddingTest {
    private static final int TRIES = 60_000;

    /** A queue that is full again at every turn, and notes what a policy took from it. */
    private static final class Tally implements Policy.Waiting {
        static final int EACH = 3;
        int obsolete = EACH;
        int valid = EACH;

        @Override
        public boolean skipOne() {
            return obsolete > 0 && obsolete-- > 0;
        }

        @Override
        public boolean shedOne() {
            return valid > 0 && valid-- > 0;
        }

        int skipped() {
            return EACH - obsolete;
        }

        int shed() {
            return EACH - valid;
        }
    }

    private static Policy start(Shedding shedding) {
        return shedding.start(150_000, new Random(1));
    }

    /** With a weight of 1, the average is the last sample. */
    private static Policy unfiltered(String name) {
        Shedding.IlaRio paper = Shedding.IlaRio.PUBLISHED;
        return start(Shedding.named(name).tuned(1, paper.obsolete(), paper.valid()));
    }

    private static Tally turn(Policy policy, double delayMillis) {
        Tally tally = new Tally();
        policy.takeUp(Math.round(delayMillis * 1_000), tally);
        return tally;
    }

    @ParameterizedTest
    @CsvSource({
        // policy, delay, the least and most skipped in a turn, the least and most shed
        "ila-rio, 49.999, 0, 0, 0, 0",
        "ila-rio, 51, 0, 1, 0, 0",
        "ila-rio, 99.999, 0, 1, 0, 0",
        "ila-rio, 100, 3, 3, 0, 0",
        "ila-rio, 149.999, 3, 3, 0, 0",
        "ila-rio, 151, 3, 3, 0, 1",
        "ila-rio, 224.999, 3, 3, 0, 1",
        "ila-rio, 225, 3, 3, 3, 3",
        "ila-red, 75, 0, 1, 0, 0",
        "ila-red, 5000, 3, 3, 0, 0",
        "on-off, 150, 0, 0, 0, 0",
        "on-off, 150.001, 3, 3, 0, 0",
        "off, 5000, 0, 0, 0, 0",
        "fresh, 0, 3, 3, 0, 0",
        "fresh, 5000, 3, 3, 0, 0"
    })
    void eachPhaseDropsWhatItShould(
            String name, double delay, int minSkipped, int maxSkipped, int minShed, int maxShed) {
        Policy policy = unfiltered(name);
        List<Tally> turns =
                Stream.generate(() -> turn(policy, delay)).limit(2_000).toList();

        assertThat(turns.stream().map(Tally::skipped).distinct()).containsOnly(minSkipped, maxSkipped);
        assertThat(turns.stream().map(Tally::shed).distinct()).containsOnly(minShed, maxShed);
    }

    @ParameterizedTest
    @CsvSource({"75, false, 10", "200, true, 5"})
    void theCounterSpreadsGapsEvenlyUpToTheInverseOfTheProbability(double delay, boolean valid, int longest) {
        Policy policy = unfiltered("ila-rio");
        Map<Integer, Integer> gaps = new TreeMap<>();
        for (int i = 0, gap = 1; i < TRIES; i++, gap++) {
            Tally tally = turn(policy, delay);
            if ((valid ? tally.shed() : tally.skipped()) > 0) {
                gaps.merge(gap, 1, Integer::sum);
                gap = 0;
            }
        }

        double each = TRIES / ((longest + 1) / 2.0) / longest;
        assertThat(gaps.keySet())
                .containsExactlyElementsOf(
                        IntStream.rangeClosed(1, longest).boxed().toList());
        assertThat(gaps.values()).allSatisfy(count -> assertThat(count / each).isBetween(0.9, 1.1));
    }

    @Test
    void theCounterStartsAgainBelowTheMinimum() {
        Policy policy = unfiltered("ila-rio");
        int skipped = 0;
        for (int i = 0; i < TRIES; i++) {
            skipped += turn(policy, 75).skipped();
            turn(policy, 10);
        }

        assertThat((double) skipped / TRIES).isCloseTo(0.1, within(0.01));
    }

    @Test
    void theFilterIgnoresASpikeAndFollowsALastingDelay() {
        Policy policy = start(Shedding.IlaRio.PUBLISHED);
        // After n samples the average is 300 * (1 - (7/8)^n): 37.5 at first, past 100 at 4, and past 225 at 11.
        List<Tally> turns = Stream.generate(() -> turn(policy, 300)).limit(11).toList();

        assertThat(turns.get(0).skipped()).isZero();
        assertThat(turns.get(2).skipped()).isLessThan(2);
        assertThat(turns.get(3).skipped()).isEqualTo(Tally.EACH);
        assertThat(turns.get(9).shed()).isLessThan(2);
        assertThat(turns.get(10).shed()).isEqualTo(Tally.EACH);
    }

    @ParameterizedTest
    @CsvSource({
        "-1, 100, 0.2",
        "100, 100, 0.2",
        "NaN, 100, 0.2",
        "50, Infinity, 0.2",
        "50, 100, 0",
        "50, 100, 1.1",
        "50, 100, NaN"
    })
    void refusesASenselessRamp(double min, double max, double probability) {
        assertThatIllegalArgumentException().isThrownBy(() -> new Ramp(min, max, probability));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1, 1.01, Double.NaN})
    void refusesASenselessWeight(double weight) {
        Shedding.IlaRio paper = Shedding.IlaRio.PUBLISHED;
        for (Shedding policy : List.of(paper, Shedding.IlaRed.PUBLISHED)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> policy.tuned(weight, paper.obsolete(), paper.valid()))
                    .withMessageContaining("weight");
        }
    }

    @Test
    void refusesToShedValidEventsBeforeAllObsoleteOnes() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Shedding.IlaRio(0.5, new Ramp(50, 200, 0.2), new Ramp(150, 225, 0.3)))
                .withMessageContaining("cannot be below the obsolete maximum");
    }

    @Test
    void findsPoliciesAndSchemesByName() {
        assertThat(Shedding.all())
                .allSatisfy(policy -> assertThat(Shedding.named(policy.label())).isEqualTo(policy));
        assertThat(Scheme.named(" Time_Warp ")).isEqualTo(Scheme.TIME_WARP);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Shedding.named("red"))
                .withMessage("unknown shedding policy 'red': choose among fresh, off, on-off, ila-red, ila-rio");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Scheme.named(""))
                .withMessage("unknown scheme '': choose among versioned, oos, time-warp");
    }
}
