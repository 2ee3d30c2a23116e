package dev.mirrorwarp.core.storage;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Effect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.rules.Alarm;
import dev.mirrorwarp.core.rules.Rulebook;
import dev.mirrorwarp.core.timeline.Cut;
import dev.mirrorwarp.core.timeline.Digest;
import dev.mirrorwarp.core.timeline.Receipts;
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
    private final Rulebook rules;
    private final Tailor tailor;
    private final List<Disk.Write> batch = new ArrayList<>();
    private final Map<Place, Value> oldRows = new HashMap<>();
    private final Map<Place, Value> newRows = new HashMap<>();
    private final Map<Place, Place> origins = new HashMap<>();

    private Migration(StoredWorld old, Rulebook rules) {
        this.old = old;
        this.rules = rules;
        tailor = new Tailor(rules, old.catalog.game(), old.catalog.version());
    }

    /** Does nothing if the disk suits the game as it is. */
    static void run(Disk disk, Rulebook rules) {
        StoredWorld old = new StoredWorld(disk);
        Catalog catalog = Catalog.of(rules);
        if (old.catalog.equals(catalog)) {
            return;
        }
        List<Disk.Write> batch = new ArrayList<>(List.of(Meta.put(Archive.CATALOG, catalog.encode())));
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
        Archive.Head head = old.head;
        Digest digest = new Digest();
        batch.add(new Disk.Clear(head.rows()));
        old.forEachRow(row -> {
            oldRows.put(Place.of(row), requireNonNull(row.row().value()));
            migrate(row, digest).ifPresent(change -> batch.add(Archive.writeOf(change, head.rows())));
        });
        Archive.Head migrated =
                new Archive.Head(head.inB(), head.epoch(), head.finalCut(), head.hash(), digest.rowSum());
        batch.add(Meta.put(Archive.HEAD, Archive.HEADS.encode(migrated)));
        migrateCuts(migrated);
        old.forEach(Disk.Space.EFFECTS, item -> {
            Effect effect = migrate(EffectQueue.effectOf(item, CutCodec.OPAQUE));
            batch.add(
                    effect == null
                            ? new Disk.Delete(Disk.Space.EFFECTS, item.key())
                            : new Disk.Put(Disk.Space.EFFECTS, item.key(), EffectQueue.valueOf(effect)));
        });
        return batch;
    }

    private void migrateCuts(Archive.Head migrated) {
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
            List<Effect> effects = cut.effects().stream()
                    .map(this::migrate)
                    .filter(Objects::nonNull)
                    .toList();
            Cut next = new Cut(
                    cut.number(), after.close(cut.number(), effects), after.rowSum(), changes, effects, Receipts.NONE);
            batch.add(Archive.writeOf(next));
            if (old.isLastFinal(cut)) {
                batch.add(Archive.markOf(next));
            }
        });
    }

    private Optional<Cut.Change> migrate(Cut.Change change, Digest digest) {
        Row row = migrate(change.row());
        if (row == null) {
            return Optional.empty();
        }
        Cut.Change migrated = new Cut.Change(change.room(), row);
        Place origin = origins.put(Place.of(migrated), Place.of(change));
        if (origin != null && !origin.equals(Place.of(change))) {
            throw new UnfitException("two rows would become " + rules.describe(row.key()));
        }
        // A dropped timer is a removal, which is nothing where there was no row.
        return Objects.equals(apply(migrated, newRows, digest), row.value()) ? Optional.empty() : Optional.of(migrated);
    }

    private @Nullable Row migrate(Row row) {
        Value value = row.value();
        if (row.key().table() == Key.TIMERS) {
            Alarm alarm = value == null ? null : Alarm.of(value);
            return new Row(
                    row.key(),
                    alarm == null ? null : tailor.timer(alarm.due(), old.timerOf(alarm), alarm.periodMicros()));
        }
        StoredWorld.Named named = old.keyOf(row.key());
        Key key = tailor.key(named);
        return key == null
                ? null
                : new Row(key, value == null ? null : tailor.value(named.name(), key, old.valueOf(row.key(), value)));
    }

    private @Nullable Effect migrate(Effect effect) {
        return tailor.effect(effect, old.effectOf(effect));
    }

    /** Returns the value that was there. */
    private static @Nullable Value apply(Cut.Change change, Map<Place, Value> rows, Digest digest) {
        Value value = change.row().value();
        Value before = value == null ? rows.remove(Place.of(change)) : rows.put(Place.of(change), value);
        digest.replace(change.room(), change.row().key(), before, value);
        return before;
    }
}
