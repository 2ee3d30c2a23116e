package dev.mirrorwarp.bench.physics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.football.Football;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FootballMatchTest {
    /** The time is virtual, so these follow from the layout and not from the machine. */
    @Test
    void anInputIsTimedOverItsPlayersOwnLinkAndDelay() {
        FootballMatch.Layout layout = new FootballMatch.Layout(
                new double[][] {{0, 200}, {200, 0}},
                List.of(
                        new FootballMatch.Seat(0, Duration.ofMillis(20)),
                        new FootballMatch.Seat(1, Duration.ofMillis(60))),
                0);

        FootballMatch.Figures figures = FootballMatch.play(Football.game(), layout, 1, Duration.ofSeconds(5));

        assertThat(Collections.min(figures.inputMillis().get(0))).isBetween(53.0, 60.0);
        assertThat(Collections.min(figures.inputMillis().get(1))).isBetween(93.0, 100.0);
        assertThat(figures.runsPerStep()).allMatch(runs -> runs > 1 && runs < 4);
    }
}
