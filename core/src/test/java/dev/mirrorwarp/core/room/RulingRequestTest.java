package dev.mirrorwarp.core.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.DedupState;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.RoomLoader;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.core.rules.GameRules;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RulingRequestTest {
    record Arm() {}

    record Cancel() {}

    record Tick() {}

    record Overflow() {}

    private static final long TIMER_MICROS = 500_000;

    private final GameRules rules = new GameRules(
            Game.builder("timers")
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
                    .build(),
            () -> new Secret(new byte[32]));

    private long nowMicros = 100_001;
    private final Room room = new Room(
            "hall",
            rules,
            new RoomSettings("a", Scheme.VERSIONED, new Shedding.Fresh(), 150_000, 16_666, RecordingScope.NONE),
            new EventSource() {
                @Override
                public OwnEvent stamp(Function<Stamp, Event> maker) {
                    throw new AssertionError("it has no commands");
                }

                @Override
                public long gameMicros() {
                    return nowMicros;
                }
            },
            new RoomLoader() {
                @Override
                public List<Row> nextPage() {
                    return List.of();
                }

                @Override
                public void verify(RoomSummary loaded) {}
            },
            1);

    /** A timer that is cancelled stays in the queue until that is final, so a room that is behind may ask for a ruling on it. */
    @Test
    void aRequestHoldsItsCutOpenAfterItsTimerHasGone() {
        room.receive(event(1, new Arm()), null);
        room.receive(event(2, new Cancel()), null);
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
        nowMicros = 1_000_000;
        room.receive(event(new Stamp(0, 1, 1), true, new Cancel()), null);
        Stamp runaway = new Stamp(300_000, 1, 2);
        room.receive(event(runaway, false, new Overflow()), null);
        IntStream.range(0, 3).forEach(turn -> step(0, 0));
        step(0, 1);

        room.rule(room.request());
        step(0, 1);

        assertThat(DedupState.of(room.timeline().known().read(Key.commandNumberOf(new PlayerId("ada"))))
                        .number())
                .isEqualTo(2);
    }

    private Event event(int number, Record command) {
        return event(new Stamp(0, 1, number), false, command);
    }

    private Event event(Stamp stamp, boolean seated, Record command) {
        int type = rules.commands().numberOf(command);
        return new Event(
                new Header(stamp, "hall", new PlayerId("ada"), stamp.sequence(), seated, false, null),
                type,
                rules.commands().codec(type).encode(command));
    }

    private void step(long costMicros, long finalCut) {
        RoomTurn turn = new RoomTurn(
                room,
                new TurnInput(nowMicros, nowMicros, finalCut, List.of(), true, false, Long.MAX_VALUE, Set.of()),
                RoomTurn::output);
        turn.step(0);
        nowMicros += costMicros;
        turn.finish(costMicros);
    }
}
