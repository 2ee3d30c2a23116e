package dev.mirrorwarp.core.recording;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Inputs;
import dev.mirrorwarp.core.rules.JoinDetails;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.plain.Fitter;
import dev.mirrorwarp.wire.plain.Form;
import dev.mirrorwarp.wire.protocol.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Fits a recording's commands to the game that runs now, and with them the inputs, options and claims that the engine's commands carry. */
final class CommandMigrator {
    private final GameRules rules;
    private final RecordingHeader header;
    private final Fitter fitter;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final UnaryOperator<Bytes> inputs;
    private final UnaryOperator<Bytes> options;
    private final UnaryOperator<Bytes> claims;

    /** By the recording's numbers. */
    private final Map<Integer, UnaryOperator<Bytes>> payloads = new HashMap<>();

    CommandMigrator(RecordingHeader header, GameRules rules) {
        this.rules = rules;
        this.header = header;
        fitter = new Fitter(rules.game().evolution(), header.version());
        RecordingHeader.commandsOf(rules).forEach(type -> numbers.put(type.name(), type.number()));
        inputs = nested(RecordingHeader.INPUT);
        options = nested(RecordingHeader.OPTIONS);
        claims = nested(RecordingHeader.CLAIMS);
    }

    /** A type's number now. If the game no longer has it, that is the complement of its number in the recording. */
    int typeOf(int recorded) {
        Set<String> seen = new HashSet<>();
        String name = header.commands().get(recorded).name();
        while (name != null && !numbers.containsKey(name) && seen.add(name)) {
            name = rules.game().evolution().renamed().get(name);
        }
        return numbers.getOrDefault(name, ~recorded);
    }

    Bytes payloadOf(int recorded, Bytes payload) {
        return payloads.computeIfAbsent(recorded, this::converterOf).apply(payload);
    }

    Bytes inputOf(Bytes value) {
        return inputs.apply(value);
    }

    private UnaryOperator<Bytes> converterOf(int recorded) {
        int number = typeOf(recorded);
        if (number < 0) {
            return UnaryOperator.identity();
        }
        Class<? extends Record> type = rules.commands().all().get(number);
        UnaryOperator<Bytes> outer = converter(header.commands().get(recorded).shape(), type);
        Codec<Record> codec = rules.commands().codec(number);
        boolean nests =
                type == Inputs.Input.class || type == RoomLifecycle.Join.class || type == RoomLifecycle.Watch.class;
        return nests ? payload -> codec.encode(withNested(codec.decode(outer.apply(payload)))) : outer;
    }

    private Record withNested(Record command) {
        if (command instanceof Inputs.Input input) {
            return new Inputs.Input(
                    input.connection(), input.tick(), input.delayMillis(), convert(input.value(), inputs));
        } else if (command instanceof RoomLifecycle.Join join) {
            return new RoomLifecycle.Join(
                    join.connection(), join.mayJoin(), join.mayCreate(), join.resumes(), convert(join.details()));
        }
        return new RoomLifecycle.Watch(convert(((RoomLifecycle.Watch) command).details()));
    }

    private JoinDetails convert(JoinDetails details) {
        return new JoinDetails(convert(details.options(), options), convert(details.claims(), claims));
    }

    /** What a client sent may have been of no type even then. Its rule then fails now as it did. */
    private static String convert(String base64, UnaryOperator<Bytes> converter) {
        try {
            return converter.apply(Bytes.ofBase64(base64)).toBase64();
        } catch (MalformedException e) {
            return base64;
        }
    }

    private UnaryOperator<Bytes> nested(String name) {
        Class<? extends Record> type =
                RecordingHeader.nestedIn(rules.kindOf(header.room())).get(name);
        return header.nested().stream()
                .filter(old -> old.name().equals(name) && type != null)
                .findAny()
                .map(old -> converter(old.shape(), requireNonNull(type)))
                .orElse(UnaryOperator.identity());
    }

    private <T> UnaryOperator<Bytes> converter(Bytes oldShape, Class<T> type) {
        if (oldShape.equals(Schema.describe(type))
                && header.version() == rules.game().version()) {
            return UnaryOperator.identity();
        }
        Form form = Form.of(oldShape);
        return value -> Codec.of(type).encode(fitter.fit(form.decode(value), type));
    }
}
