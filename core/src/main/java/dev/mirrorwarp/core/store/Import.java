package dev.mirrorwarp.core.store;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.internal.Evolution;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Digest;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.plain.Fitter;
import dev.mirrorwarp.wire.plain.UnfitException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Puts an {@link Export}'s items on an empty disk, migrated to the game's version. A new mesh that this mirror helps to
 * found starts from them. Every method throws an {@link UnfitException} at what does not fit, and nothing is written before
 * {@link #writeTo}.
 */
public final class Import {
    private record Timer(String room, String timer, Optional<String> name, Stamp due, long everyMicros) {}

    private record Heading(String room, String table) {}

    /** A thousand years, so that no sum of times overflows. */
    private static final long MAX_MICROS = 1_000L * 365 * 86_400 * 1_000_000;

    private final GameRules rules;
    private final long cut;
    private final SchemaMigrator migrator;
    private final Fitter fitter = new Fitter(Evolution.NONE, 0);
    private final Digest digest = new Digest();
    private final Map<Bytes, Disk.Write> rows = new LinkedHashMap<>();
    private final Set<Stamp> dues = new HashSet<>();

    public Import(Game game, Export.Header header) {
        rules = new GameRules(game, () -> {
            throw new IllegalStateException("importing runs no rule");
        });
        if (header.cut() < 1 || header.cut() > Cuts.reachedAt(MAX_MICROS)) {
            throw new UnfitException("its cut must be 1 or more, within a thousand years of the start");
        }
        cut = header.cut();
        migrator = new SchemaMigrator(rules, header.game(), header.version());
    }

    public void add(Map<String, @Nullable Object> item) {
        Map<String, @Nullable Object> rest = new LinkedHashMap<>(item);
        Object value = rest.remove("value");
        if (rest.containsKey("timer")) {
            addTimer(fitter.fit(rest, Timer.class), value);
            return;
        }
        Object plainKey = rest.remove("key");
        Heading place = fitter.fit(rest, Heading.class);
        Key key = migrator.key(new StoredWorld.Named(place.table, plainKey));
        if (key != null) {
            put(place.room, key, migrator.value(place.table, key, value));
        }
    }

    /**
     * Writes the world, durably.
     *
     * @throws Halt if the disk has been part of a world, or is another mirror's
     */
    public void writeTo(Disk disk, String mirror, RandomGenerator entropy) {
        if (!disk.scan(Disk.Space.META, Bytes.EMPTY, 1).isEmpty()
                && (MetaRecords.require(disk, WorldStore.RAFT_STATE).length() > 0
                        || new StoredWorld(disk).head.finalCut() > 0)) {
            throw new Halt("the data directory holds a world already: import into an empty one");
        }
        new WorldStore(disk, mirror, rules, entropy);
        List<Disk.Write> batch = new ArrayList<>(rows.values());
        batch.add(MetaRecords.put(
                WorldStore.HEAD,
                WorldStore.HEADS.encode(
                        new WorldStore.Head(false, 0, cut, digest.close(cut, List.of()), digest.rowSum()))));
        disk.write(batch);
        disk.sync();
    }

    private void addTimer(Timer timer, @Nullable Object plain) {
        Stamp due = timer.due;
        if (due.micros() < Cuts.micros(cut)
                || due.micros() > 2 * MAX_MICROS
                || due.mirror() < 0
                || due.branch() == 0
                || !dues.add(due)) {
            throw new UnfitException("a timer must be due after the cut, with a stamp of its own");
        }
        if (timer.everyMicros != 0 && (timer.everyMicros < 1_000 || timer.everyMicros > MAX_MICROS)) {
            throw new UnfitException("a timer repeats every millisecond at the most, or has everyMicros 0");
        }
        Value value = migrator.timer(due, new StoredWorld.Named(timer.timer, plain), timer.everyMicros);
        if (value != null) {
            put(
                    timer.room,
                    timer.name
                            .map(timer.timer.startsWith("$") ? TimerRow::engineKeyOf : TimerRow::keyOf)
                            .orElse(TimerRow.keyOf(due)),
                    value);
        }
    }

    private void put(String room, Key key, Value value) {
        Cut.Change change = new Cut.Change(room, new Row(key, value));
        if (rows.put(
                        CutCodec.writePlace(change, new ByteWriter()).toBytes(),
                        WorldStore.writeOf(change, Disk.Space.ROWS_A))
                != null) {
            throw new UnfitException(rules.describe(key) + " is there twice in room \"" + room + "\"");
        }
        digest.replace(room, key, null, value);
    }
}
