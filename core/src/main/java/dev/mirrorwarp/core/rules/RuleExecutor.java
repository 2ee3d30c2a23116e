package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a game's code for one room, on one thread at a time. After a {@link Runaway} the room takes a new one. */
public final class RuleExecutor {
    /** Gives what {@link EventRandom#seedOf} does. */
    public interface Seeds {
        Bytes of(String room, long cut);
    }

    private record Seeded(String room, long cut, Secret secret) {}

    private static final int MAX_SCRATCH_BYTES = 512;

    private final GameRules rules;
    private final RuleGuard guard = new RuleGuard();

    /** Its own, since a secret is not safe for two threads. */
    private @Nullable Secret worldSecret;

    private final Seeds seeds;
    private @Nullable Seeded seeded;

    /** A command that its home has just decoded for its check, so that its first run need not do so again. */
    private @Nullable Bytes checkedPayload;

    private @Nullable Record checkedCommand;

    /** Only during the run that finds the line at which a rule is not deterministic. */
    @Nullable
    RuleTrace trace;

    private @Nullable RuleId lastTimer;
    private ByteWriter scratch = new ByteWriter();
    private String lastRoom = "";
    private KindRules lastKind;

    public RuleExecutor(GameRules rules) {
        this(rules, null);
    }

    /** Without {@code seeds}, random numbers derive from the world's secret. */
    public RuleExecutor(GameRules rules, @Nullable Seeds seeds) {
        this.rules = rules;
        this.seeds = seeds != null ? seeds : (room, cut) -> EventRandom.seedOf(worldSecret(), room, cut);
        lastKind = rules.kindOf(lastRoom);
    }

    public KindRules kindOf(String room) {
        if (!room.equals(lastRoom)) {
            lastKind = rules.kindOf(room);
            lastRoom = room;
        }
        return lastKind;
    }

    public GameRules rules() {
        return rules;
    }

    public RuleGuard guard() {
        return guard;
    }

    /**
     * Runs a command.
     *
     * @throws Runaway if the game's code does
     */
    public RuleResult run(Event event, RowSource source, @Nullable Ruling ruling) {
        count(rules.commands(), event.type(), event.stamp());
        return rules.onDifference() == null
                ? runCommand(event, source, guard, ruling)
                : checked(() -> runCommand(event, source, guard, ruling));
    }

    /** Fails a command of which only the header may be known, as a ruling says. */
    public RuleResult fail(Header header, RowSource source, Ruling ruling) {
        RuleContext world = new RuleContext(this, guard, source, header, ruling);
        return world.attempt((payload, same) -> world.callGame("the rule", () -> {}), Bytes.EMPTY);
    }

    /**
     * Runs a superseded command because something needs its values. Its rule has already returned at its home, so it cannot
     * be abandoned, and may run in the middle of the engine's bookkeeping or of another rule.
     *
     * @throws Runaway if it meets an error even so
     */
    public RuleResult fill(Event event, RowSource source) {
        return runCommand(event, source, new RuleGuard(), null);
    }

    /**
     * Runs the timer with this stamp, unless its row no longer holds it.
     *
     * @throws Runaway if the game's code does
     */
    public RuleResult runTimer(Stamp stamp, String room, Key row, RowSource source, @Nullable Ruling ruling) {
        lastTimer = null;
        Value value = source.read(row);
        TimerRow timer = value == null ? null : TimerRow.of(value);
        if (timer == null || !timer.due().equals(stamp)) {
            return RuleResult.CANCELLED;
        }
        if (!Envelope.isOutgoing(row)) {
            count(rules.timers(), timer.type(), stamp);
            lastTimer =
                    new RuleId(Envelope.isIncoming(row) ? RuleId.Trigger.MESSAGE : RuleId.Trigger.TIMER, timer.type());
        }
        return checked(() -> {
            RuleContext world = new RuleContext(this, source, stamp, room, ruling);
            return world.fire(row, timer);
        });
    }

    /** The rule that {@link #runTimer} last ran, unless that timer was cancelled or only saw a message off. */
    public @Nullable RuleId lastTimer() {
        return lastTimer;
    }

    /** Says what a payload decodes to. Decoded values are immutable, so the rule may have the same one. */
    public void remember(Bytes payload, Record command) {
        checkedPayload = payload;
        checkedCommand = command;
    }

    @SuppressWarnings("ReferenceEquality") // Another type's payload may have equal bytes.
    <T extends Record> T decode(Bytes payload, Class<T> type, Codec<T> codec) {
        return payload == checkedPayload && type.isInstance(checkedCommand)
                ? type.cast(checkedCommand)
                : codec.decode(payload);
    }

    /** The same on all mirrors, and another in any other world. It gives away no random number. */
    long worldTag() {
        return (long) (new EventRandom(worldSecret(), new Stamp(0, 0, 0)).fraction() * 0x1.0p53);
    }

    /** Through a buffer that stays in the processor's cache, unless a large value has grown it. */
    <T> Bytes encode(Codec<T> codec, T value) {
        codec.write(value, scratch.clear());
        Bytes bytes = scratch.toBytes();
        if (bytes.length() > MAX_SCRATCH_BYTES) {
            scratch = new ByteWriter();
        }
        return bytes;
    }

    EventRandom random(String room, Stamp stamp) {
        if (seeded == null || seeded.cut != stamp.cut() || !seeded.room.equals(room)) {
            seeded = new Seeded(
                    room, stamp.cut(), new Secret(seeds.of(room, stamp.cut()).toArray()));
        }
        return new EventRandom(seeded.secret, stamp);
    }

    private Secret worldSecret() {
        if (worldSecret == null) {
            worldSecret = rules.worldSecret();
        }
        return worldSecret;
    }

    private RuleResult runCommand(Event event, RowSource source, RuleGuard guard, @Nullable Ruling ruling) {
        RuleContext world = new RuleContext(this, guard, source, event.header(), ruling);
        return world.attempt(world.kind.commandHandler(event.type()).action(), event.payload());
    }

    private void count(RecordTypes types, int type, Stamp stamp) {
        BiConsumer<String, Stamp> onRun = rules.onRun();
        if (onRun != null) {
            onRun.accept(types.storedNameOf(type), stamp);
        }
    }

    private RuleResult checked(Supplier<RuleResult> run) {
        RuleResult result = run.get();
        Consumer<String> onDifference = rules.onDifference();
        if (onDifference != null) {
            RuleResult again = run.get();
            if (!DeterminismCheck.agree(result, again)) {
                onDifference.accept(DeterminismCheck.describe(result, again, traced(run), rules));
            }
        }
        return result;
    }

    private RuleTrace traced(Supplier<RuleResult> run) {
        RuleTrace started = new RuleTrace();
        trace = started;
        try {
            RuleResult unused = run.get();
            return started;
        } finally {
            trace = null;
        }
    }
}
