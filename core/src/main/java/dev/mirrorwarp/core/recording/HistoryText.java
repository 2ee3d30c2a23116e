package dev.mirrorwarp.core.recording;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.internal.Texts;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.Envelope;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Inputs;
import dev.mirrorwarp.core.rules.RecordTypes;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.Steps;
import dev.mirrorwarp.core.rules.TableCodec;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Puts rows and events into words, for a developer. The text may hold anything that a player has typed. */
public final class HistoryText {
    private static final int MAX_POINTS = 2_000;

    private final GameRules rules;
    private final Map<Integer, TableCodec<?, ?>> tables = new HashMap<>();

    public HistoryText(GameRules rules) {
        this.rules = rules;
        rules.tables().forEach(table -> tables.put(table.number(), table));
    }

    /** Whether a row is one that a game's author knows of. */
    public boolean isGames(Key key) {
        return key.table() == Key.TIMERS ? RecordedEvent.isRecorded(key, rules) : rules.isGameTable(key.table());
    }

    public String table(int number) {
        return number == Key.TIMERS
                ? "timers"
                : requireNonNull(tables.get(number)).table().name();
    }

    /** Like {@code scores[ada]}. */
    public String key(Key key) {
        return table(key.table()) + "[" + keyAlone(key) + "]";
    }

    public String keyAlone(Key key) {
        if (key.table() != Key.TIMERS) {
            return decoded(requireNonNull(tables.get(key.table())).keys(), key.bytes());
        } else if (Envelope.isOutgoing(key)) {
            return "message to " + Envelope.of(key).to();
        }
        return Envelope.isIncoming(key)
                ? "message from " + Envelope.of(key).from()
                : TimerRow.nameOf(key).orElse("unnamed");
    }

    public String value(Row row) {
        Value value = row.value();
        if (value == null) {
            return "no row";
        } else if (row.key().table() != Key.TIMERS) {
            return decoded(requireNonNull(tables.get(row.key().table())).values(), value.bytes());
        }
        TimerRow timer = TimerRow.of(value);
        return decoded(rules.timers().codec(timer.type()), timer.payload()) + " at game time "
                + timer.due().micros() / 1_000 + " ms";
    }

    public String effects(List<EmittedEffect> effects) {
        return effects.isEmpty()
                ? "no effect"
                : effects.stream().map(HistoryText::effect).collect(Collectors.joining(", "));
    }

    public static String effect(EmittedEffect effect) {
        Audience audience = effect.audience();
        return shortened(effect.value())
                + (audience instanceof Audience.Only only
                        ? " for " + only.player()
                        : audience instanceof Audience.Nobody ? " for nobody" : "");
    }

    /** Like {@code rejected (too far)}. */
    public static String outcome(Outcome outcome, String cause) {
        return outcome.name().toLowerCase(Locale.ROOT) + (cause.isEmpty() ? "" : " (" + shortened(cause) + ")");
    }

    /** The code that an event runs, as its author would call it. */
    public String rule(PlayedEvent event) {
        if (event.payload() == null) {
            return event.header() == null ? "a timer" : "a command";
        } else if (event.isStep()) {
            return "the step";
        }
        Class<?> type = typeOf(event);
        if (type == Inputs.Input.class || event.appliesInput()) {
            return "an input";
        } else if (type == RoomLifecycle.Join.class) {
            return "a join (onCreate, onJoin)";
        } else if (event.timerRow() != null && Envelope.isOutgoing(event.timerRow())) {
            return "a message leaving";
        }
        return (isEngines(type) ? "the engine's " : "the rule for ") + type.getSimpleName();
    }

    /** The command, timer or message itself; empty where the name of its rule says all. */
    public String record(PlayedEvent event) {
        Bytes payload = event.payload();
        Steps steps = rules.kindOf(event.header() == null ? "" : event.header().room())
                .steps();
        if (payload == null || event.isStep()) {
            return "";
        } else if (steps != null && event.isInput(rules)) {
            Inputs.Input input =
                    (Inputs.Input) typesOf(event).codec(event.type()).decode(payload);
            return decoded(rules.table(steps.inputs()).values(), Bytes.ofBase64(input.value()));
        }
        boolean isBookkeeping =
                isEngines(typeOf(event)) && !(event.header() != null && rules.isForBackend(event.type()));
        return isBookkeeping ? "" : decoded(typesOf(event).codec(event.type()), payload);
    }

    /** Who sent an event; empty for a timer. */
    public String sender(PlayedEvent event) {
        Header header = event.header();
        Key row = event.timerRow();
        if (header != null) {
            return event.payload() != null && rules.isForBackend(event.type())
                    ? "the backend"
                    : header.player().name();
        } else if (row != null && event.appliesInput()) {
            return Inputs.playerOf(row);
        }
        return row != null && Envelope.isIncoming(row)
                ? "room " + Envelope.of(row).from()
                : "";
    }

    /** Like {@code the rule for Shoot, from ada}. */
    public String event(PlayedEvent event) {
        String sender = sender(event);
        return rule(event) + (sender.isEmpty() ? "" : ", from " + sender);
    }

    /** The class of an event's command, timer or message; {@link Record} itself if that is not known. */
    public Class<?> typeOf(PlayedEvent event) {
        return event.payload() == null ? Record.class : typesOf(event).all().get(event.type());
    }

    private static boolean isEngines(Class<?> type) {
        return type.getPackageName().equals(GameRules.class.getPackageName());
    }

    private RecordTypes typesOf(PlayedEvent event) {
        return event.header() == null ? rules.timers() : rules.commands();
    }

    /** Decoding runs the record's constructor, which may refuse now what it took then. */
    private static String decoded(Codec<?> codec, Bytes bytes) {
        try {
            return shortened(codec.decode(bytes));
        } catch (RuntimeException e) {
            return "a value that the game refuses";
        }
    }

    private static String shortened(Object value) {
        return Texts.shortened(value.toString(), MAX_POINTS);
    }
}
