package dev.mirrorwarp.core.node.session;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.node.scheduling.RoomHandle;
import dev.mirrorwarp.core.room.Allowance;
import dev.mirrorwarp.core.room.Origin;
import dev.mirrorwarp.core.room.PendingCommand;
import dev.mirrorwarp.core.room.Room;
import dev.mirrorwarp.core.rules.Inputs;
import dev.mirrorwarp.core.rules.Steps;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Op;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes one client's inputs to its room. An input holds until the next, so one that was refused would leave a key stuck. They wait
 * instead, and if there are too many, the newest takes the place of the one before.
 */
final class InputIntake {
    private static final int MAX_WAITING = 64;
    /** An input that has been held back for this long would act on a scene that has passed. */
    private static final long STALE_MICROS = 1_000_000;

    private final SessionContext context;
    private final RoomHandle room;
    private final Origin origin;
    private final long connection;
    private final Consumer<String> onMalformed;
    private final @Nullable Steps steps;
    private final Allowance allowance = new Allowance(Long.MIN_VALUE);
    private final Deque<ClientMessage.Input> waiting = new ArrayDeque<>(0);
    private long lastTick = -1;

    InputIntake(SessionContext context, RoomHandle room, Origin origin, long connection, Consumer<String> onMalformed) {
        this.onMalformed = onMalformed;
        this.context = context;
        this.room = room;
        this.origin = origin;
        this.connection = connection;
        steps = context.rules().kindOf(room.name()).steps();
    }

    /** Whether an input is within one for each tick, which the connection's rate limit spares. */
    boolean spend(long nowMicros) {
        return steps != null
                && allowance.spend(1_000_000 / steps.ticks().perSecond(), Client.SAVINGS_MICROS, nowMicros);
    }

    /** Throws {@link MalformedException} if no well-behaved client would have sent it. */
    void receive(ClientMessage.Input input, boolean withinRate) {
        if (steps == null) {
            throw new MalformedException("the room has no step, and takes no inputs");
        }
        if (input.payload().length() > ClientMessage.MAX_INPUT_BYTES) {
            throw new MalformedException("an input has at most " + ClientMessage.MAX_INPUT_BYTES + " bytes");
        }
        if (input.tick() <= lastTick) {
            return;
        }
        // One input from a clock that is far ahead must not shut out all that follow.
        if (input.tick() <= steps.ticks().at(context.stamper().micros() + ClientMessage.MAX_INPUT_LEAD_MICROS)) {
            lastTick = input.tick();
        }
        if (!withinRate || waiting.size() == MAX_WAITING) {
            waiting.pollLast();
        }
        waiting.add(input);
        if (withinRate) {
            drain();
        }
    }

    /** Submits what has been waiting, as far as the mesh has room. */
    void drain() {
        while (!waiting.isEmpty()
                && context.admission().admits(room.name(), context.stamper().micros())) {
            ClientMessage.Input next = waiting.remove();
            Record input = new Inputs.Input(
                    connection, next.tick(), delayMillis(), next.payload().toBase64());
            context.scheduler()
                    .submit(
                            room,
                            PendingCommand.of(
                                            context.rules(),
                                            origin,
                                            Header.UNNUMBERED,
                                            input,
                                            PendingCommand.Kind.CHECKED)
                                    .onDone(this::done));
        }
        dropStale();
    }

    /** What an update at a time tells the client of the room's steps, if it has any. */
    Op.@Nullable Tick tickOf(Room shown, long micros) {
        return steps == null ? null : new Op.Tick(steps.tickOf(shown.timeline().known(), micros), delayMillis());
    }

    /** The newest of them stays, since it held until the next: without a release, a second press would not count. */
    private void dropStale() {
        ClientMessage.Input newest = null;
        while (!waiting.isEmpty()
                && waiting.element().tick()
                        < requireNonNull(steps).ticks().at(context.stamper().lastMicros() - STALE_MICROS)) {
            newest = waiting.remove();
        }
        if (newest != null) {
            waiting.addFirst(newest);
        }
    }

    private void done(PendingCommand input) {
        if (input.verdict() == Verdict.MALFORMED) {
            onMalformed.accept(input.detail());
        }
    }

    private long delayMillis() {
        long farthestMicros = 0;
        for (long home : room.seats().homes()) {
            farthestMicros = Math.max(farthestMicros, context.oneWayMicros().applyAsLong(home));
        }
        return requireNonNull(steps).delayMillis(farthestMicros);
    }
}
