package dev.mirrorwarp.core.store;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.internal.Evolution;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Receipts;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.RowHasher;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.rules.Envelope;
import dev.mirrorwarp.core.rules.Forwarding;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.plain.Fitter;
import dev.mirrorwarp.wire.plain.UnfitException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Streams an {@link Export}'s items onto an empty disk, migrated to the game's version. A new mesh that this mirror helps to
 * found starts from them. Every method throws an {@link UnfitException} at what does not fit. The disk holds no world until
 * {@link #commit}.
 */
public final class Import {
    private record Timer(
            String room,
            String timer,
            Optional<String> name,
            Optional<Envelope> outgoing,
            Optional<Envelope> incoming,
            Stamp due,
            long everyMicros) {
        Key key() {
            return outgoing.map(Envelope::outgoingKey)
                    .or(() -> incoming.map(Envelope::incomingKey))
                    .or(() -> name.map(timer.startsWith("$") ? TimerRow::engineKeyOf : TimerRow::keyOf))
                    .orElse(TimerRow.keyOf(due));
        }
    }

    private record Unhandled(String room, String effect, Id id) {}

    private record Heading(String room, String table) {}

    /** A thousand years, so that no sum of times overflows. */
    private static final long MAX_MICROS = 1_000L * 365 * 86_400 * 1_000_000;

    private final GameRules rules;
    private final long cut;
    private final SchemaMigrator migrator;
    private final Fitter fitter = new Fitter(Evolution.NONE, 0);
    private final RowHasher hasher = new RowHasher();
    private final Disk disk;
    private final PagedWriter rows;

    /** The timers' stamps, in a space that is made anew when the mirror starts. */
    private final PagedWriter dues;

    private final PagedWriter effects;
    private int effectCount;
    private long rowSum;

    /**
     * Marks the disk as a mirror's.
     *
     * @throws Halt if it has been part of a world, or is another mirror's
     */
    public Import(Game game, Export.Header header, Disk disk, String mirror, RandomGenerator entropy) {
        rules = new GameRules(game, () -> {
            throw new IllegalStateException("importing runs no rule");
        });
        if (header.cut() < 1 || header.cut() > Cuts.reachedAt(MAX_MICROS)) {
            throw new UnfitException("its cut must be 1 or more, within a thousand years of the start");
        }
        cut = header.cut();
        migrator = new SchemaMigrator(rules, header.game(), header.version());
        if (WorldStore.holdsWorld(disk)) {
            throw new Halt("the data directory holds a world already: import into an empty one");
        }
        new WorldStore(disk, mirror, rules, entropy);
        this.disk = disk;
        rows = new PagedWriter(disk, Disk.Space.ROWS_B);
        dues = new PagedWriter(disk, Disk.Space.ROOM_INDEX);
        effects = new PagedWriter(disk, Disk.Space.EFFECTS);
    }

    public void add(Map<String, @Nullable Object> item) {
        Map<String, @Nullable Object> rest = new LinkedHashMap<>(item);
        Object value = rest.remove("value");
        if (rest.containsKey("timer")) {
            addTimer(fitter.fit(rest, Timer.class), value);
            return;
        }
        if (rest.containsKey("effect")) {
            addEffect(fitter.fit(rest, Unhandled.class), value);
            return;
        }
        Object plainKey = rest.remove("key");
        Heading place = fitter.fit(rest, Heading.class);
        Key key = migrator.key(new StoredTypes.Named(place.table, plainKey));
        if (key != null) {
            put(place.room, key, migrator.value(place.table, key, value));
        }
    }

    /** Adds a row that is in the game's types already. */
    public void add(String room, Row row) {
        put(room, row.key(), requireNonNull(row.value()));
    }

    /** Makes the items the disk's world, durably. */
    public void commit() {
        rows.flush();
        effects.flush();
        dues.discard();
        long hash = Cut.bare(cut - 1, 0, 0)
                .next(rowSum, List.of(), List.of(), List.of(), Receipts.NONE)
                .hash();
        disk.write(List.of(MetaRecords.put(
                WorldStore.HEAD, WorldStore.HEADS.encode(new WorldStore.Head(true, 0, cut, hash, rowSum)))));
        disk.sync();
    }

    /** Takes back all that has been added. */
    public void discard() {
        rows.discard();
        effects.discard();
        dues.discard();
    }

    private void addTimer(Timer timer, @Nullable Object plain) {
        Stamp due = timer.due;
        if (due.micros() < Cuts.micros(cut)
                || due.micros() > 2 * MAX_MICROS
                || due.mirror() < 0
                || due.branch() == 0
                || !dues.add(due.write(new ByteWriter()).toBytes(), Bytes.EMPTY)) {
            throw new UnfitException("a timer must be due after the cut, with a stamp of its own");
        }
        if (timer.everyMicros != 0 && (timer.everyMicros < 1_000 || timer.everyMicros > MAX_MICROS)) {
            throw new UnfitException("a timer repeats every millisecond at the most, or has everyMicros 0");
        }
        boolean isMessage = Forwarding.holdsMessage(timer.room, timer.key());
        if (isMessage && (timer.everyMicros != 0 || (timer.outgoing.isPresent() && timer.incoming.isPresent()))) {
            throw new UnfitException("a message has everyMicros 0, and is not both outgoing and incoming");
        }
        StoredTypes.Named record = new StoredTypes.Named(timer.timer, plain);
        Value value = isMessage ? migrator.message(due, record) : migrator.timer(due, record, timer.everyMicros);
        if (value != null) {
            put(timer.room, timer.key(), value);
        }
    }

    /** Players were told long ago, so it is for the handlers alone. */
    private void addEffect(Unhandled unhandled, @Nullable Object plain) {
        EmittedEffect bare = new EmittedEffect(
                unhandled.id, unhandled.room, Audience.nobody(), 0, Bytes.EMPTY, new CutCodec.Opaque());
        EmittedEffect effect = migrator.effect(bare, new StoredTypes.Named(unhandled.effect, plain));
        if (effect != null) {
            Disk.Item queued = EffectQueue.itemOf(cut, effectCount++, effect);
            effects.add(queued.key(), queued.value());
        }
    }

    private void put(String room, Key key, Value value) {
        if (!rows.add(DiskKeys.ofRow(room, key), value.bytes())) {
            throw new UnfitException(rules.describe(key) + " is there twice in room \"" + room + "\"");
        }
        rowSum += hasher.hash(room, key, value);
    }
}
