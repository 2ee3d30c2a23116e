package dev.mirrorwarp.workers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.RoomLoader;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.room.EventSource;
import dev.mirrorwarp.core.room.Room;
import dev.mirrorwarp.core.room.RoomSettings;
import dev.mirrorwarp.core.room.RoomTurn;
import dev.mirrorwarp.core.room.TurnInput;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RuleGuard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The test is the watchdog's thread, and so decides when it ticks. The rule waits, and takes no processor time. */
@Timeout(60)
class WatchdogTest {
    private static final Duration LIMIT = Duration.ofMillis(200);

    /** A call that waits has twice the limit, from the tick that first sees it. */
    private static final long ALLOWED_TICKS = 1 + 2 * LIMIT.toMillis() / Watchdog.TICK_MILLIS;

    private final List<RoomTurn> handedBack = new ArrayList<>();
    private final RoomTurn turn = new RoomTurn(emptyRoom(), TurnInput.LOADING, handedBack::add);
    private final Semaphore entered = new Semaphore(0);
    private final Semaphore mayReturn = new Semaphore(0);
    private final RoomThread thread = new RoomThread("room", () -> {
        callRule();
        callRule();
    });
    private final AtomicLong freeMebibytes = new AtomicLong(1_000);
    private final Watchdog watchdog = new Watchdog(thread, LIMIT, () -> freeMebibytes.get() << 20);
    private final Queue<byte[]> allocated = new ConcurrentLinkedQueue<>();
    private volatile int mebibytesToTake;

    @BeforeEach
    void enterTheRule() throws InterruptedException {
        thread.start();
        entered.acquire();
    }

    @AfterEach
    void endTheThread() throws InterruptedException {
        mayReturn.release(2);
        thread.join();
    }

    @Test
    void aPauseOfTheWatchdogIsNotCounted() throws InterruptedException {
        assertThat(watchdog.tick(turn)).isFalse();

        Thread.sleep(5 * LIMIT.toMillis());

        assertWaitsFor(ALLOWED_TICKS - 1);
        assertThat(watchdog.tick(turn)).isTrue();
        assertThat(thread.isAbandoned()).isTrue();
        assertThat(handedBack).containsExactly(turn);
    }

    @Test
    void eachCallHasTheWholeLimit() throws InterruptedException {
        assertWaitsFor(ALLOWED_TICKS);

        mayReturn.release();
        entered.acquire();

        assertWaitsFor(ALLOWED_TICKS);
        assertThat(watchdog.tick(turn)).isTrue();
    }

    @Test
    void aCallThatFillsTheHeapIsStoppedWhileMostOfItIsFree() throws InterruptedException {
        freeMebibytes.set(100);
        assertWaitsFor(1);

        take(10);
        freeMebibytes.set(70);

        assertThat(watchdog.tick(turn)).isTrue();
    }

    @Test
    void garbageIsNoFaultEvenInAHeapThatIsNearlyFull() throws InterruptedException {
        freeMebibytes.set(5);
        assertWaitsFor(1);

        take(10);

        assertWaitsFor(2);
    }

    @Test
    void aCallIsNotBlamedForWhatOthersTake() throws InterruptedException {
        freeMebibytes.set(100);
        assertWaitsFor(1);

        take(1);
        freeMebibytes.set(30);

        assertWaitsFor(2);
    }

    @Test
    void anErrorOnAnAbandonedThreadsWayOutIsNotTheEnginesFailure() throws Exception {
        Semaphore mayLeave = new Semaphore(0);
        Consumer<Room> runaway = room -> {
            try {
                room.executor().guard().call("the rule", null, () -> {
                    entered.release();
                    mayLeave.acquireUninterruptibly();
                    return true;
                });
            } catch (RuleGuard.Abandoned abandoned) {
                throw new OutOfMemoryError();
            }
        };
        RoomTurn lost = new RoomTurn(
                emptyRoom(),
                new TurnInput(0, 0, 0, List.of(runaway), false, false, Long.MAX_VALUE, 0, Set.of()),
                handedBack::add);
        FutureTask<Boolean> step = new FutureTask<>(() -> lost.step(0));
        new RoomThread("lost", step).start();
        entered.acquire();

        RuleGuard guard = lost.guard();
        lost.abandon(guard.abandon(guard.currentCall(), "ran away", new StackTraceElement[0]));
        mayLeave.release();

        assertThatThrownBy(step::get).hasCauseInstanceOf(RuleGuard.Abandoned.class);
        assertThat(handedBack).containsExactly(lost);
    }

    /** Has the rule allocate, within the call that it is in. */
    private void take(int mebibytes) throws InterruptedException {
        mebibytesToTake = mebibytes;
        mayReturn.release();
        entered.acquire();
        mebibytesToTake = 0;
        assertThat(allocated).hasSize(1);
    }

    private void assertWaitsFor(long ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            assertThat(watchdog.tick(turn)).as("tick " + tick).isFalse();
        }
        assertThat(handedBack).isEmpty();
    }

    private void callRule() {
        turn.guard().call("the rule", null, () -> {
            entered.release();
            mayReturn.acquireUninterruptibly();
            if (mebibytesToTake > 0) {
                allocated.add(new byte[mebibytesToTake << 20]);
                entered.release();
                mayReturn.acquireUninterruptibly();
            }
            return true;
        });
    }

    private static Room emptyRoom() {
        GameRules rules = new GameRules(Game.builder("empty").build(), () -> {
            throw new AssertionError("nothing here is random");
        });
        EventSource events = new EventSource() {
            @Override
            public OwnEvent stamp(Function<Stamp, Event> maker) {
                throw new UnsupportedOperationException("there is no mirror");
            }

            @Override
            public long gameMicros() {
                return 0;
            }
        };
        RoomLoader noRows = new RoomLoader() {
            @Override
            public List<Row> nextPage() {
                return List.of();
            }

            @Override
            public void verify(RoomSummary loaded) {}
        };
        RoomSettings settings =
                new RoomSettings("a", Scheme.VERSIONED, new Shedding.Fresh(), 100_000, 16_666, RecordingScope.NONE);
        return new Room("room", rules, settings, events, noRows, 1);
    }
}
