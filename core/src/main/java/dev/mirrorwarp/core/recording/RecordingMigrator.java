package dev.mirrorwarp.core.recording;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RecordTypes;
import dev.mirrorwarp.core.store.RowMigrator;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.plain.Fitter;
import dev.mirrorwarp.wire.plain.Form;
import dev.mirrorwarp.wire.protocol.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Fits what a recording holds to the game that runs now, by names, as a stored world is migrated. */
final class RecordingMigrator {
    /** Stands for the type of a command that the game no longer has. */
    static final int GONE = -1;

    private record Command(int type, UnaryOperator<Bytes> payload) {}

    private final GameRules rules;
    private final String room;
    private final RowMigrator rows;
    private final List<Command> commands;

    RecordingMigrator(RecordingHeader header, GameRules rules) {
        if (!header.game().equals(rules.game().name())) {
            throw new RecordingException("it is a recording of " + header.game() + ", not of "
                    + rules.game().name());
        }
        this.rules = rules;
        room = header.room();
        rows = RowMigrator.from(header.catalog(), rules);
        Fitter fitter = new Fitter(rules.game().evolution(), header.version());
        Map<String, Schema.Type> current = new HashMap<>();
        RecordingHeader.commandsOf(rules).forEach(type -> current.put(type.name(), type));
        commands = header.commands().stream()
                .map(old -> commandFor(old, current.get(old.name()), fitter))
                .toList();
    }

    /** Hashes are of bytes, so they hold only while the types are the same. */
    boolean keepsHashes() {
        return !rows.isNeeded();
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
                migrated.add(rules.indexed(change.row()));
            }
        }
        return migrated;
    }

    private RecordedEvent migrate(RecordedEvent event) {
        Bytes payload = event.payload();
        Command command = payload == null ? null : commands.get(event.type());
        return new RecordedEvent(
                event.stamp(),
                event.header(),
                command == null ? 0 : command.type,
                command == null ? null : command.payload.apply(requireNonNull(payload)),
                event.outcome(),
                event.reason(),
                migrateRows(event.writes()),
                event.digest(),
                event.effects().stream()
                        .map(rows::migrate)
                        .filter(Objects::nonNull)
                        .toList());
    }

    private Command commandFor(Schema.Type old, Schema.@Nullable Type now, Fitter fitter) {
        if (now == null || now.shape().equals(old.shape())) {
            return new Command(now == null ? GONE : now.number(), UnaryOperator.identity());
        }
        Form form = Form.of(old.shape());
        RecordTypes types = rules.commands();
        return new Command(
                now.number(),
                payload -> types.codec(now.number())
                        .encode(fitter.fit(form.decode(payload), types.all().get(now.number()))));
    }
}
