package dev.mirrorwarp.core.store;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.plain.Form;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A disk's last final cut as plain data, for JSON. It needs no game, since a disk describes its own types. The disk must
 * not change meanwhile.
 *
 * <p>A row has {@code room}, {@code table}, {@code key} and {@code value}. A timer has {@code room}, {@code timer} (its
 * type), {@code value}, {@code due}, {@code everyMicros} and, unless it is anonymous, {@code name}. Names that begin with a
 * dollar sign are the engine's.
 */
public final class Export {
    /** What the items are of. */
    public record Header(String game, int version, long cut) {}

    private static final Form STAMP = Form.of(Stamp.class);
    private static final Codec<Stamp> STAMPS = Codec.of(Stamp.class);

    private final StoredWorld world;
    private final FinalRows rows;

    /** Opens a disk's world. This and {@link #forEach} throw a {@link Halt} if it is damaged. */
    public Export(Disk disk) {
        world = new StoredWorld(disk);
        rows = new FinalRows(world);
    }

    public Header header() {
        return new Header(world.catalog.game(), world.catalog.version(), rows.cut());
    }

    public void forEach(Consumer<Map<String, @Nullable Object>> items) {
        rows.forEach(change -> {
            Key key = change.row().key();
            Value value = requireNonNull(change.row().value());
            Map<String, @Nullable Object> item = new LinkedHashMap<>();
            item.put("room", change.room());
            if (key.table() == Key.TIMERS) {
                TimerRow alarm = TimerRow.of(value);
                StoredWorld.Named timer = world.timerOf(alarm);
                item.put("timer", timer.name());
                TimerRow.nameOf(key).ifPresent(name -> item.put("name", name));
                item.put("value", timer.plain());
                item.put("due", STAMP.decode(STAMPS.encode(alarm.due())));
                item.put("everyMicros", alarm.periodMicros());
            } else {
                StoredWorld.Named row = world.keyOf(key);
                item.put("table", row.name());
                item.put("key", row.plain());
                item.put("value", world.valueOf(key, value));
            }
            items.accept(item);
        });
    }
}
