package dev.mirrorwarp.core.rules;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Buttons;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.Ticks;
import dev.mirrorwarp.wire.plain.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Takes players' inputs to the steps that they are for.
 *
 * <p>An input sets a timer for just before its tick, which puts it in the game's table. There it stays until the next. So a late input
 * re-runs only the steps from its tick on, and none if it is what the table held already.
 *
 * <p>An input that misses its tick takes the first that it can make. Those behind it move back by as much, so a bunch is played with the
 * spacing that the player gave it. The player then makes up one tick in every two.
 */
public final class Inputs {
    /**
     * From a player's home.
     *
     * @param tick the one that their client asks for
     * @param value encoded, in Base64
     */
    public record Input(long connection, long tick, long delayMillis, String value) {}

    /** {@code version} is the game's, since no migration looks into {@code value}. */
    @StoredAs("$ApplyInput")
    record ApplyInput(PlayerId player, long connection, int version, String value, String buttons) {}

    /** Inputs whose ticks a slowed or quarantined room has left out. Each step takes one. */
    record Overdue(List<ApplyInput> inputs) {}

    /** A player's last input: the tick that it asked for, the first that it could have had, and the one that it got. */
    record Last(long asked, long earliest, long tick, String buttons) {}

    private static final Table<PlayerId, Last> LAST = Table.of("$lastInput", PlayerId.class, Last.class);
    private static final Table<PlayerId, Overdue> OVERDUE =
            Table.of("$overdueInputs", PlayerId.class, Overdue.class).orElse(new Overdue(List.of()));
    static final List<Table<?, ?>> TABLES = List.of(LAST, OVERDUE);

    private static final String TIMER_PREFIX = "input ";
    private static final int MAX_OVERDUE = 8;

    /** How far ahead a client may ask, and how much of a bunch keeps its spacing. */
    private static final long MAX_SHIFT_MICROS = 250_000;

    /** With taps waiting for this long, further ones replace the last. Only a program taps more often than the room steps. */
    private static final long MAX_BACKLOG_MICROS = 1_000_000;

    private Inputs() {}

    /** Whether a timer is one that applies an input. Slowing a room does nothing about those. */
    public static boolean isTimer(Key row) {
        return TimerRow.isEngines(row)
                && !row.equals(Steps.TIMER)
                && TimerRow.nameOf(row).orElse("").startsWith(TIMER_PREFIX);
    }

    /** Whether a row only serves to take inputs to their ticks. */
    public static boolean isBookkeeping(Key row, GameRules rules) {
        return row.table() == rules.table(LAST).number()
                || row.table() == rules.table(OVERDUE).number();
    }

    /** Makes the inputs that wait in a row this version's, given what converts a value. A mirror drops them instead, since its players send theirs again. */
    public static Row migrate(Row row, UnaryOperator<Bytes> convert, GameRules rules) {
        Value value = row.value();
        UnaryOperator<ApplyInput> migrate = old -> new ApplyInput(
                old.player,
                old.connection,
                rules.game().version(),
                convert.apply(Bytes.ofBase64(old.value)).toBase64(),
                old.buttons);
        if (value != null && row.key().table() == Key.TIMERS && isTimer(row.key())) {
            TimerRow timer = TimerRow.of(value);
            Codec<ApplyInput> codec = Codec.of(ApplyInput.class);
            Bytes payload = codec.encode(migrate.apply(codec.decode(timer.payload())));
            return new Row(row.key(), new TimerRow(timer.due(), timer.type(), payload, 0).toValue());
        } else if (value != null && row.key().table() == rules.table(OVERDUE).number()) {
            Codec<Overdue> codec = rules.table(OVERDUE).values();
            return new Row(
                    row.key(),
                    new Value(
                            codec.encode(new Overdue(
                                    value.as(codec).inputs.stream().map(migrate).toList())),
                            null));
        }
        return row;
    }

    /** Whose input such a timer applies. */
    public static String playerOf(Key timer) {
        return TimerRow.nameOf(timer).orElseThrow().split(" ", 3)[2];
    }

    static EventHandler command() {
        return EventHandler.ofEngine(Input.class, Inputs::file);
    }

    static EventHandler timer() {
        return EventHandler.ofEngine(ApplyInput.class, Inputs::arrive);
    }

    /** In a quarantined room it checks only the structure. An input that its constructor refuses then fails when it is applied. */
    static void check(Input input, Steps steps, GameRules rules, boolean quarantined) {
        Bytes value = Bytes.ofBase64(input.value);
        if (quarantined) {
            Form.of(steps.inputs().valueType()).decode(value);
        } else {
            rules.table(steps.inputs()).values().decodeFinite(value);
        }
    }

