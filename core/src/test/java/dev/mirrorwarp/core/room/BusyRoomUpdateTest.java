package dev.mirrorwarp.core.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.event.Stamp;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BusyRoomUpdateTest {
    record Wave() {}

    private final LoneRoom lone = new LoneRoom(
            Game.builder("waves").command(Wave.class, (wave, world) -> {}).build());

    @BeforeEach
    void loadAndFallBehind() {
        lone.turn(0, 0, false);
        for (int number = 1; number <= 5; number++) {
            lone.receive(new Stamp(0, 1, number), false, new Wave());
        }
    }

    @Test
    void anUpdateWaitsUntilTheRoomHasCaughtUp() {
        assertThat(updatesInTurnsOf(1_000)).containsExactly(false, false, false, false, true, false);
    }

    @Test
    void butNotForLong() {
        assertThat(updatesInTurnsOf(30_000)).containsExactly(false, false, true, false, false, false);
    }

    /** Only the first turn asks for one. */
    private List<Boolean> updatesInTurnsOf(long micros) {
        return IntStream.range(0, 6)
                .mapToObj(turn -> lone.turn(micros, 0, turn == 0).refreshedView())
                .toList();
    }
}
