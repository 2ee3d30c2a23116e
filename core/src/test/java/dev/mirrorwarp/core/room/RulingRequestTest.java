package dev.mirrorwarp.core.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.DedupState;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RulingRequestTest {
    record Arm() {}

    record Cancel() {}

    record Tick() {}

    record Overflow() {}

    private static final long TIMER_MICROS = 500_000;

    private final LoneRoom lone = new LoneRoom(Game.builder("timers")
            .command(Arm.class, (arm, world) -> {
                world.schedule(Duration.ofMillis(100), new Tick());
                world.schedule(Duration.ofMillis(100), new Tick());
                world.schedule("last", Duration.ofMillis(250), new Tick());
            })
            .command(Cancel.class, (cancel, world) -> world.cancel("last"))
            .command(Overflow.class, (overflow, world) -> {
                throw new StackOverflowError();
            })
            .timer(Tick.class, (tick, world) -> {})
            .build());

    private final Room room = lone.room;

    /** A timer that is cancelled stays in the queue until that is final, so a room that is behind may ask for a ruling on it. */
    @Test
    void aRequestHoldsItsCutOpenAfterItsTimerHasGone() {
        lone.receive(new Stamp(0, 1, 1), false, new Arm());
        lone.receive(new Stamp(0, 1, 2), false, new Cancel());
        step(0, 0);
        step(0, 0);
        step(0, 0);
        step(TIMER_MICROS, 0);
        step(TIMER_MICROS, 0);
        assertThat(room.request().stamp().cut()).isEqualTo(2);

        step(0, 1);

        assertThat(room.timeline().nextTimer()).isNull();
        assertThat(room.firstOpenCut()).isEqualTo(2);
    }

    /** Folding the first cut frees the player's command number, to which the runaway has yet to write. */
    @Test
    void aCommandThatWaitsForItsRulingKeepsItsPlayersNumber() {
        lone.nowMicros = 1_000_000;
        lone.receive(new Stamp(0, 1, 1), true, new Cancel());
        Stamp runaway = new Stamp(300_000, 1, 2);
        lone.receive(runaway, false, new Overflow());
        IntStream.range(0, 3).forEach(turn -> step(0, 0));
        step(0, 1);

        room.rule(room.request());
        step(0, 1);

        assertThat(DedupState.of(room.timeline().known().read(Key.commandNumberOf(new PlayerId("ada"))))
                        .number())
                .isEqualTo(2);
    }

    private void step(long costMicros, long finalCut) {
        lone.turn(costMicros, finalCut, false);
    }
}
