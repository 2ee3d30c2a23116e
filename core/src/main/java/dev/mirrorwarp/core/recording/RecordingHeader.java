package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RoomNames;
import dev.mirrorwarp.core.store.RowMigrator;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * What a recording is of, and the types that it was written under.
 *
 * @param catalog of tables, timers and effects, as in a data directory
 * @param commands by number. The names of the engine's begin with a dollar sign
 */
public record RecordingHeader(String game, int version, String room, Bytes catalog, List<Schema.Type> commands) {
    static RecordingHeader of(GameRules rules, String room) {
        return new RecordingHeader(
                rules.game().name(), rules.game().version(), room, RowMigrator.catalogOf(rules), commandsOf(rules));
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
        return out.text(game)
                .signed(version)
                .text(room)
                .bytes(catalog)
                .list(
                        commands,
                        type -> out.unsigned(type.number()).text(type.name()).bytes(type.shape()));
    }

    static RecordingHeader read(ByteReader in) {
        return new RecordingHeader(
                in.text(),
                (int) in.signed(),
                RoomNames.require(in.text()),
                in.bytes(),
                in.list(() -> new Schema.Type(in.below(Integer.MAX_VALUE), in.text(), in.bytes())));
    }
}