    /** The player's client has gone, and with it whatever it was pressing. */
    static void release(PlayerId player, RuleContext world) {
        Steps steps = world.kind.steps();
        if (steps != null) {
            world.buffer.write(world.rules.table(steps.inputs()).key(player), null);
        }
        restart(player, world);
    }

    /** The player has a new connection. What the old one had waiting will not apply, so nothing has to stay behind it. */
    static void restart(PlayerId player, RuleContext world) {
        if (world.has(LAST, player)) {
            world.remove(LAST, player);
            world.remove(OVERDUE, player);
        }
    }

    private static void file(Input input, RuleContext world) {
        PlayerId player = world.player();
        if (!isConnected(player, input.connection, world)) {
            return;
        }
        Steps steps = requireNonNull(world.kind.steps());
        Ticks ticks = steps.ticks();
        long earliest = ticks.after(world.stamp.micros() + 1_000 * input.delayMillis + 1);
        long asked = Math.min(input.tick, earliest + ticks.covering(MAX_SHIFT_MICROS));
        String buttons = Buttons.of(world.rules.table(steps.inputs()).valueShape(), Bytes.ofBase64(input.value))
                .toBase64();
        Last wanted = new Last(asked, earliest, Math.max(asked, earliest), buttons);
        long tick = world.find(LAST, player)
                .map(last -> tickBehind(last, wanted, ticks))
                .orElse(wanted.tick);
        world.put(LAST, player, new Last(asked, earliest, tick, buttons));
        world.scheduleAt(
                TimerRow.engineKeyOf(TIMER_PREFIX + tick + " " + player.name()),
                ticks.microsOf(tick) - 1,
                new ApplyInput(player, input.connection, world.rules.game().version(), input.value, buttons));
    }

    /** Returns the last input's own tick, if the next is to replace it. */
    private static long tickBehind(Last last, Last next, Ticks ticks) {
        long shift = Math.min(last.tick - last.asked, ticks.covering(MAX_SHIFT_MICROS));
        long madeUp = next.earliest / 2 - last.earliest / 2;
        boolean isTap =
                !next.buttons.equals(last.buttons) && last.tick - next.earliest < ticks.covering(MAX_BACKLOG_MICROS);

        return Math.max(Math.max(next.tick, next.asked + shift - madeUp), last.tick + (isTap ? 1 : 0));
    }

    /** A step is about to run. */
    static void applyOverdue(RuleContext world) {
        world.scan(OVERDUE).forEach((player, overdue) -> {
            List<ApplyInput> rest = overdue.inputs.subList(1, overdue.inputs.size());
            if (rest.isEmpty()) {
                world.remove(OVERDUE, player);
            } else {
                world.put(OVERDUE, player, new Overdue(rest));
            }
            world.regardless(null, () -> apply(overdue.inputs.get(0), world));
        });
    }

    private static void arrive(ApplyInput input, RuleContext world) {
        if (!isCurrent(input, world)) {
            return;
        }
        List<ApplyInput> overdue = new ArrayList<>(world.get(OVERDUE, input.player).inputs);
        if (overdue.isEmpty()
                && !world.health().isQuarantined()
                && Steps.nextMicros(world.buffer) == world.stamp.micros() + 1) {
            apply(input, world);
            return;
        }
        int last = overdue.size() - 1;
        if (overdue.size() == MAX_OVERDUE
                || (last >= 0 && overdue.get(last).buttons.equals(input.buttons))) {
            overdue.remove(last);
        }
        overdue.add(input);
        world.put(OVERDUE, input.player, new Overdue(overdue));
    }

    private static void apply(ApplyInput input, RuleContext world) {
        if (isCurrent(input, world)) {
            Table<PlayerId, ?> table = requireNonNull(world.kind.steps()).inputs();
            // One small row for each seat cannot fill a room.
            world.callGameUncapped("the input's constructor", () -> put(table, input, world));
        }
    }

    private static boolean isCurrent(ApplyInput input, RuleContext world) {
        return world.kind.steps() != null
                && input.version == world.rules.game().version()
                && isConnected(input.player, input.connection, world);
    }

    private static <I> void put(Table<PlayerId, I> table, ApplyInput input, RuleContext world) {
        TableCodec<PlayerId, I> codec = world.rules.table(table);
        Key row = codec.key(input.player);
        I value = codec.values().decodeFinite(Bytes.ofBase64(input.value));
        world.buffer.write(row, codec.value(row, codec.values().encode(value)));
    }

    private static boolean isConnected(PlayerId player, long connection, RuleContext world) {
        return world.find(RoomLifecycle.SEATS, player)
                .filter(seat -> !seat.away() && seat.connection().id() == connection)
                .isPresent();
    }
}
