package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Receipts;
import dev.mirrorwarp.core.event.RowHasher;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.plain.UnfitException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a stored world for the version of the game that runs now: rows, pending timers, unhandled effects, and the hashes
 * of the cuts that are not yet final. The rows stream into the spare space, and one last batch switches to them, so a
 * migration that fails changes nothing.
 *
 * <p>Mirrors need not get the same result. The mesh resumes from one disk, and the others copy that and check its hashes.
 */
final class Migration {
    private final StoredWorld old;
    private final GameRules rules;
    private final RowMigrator migrator;
    private final RowHasher hasher = new RowHasher();
    private final List<Cut> oldCuts;

    // Only for the rows that the stored cuts change.
    private final Map<RowAddress, @Nullable Value> oldValues = new HashMap<>();
    private final Map<RowAddress, @Nullable Value> newValues = new HashMap<>();
    private final Map<RowAddress, RowAddress> origins = new HashMap<>();

    private long rowSum;

    private Migration(StoredWorld old, GameRules rules) {
        this.old = old;
        this.rules = rules;
        migrator = new RowMigrator(old.catalog, rules);
        oldCuts = old.cuts();
    }

    /** Does nothing if the disk suits the game as it is. */
    static void run(Disk disk, GameRules rules) {
        StoredWorld old = new StoredWorld(disk);
        Catalog catalog = Catalog.of(rules);
        if (old.catalog.equals(catalog)) {
            return;
        }
        List<Disk.Write> batch = new ArrayList<>(List.of(MetaRecords.put(WorldStore.CATALOG, catalog.encode())));
        boolean holdsData = old.head.epoch() > 0
                || old.head.finalCut() > 0
                || !disk.scan(Disk.Space.EFFECTS, Bytes.EMPTY, 1).isEmpty();
        if (holdsData && !catalog.onlyAddsEngineTypesTo(old.catalog)) {
            PagedWriter rows = new PagedWriter(disk, old.head.spare());
            try {
                if (old.catalog.version() == catalog.version()
                        && old.catalog.game().equals(catalog.game())
                        && !old.catalog.gameTypes().equals(catalog.gameTypes())) {
                    throw new UnfitException("its tables or records differ, so raise the game's version");
                }
                new Migration(old, rules).write(rows, batch);
            } catch (UnfitException e) {
                rows.discard();
                throw new Halt("the stored world cannot be migrated to " + rules.title() + ", and is unchanged: "
                        + e.getMessage());
            }
        }
        disk.write(batch);
        disk.sync();
    }

    private void write(PagedWriter rows, List<Disk.Write> last) {
        oldCuts.forEach(cut -> cut.changes().forEach(this::watch));
        old.forEachRow(row -> copy(row, rows));
        rows.flush();

        WorldStore.Head head = old.head;
        last.add(new Disk.Clear(head.rows()));
        last.add(MetaRecords.put(
                WorldStore.HEAD,
                WorldStore.HEADS.encode(
                        new WorldStore.Head(!head.inB(), head.epoch(), head.finalCut(), head.hash(), rowSum))));
        migrateCuts(last);
        old.forEach(Disk.Space.EFFECTS, item -> {
            EmittedEffect effect = migrator.migrate(EffectQueue.effectOf(item, CutCodec.OPAQUE));
            last.add(
                    effect == null
                            ? new Disk.Delete(Disk.Space.EFFECTS, item.key())
                            : new Disk.Put(Disk.Space.EFFECTS, item.key(), EffectQueue.valueOf(effect)));
        });
    }

    /** Notes a row whose values a stored cut will need. */
    private void watch(Cut.Change change) {
        oldValues.put(RowAddress.of(change), null);
        Cut.Change migrated = migrator.migrate(change);
        if (migrated != null) {
            newValues.put(RowAddress.of(migrated), null);
            origins.putIfAbsent(RowAddress.of(migrated), RowAddress.of(change));
            requireOneOrigin(change, migrated);
        }
    }

    private void copy(Cut.Change row, PagedWriter rows) {
        oldValues.replace(RowAddress.of(row), row.row().value());
        Cut.Change migrated = migrator.migrate(row);
        Value value = migrated == null ? null : migrated.row().value();
        if (migrated != null && value != null) {
            requireOneOrigin(row, migrated);
            if (!rows.add(DiskKeys.ofRow(migrated.room(), migrated.row().key()), value.bytes())) {
                throw collision(migrated);
            }
            newValues.replace(RowAddress.of(migrated), value);
            rowSum += hasher.hash(migrated);
        }
    }

    private void migrateCuts(List<Disk.Write> last) {
        Cut before = Cut.bare(old.head.finalCut(), old.head.hash(), old.head.rowSum());
        Cut after = Cut.bare(old.head.finalCut(), old.head.hash(), rowSum);
        for (Cut cut : oldCuts) {
            long oldSum = before.rowSum();
            long newSum = after.rowSum();
            List<Cut.Change> changes = new ArrayList<>();
            for (Cut.Change change : cut.changes()) {
                oldSum += apply(change, oldValues);
                Cut.Change migrated = migrator.migrate(change);
                // A dropped timer is a removal, which is nothing where there was no row.
                if (migrated != null
                        && !Objects.equals(
                                newValues.get(RowAddress.of(migrated)),
                                migrated.row().value())) {
                    newSum += apply(migrated, newValues);
                    changes.add(migrated);
                }
            }
            before = before.next(oldSum, cut.changes(), List.of(), cut.effects(), Receipts.NONE);
            if (before.hash() != cut.hash()) {
                throw Halt.damaged("cut " + cut.number() + " does not match its hash");
            }
            List<EmittedEffect> effects = cut.effects().stream()
                    .map(migrator::migrate)
                    .filter(Objects::nonNull)
                    .toList();
            after = after.next(newSum, changes, List.of(), effects, Receipts.NONE);
            last.add(WorldStore.writeOf(after));
            if (old.isLastFinal(cut)) {
                last.add(WorldStore.markOf(after));
            }
        }
    }

    private void requireOneOrigin(Cut.Change from, Cut.Change to) {
        RowAddress origin = origins.get(RowAddress.of(to));
        if (origin != null && !origin.equals(RowAddress.of(from))) {
            throw collision(to);
        }
    }

    private UnfitException collision(Cut.Change migrated) {
        return new UnfitException(
                "two rows would become " + rules.describe(migrated.row().key()));
    }

    /** Returns what it adds to the sum of the rows' hashes. */
    private long apply(Cut.Change change, Map<RowAddress, @Nullable Value> values) {
        Value before = values.put(RowAddress.of(change), change.row().value());
        return hasher.hash(change) - hasher.hash(change.room(), change.row().key(), before);
    }
}
