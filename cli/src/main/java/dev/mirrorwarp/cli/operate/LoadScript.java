package dev.mirrorwarp.cli.operate;

import dev.mirrorwarp.wire.plain.Form;
import dev.mirrorwarp.wire.plain.RandomValues;
import dev.mirrorwarp.wire.plain.UnfitException;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Schema;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * What bots send.
 *
 * @param first once each, in order
 * @param repeated one at random each time; if there are none, any of the game's commands
 */
public record LoadScript(List<Step> first, List<Step> repeated) {
    /** A command, with the fields that are not to be made up. */
    public record Step(String name, Object fields) {
        /** Reads {@code NAME} or {@code NAME=JSON}, or throws {@link IllegalArgumentException}. */
        public static Step parse(String text) {
            String[] parts = text.split("=", 2);
            try {
                return new Step(
                        parts[0].strip(),
                        parts.length == 1 ? Map.of() : JsonMapper.shared().readValue(parts[1], Object.class));
            } catch (JacksonException e) {
                throw new IllegalArgumentException(
                        "the fields of " + parts[0] + " are not JSON: " + e.getOriginalMessage(), e);
            }
        }
    }

    /**
     * A bot's command, counted from 0.
     *
     * @throws UnfitException if the game has no such command or fields
     */
    ClientMessage.Command command(Schema schema, long index, long number, RandomGenerator random) {
        List<Schema.Type> types = schema.commands();
        if (types.isEmpty()) {
            throw new UnfitException("the game has no commands");
        }
        Step step = index < first.size()
                ? first.get((int) index)
                : repeated.isEmpty()
                        ? new Step(types.get(random.nextInt(types.size())).name(), Map.of())
                        : repeated.get(random.nextInt(repeated.size()));
        Schema.Type type = types.stream()
                .filter(each -> each.name().equals(step.name))
                .findAny()
                .orElseThrow(() -> new UnfitException("the game has no command " + step.name + ": it has "
                        + types.stream().map(Schema.Type::name).toList()));
        return new ClientMessage.Command(
                number, type.number(), new RandomValues(random).sample(Form.of(type.shape()), step.fields, step.name));
    }
}
