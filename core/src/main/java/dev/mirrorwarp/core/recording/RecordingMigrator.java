package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Inputs;
import dev.mirrorwarp.core.store.RowMigrator;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Fits what a recording holds to the game that runs now, by names, as a stored world is migrated. */
final class RecordingMigrator {

    private final GameRules rules;
    private final String room;
    private final RowMigrator rows;
    private final CommandMigrator commands;

    RecordingMigrator(RecordingHeader header, GameRules rules) {
        if (!header.game().equals(rules.game().name())) {
            throw new RecordingException("it is a recording of " + header.game() + ", not of "
                    + rules.game().name());
        }
        this.rules = rules;
        room = header.room();
        rows = RowMigrator.from(header.catalog(), rules);
        commands = new CommandMigrator(header, rules);
    }

    /** Hashes are of bytes, so they hold only while the types are the same. */
    boolean keepsHashes() {
        return !rows.isNeeded();
    }

    boolean keepsDigests() {
        return rows.keepsShapes();
    }

    RecordedCut migrate(RecordedCut cut) {
        return new RecordedCut(
                cut.number(),
                cut.hash(),
                cut.seed(),
                migrateRows(cut.messages()),
                cut.rulings(),
                cut.events().stream().map(this::migrate).toList());
    }

    List<Row> migrateRows(List<Row> stored) {
        List<Row> migrated = new ArrayList<>(stored.size());
        for (Row row : stored) {
            Cut.Change change = new Cut.Change(room, row);
            change = rows.isNeeded() ? rows.migrate(change) : change;
            if (change != null) {
                if (change.row().key().table() >= rules.tableCount()) {
                    throw new MalformedException(
                            "there is no table " + change.row().key().table());
                }
                migrated.add(rules.indexed(
                        rows.isNeeded() ? Inputs.migrate(change.row(), commands::inputOf, rules) : change.row()));
            }
        }
        return migrated;
    }

    private RecordedEvent migrate(RecordedEvent event) {
        Bytes payload = event.payload();

        return new RecordedEvent(
                event.stamp(),
                event.header(),
                payload == null ? 0 : commands.typeOf(event.type()),
                payload == null ? null : commands.payloadOf(event.type(), payload),
                event.outcome(),
                event.reason(),
                migrateRows(event.writes()),
                event.digest(),
                event.effects().stream()
                        .map(rows::migrate)
                        .filter(Objects::nonNull)
                        .toList());
    }
}
