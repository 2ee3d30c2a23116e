package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.RoomNames;
import dev.mirrorwarp.core.store.RowMigrator;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * What a recording is of, and the types that it was written under.
 *
 * @param catalog of tables, timers and effects, as in a data directory
 * @param commands by number. The names of the engine's begin with a dollar sign
 * @param nested the game's types that travel inside the engine's commands
 */
public record RecordingHeader(
        String game, int version, String room, Bytes catalog, List<Schema.Type> commands, List<Schema.Type> nested) {
    static final String INPUT = "input";
    static final String OPTIONS = "options";
    static final String CLAIMS = "claims";

    static RecordingHeader of(GameRules rules, String room) {
        List<Schema.Type> nested = new ArrayList<>();
        nestedIn(rules.kindOf(room))
                .forEach((name, type) -> nested.add(new Schema.Type(nested.size(), name, Schema.describe(type))));
        return new RecordingHeader(
                rules.game().name(),
                rules.game().version(),
                room,
                RowMigrator.catalogOf(rules),
                commandsOf(rules),
                nested);
    }

    static Map<String, Class<? extends Record>> nestedIn(KindRules kind) {
        Map<String, Class<? extends Record>> types = new TreeMap<>();
        Optional.ofNullable(kind.steps())
                .ifPresent(steps -> types.put(INPUT, steps.inputs().valueType()));
        Optional.ofNullable(kind.lifecycle().options()).ifPresent(type -> types.put(OPTIONS, type));
        Optional.ofNullable(kind.lifecycle().claims()).ifPresent(type -> types.put(CLAIMS, type));
        return types;
    }

    static List<Schema.Type> commandsOf(GameRules rules) {
        List<Schema.Type> commands = new ArrayList<>();
        for (Class<?> type : rules.commands().all()) {
            boolean isGames = rules.game().commands().contains(type)
                    || rules.game().serverCommands().contains(type);
            commands.add(new Schema.Type(
                    commands.size(), (isGames ? "" : "$") + type.getSimpleName(), Schema.describe(type)));
        }
        return commands;
    }

    ByteWriter write(ByteWriter out) {
        out.text(game).signed(version).text(room).bytes(catalog);
        for (List<Schema.Type> types : List.of(commands, nested)) {
            out.list(
                    types, type -> out.unsigned(type.number()).text(type.name()).bytes(type.shape()));
        }
        return out;
    }

    static RecordingHeader read(ByteReader in) {
        Supplier<Schema.Type> type = () -> new Schema.Type(in.below(Integer.MAX_VALUE), in.text(), in.bytes());
        return new RecordingHeader(
                in.text(), (int) in.signed(), RoomNames.require(in.text()), in.bytes(), in.list(type), in.list(type));
    }
}
