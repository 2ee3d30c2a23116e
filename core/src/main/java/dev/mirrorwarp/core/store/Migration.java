package dev.mirrorwarp.core.store;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Digest;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.room.timeline.Receipts;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.plain.UnfitException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a stored world for the version of the game that runs now: rows, pending timers, unhandled effects, and the hashes
 * of the cuts that are not yet final. It is worked out in memory and written as one batch, so one that fails changes nothing.
 *
 * <p>Mirrors need not get the same result. The mesh resumes from one disk, and the others copy that and check its hashes.
 */
final class Migration {
    private final StoredWorld old;
    private final GameRules rules;
    private final SchemaMigrator migrator;
    private final List<Disk.Write> batch = new ArrayList<>();
    private final Map<RowAddress, Value> oldRows = new HashMap<>();
    private final Map<RowAddress, Value> newRows = new HashMap<>();
    private final Map<RowAddress, RowAddress> origins = new HashMap<>();

    private Migration(StoredWorld old, GameRules rules) {
        this.old = old;
        this.rules = rules;
        migrator = new SchemaMigrator(rules, old.catalog.game(), old.catalog.version());
    }

    /** Does nothing if the disk suits the game as it is. */
    static void run(Disk disk, GameRules rules) {
        StoredWorld old = new StoredWorld(disk);
        Catalog catalog = Catalog.of(rules);
        if (old.catalog.equals(catalog)) {
            return;
        }
        List<Disk.Write> batch = new ArrayList<>(List.of(MetaRecords.put(WorldStore.CATALOG, catalog.encode())));
        try {
            if (old.head.epoch() > 0
                    || old.head.finalCut() > 0
                    || !disk.scan(Disk.Space.EFFECTS, Bytes.EMPTY, 1).isEmpty()) {
                batch.addAll(new Migration(old, rules).writes(catalog));
            }
        } catch (UnfitException e) {
            throw new Halt("the stored world cannot be migrated to " + rules.title() + ", and is unchanged: "
                    + e.getMessage());
        }
        disk.write(batch);
        disk.sync();
    }

    private List<Disk.Write> writes(Catalog catalog) {
        if (old.catalog.version() == catalog.version()
                && !old.catalog.gameTypes().equals(catalog.gameTypes())) {
            throw new UnfitException("its tables or records differ, so raise the game's version");
        }
        WorldStore.Head head = old.head;
        Digest digest = new Digest();
        batch.add(new Disk.Clear(head.rows()));
        old.forEachRow(row -> {
            oldRows.put(RowAddress.of(row), requireNonNull(row.row().value()));
            migrate(row, digest).ifPresent(change -> batch.add(WorldStore.writeOf(change, head.rows())));
        });
        WorldStore.Head migrated =
                new WorldStore.Head(head.inB(), head.epoch(), head.finalCut(), head.hash(), digest.rowSum());
        batch.add(MetaRecords.put(WorldStore.HEAD, WorldStore.HEADS.encode(migrated)));
        migrateCuts(migrated);
        old.forEach(Disk.Space.EFFECTS, item -> {
            EmittedEffect effect = migrate(EffectQueue.effectOf(item, CutCodec.OPAQUE));
            batch.add(
                    effect == null
                            ? new Disk.Delete(Disk.Space.EFFECTS, item.key())
                            : new Disk.Put(Disk.Space.EFFECTS, item.key(), EffectQueue.valueOf(effect)));
        });
        return batch;
    }

    private void migrateCuts(WorldStore.Head migrated) {
        Digest before = new Digest();
        Digest after = new Digest();
        before.resume(old.head.hash(), old.head.rowSum());
        after.resume(migrated.hash(), migrated.rowSum());
        old.forEach(Disk.Space.CUTS, item -> {
            Cut cut = CutCodec.OPAQUE.readCut(item.value().reader());
            cut.changes().forEach(change -> apply(change, oldRows, before));
            if (before.close(cut.number(), cut.effects()) != cut.hash()) {
                throw Halt.damaged("cut " + cut.number() + " does not match its hash");
            }
            List<Cut.Change> changes = new ArrayList<>();
            cut.changes().forEach(change -> migrate(change, after).ifPresent(changes::add));
            List<EmittedEffect> effects = cut.effects().stream()
                    .map(this::migrate)
                    .filter(Objects::nonNull)
                    .toList();
            Cut next = new Cut(
                    cut.number(), after.close(cut.number(), effects), after.rowSum(), changes, effects, Receipts.NONE);
            batch.add(WorldStore.writeOf(next));
            if (old.isLastFinal(cut)) {
                batch.add(WorldStore.markOf(next));
            }
        });
    }

    private Optional<Cut.Change> migrate(Cut.Change change, Digest digest) {
        Row row = migrate(change.row());
        if (row == null) {
            return Optional.empty();
        }
        Cut.Change migrated = new Cut.Change(change.room(), row);
        RowAddress origin = origins.put(RowAddress.of(migrated), RowAddress.of(change));
        if (origin != null && !origin.equals(RowAddress.of(change))) {
            throw new UnfitException("two rows would become " + rules.describe(row.key()));
        }
        // A dropped timer is a removal, which is nothing where there was no row.
        return Objects.equals(apply(migrated, newRows, digest), row.value()) ? Optional.empty() : Optional.of(migrated);
    }

    private @Nullable Row migrate(Row row) {
        Value value = row.value();
        if (row.key().table() == Key.TIMERS) {
            TimerRow alarm = value == null ? null : TimerRow.of(value);
            return new Row(
                    row.key(),
                    alarm == null ? null : migrator.timer(alarm.due(), old.timerOf(alarm), alarm.periodMicros()));
        }
        StoredWorld.Named named = old.keyOf(row.key());
        Key key = migrator.key(named);
        return key == null
                ? null
                : new Row(key, value == null ? null : migrator.value(named.name(), key, old.valueOf(row.key(), value)));
    }

    private @Nullable EmittedEffect migrate(EmittedEffect effect) {
        return migrator.effect(effect, old.effectOf(effect));
    }

    /** Returns the value that was there. */
    private static @Nullable Value apply(Cut.Change change, Map<RowAddress, Value> rows, Digest digest) {
        Value value = change.row().value();
        Value before = value == null ? rows.remove(RowAddress.of(change)) : rows.put(RowAddress.of(change), value);
        digest.replace(change.room(), change.row().key(), before, value);
        return before;
    }
}
