package dev.mirrorwarp.core.store;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.Envelope;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.plain.Form;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A disk's last final cut as plain data, for JSON. It needs no game, since a disk describes its own types. The disk must
 * not change meanwhile.
 *
 * <p>A row has {@code room}, {@code table}, {@code key} and {@code value}. A timer has {@code room}, {@code timer} (its
 * type), {@code value}, {@code due}, {@code everyMicros} and, unless it is anonymous, {@code name}. A message is a timer with an {@code outgoing} or {@code incoming} envelope. An effect that
 * {@code onFinal} has yet to handle has {@code room}, {@code effect} (its type), {@code id} and {@code value}. Names that
 * begin with a dollar sign are the engine's.
 */
public final class Export {
    /** What the items are of. */
    public record Header(String game, int version, long cut) {}

    private static final Form STAMP = Form.of(Stamp.class);
    private static final Codec<Stamp> STAMPS = Codec.of(Stamp.class);

    private static final Form ENVELOPE = Form.of(Envelope.class);
    private static final Codec<Envelope> ENVELOPES = Codec.of(Envelope.class);
    private static final Codec<Long> MILLIS = Codec.of(Long.class);
    private static final String ORIGIN = "origin";

    private final Disk disk;
    private final StoredWorld world;
    private final StoredTypes types;
    private final FinalRows rows;

    /** Opens a disk's world. This and {@link #forEach} throw a {@link Halt} if it is damaged. */
    public Export(Disk disk) {
        this.disk = disk;
        world = new StoredWorld(disk);
        types = new StoredTypes(world.catalog);
        rows = new FinalRows(world);
    }

    public Header header() {
        return new Header(world.catalog.game(), world.catalog.version(), rows.cut());
    }

    /** For a driver to note when game time was 0, by the wall clock and as if it had never stood still. */
    public static Disk.Write originAt(long epochMillis) {
        return MetaRecords.put(ORIGIN, MILLIS.encode(epochMillis));
    }

    /** The time of the cut by the wall clock, if a driver has noted that. */
    public Optional<Instant> time() {
        return Optional.ofNullable(MetaRecords.read(disk, ORIGIN))
                .map(origin -> Instant.ofEpochMilli(MILLIS.decode(origin) + Cuts.micros(rows.cut()) / 1_000));
    }

    /** Visits the rows and timers, and then the unhandled effects in their order. */
    public void forEach(Consumer<Map<String, @Nullable Object>> items) {
        forEachRow(items);
        world.forEach(Disk.Space.EFFECTS, queued -> {
            // Later ones came with a copy of the world that was not finished, and this cut knows nothing of them.
            if (EffectQueue.cutOf(queued) <= rows.cut()) {
                items.accept(itemOf(EffectQueue.effectOf(queued, CutCodec.OPAQUE)));
            }
        });
    }

    private Map<String, @Nullable Object> itemOf(EmittedEffect effect) {
        StoredTypes.Named named = types.effectOf(effect);
        Map<String, @Nullable Object> item = new LinkedHashMap<>();
        item.put("room", effect.room());
        item.put("effect", named.name());
        item.put("id", effect.id().toString());
        item.put("value", named.plain());
        return item;
    }

    private void forEachRow(Consumer<Map<String, @Nullable Object>> items) {
        rows.forEach(change -> {
            Key key = change.row().key();
            Value value = requireNonNull(change.row().value());
            Map<String, @Nullable Object> item = new LinkedHashMap<>();
            item.put("room", change.room());
            if (key.table() == Key.TIMERS) {
                TimerRow alarm = TimerRow.of(value);
                StoredTypes.Named timer = types.timerOf(alarm);
                item.put("timer", timer.name());
                TimerRow.nameOf(key).ifPresent(name -> item.put("name", name));
                if (Envelope.isOutgoing(key) || Envelope.isIncoming(key)) {
                    item.put(
                            Envelope.isOutgoing(key) ? "outgoing" : "incoming",
                            ENVELOPE.decode(ENVELOPES.encode(Envelope.of(key))));
                }
                item.put("value", timer.plain());
                item.put("due", STAMP.decode(STAMPS.encode(alarm.due())));
                item.put("everyMicros", alarm.periodMicros());
            } else {
                StoredTypes.Named row = types.keyOf(key);
                item.put("table", row.name());
                item.put("key", row.plain());
                item.put("value", types.valueOf(key, value));
            }
            items.accept(item);
        });
    }
}
