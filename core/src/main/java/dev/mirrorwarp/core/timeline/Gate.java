package dev.mirrorwarp.core.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Guard;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Codec;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides from a command's header alone whether it applies: its number must be new, and its guard must hold. What the
 * gate reads is tracked like a rule's reads, but does not keep the command from being an overwrite.
 */
final class Gate {
    private static final Codec<Long> NUMBER = Codec.of(Long.class);

    private final Header header;
    private final Cell lastNumber;
    private final @Nullable Cell guarded;

    Gate(Entry entry, Header header, Store store) {
        this.header = header;
        Guard guard = header.guard();
        lastNumber = store.cell(header.room(), Key.commandNumberOf(header.player()));
        guarded = guard == null ? null : store.cell(header.room(), guard.key());
        forEachCell(cell -> cell.readers.add(entry));
    }

    /** Why the command does not apply, or null if it does. */
    @Nullable
    Outcome verdict(Lookup lookup) {
        Value last = lookup.valueBefore(lastNumber, header.stamp());
        if (last != null && header.number() <= last.as(NUMBER)) {
            return Outcome.DUPLICATE;
        }
        Guard guard = header.guard();
        boolean holds = guard == null || guard.accepts(lookup.valueBefore(requireNonNull(guarded), header.stamp()));
        return holds ? null : Outcome.VOIDED;
    }

    /** What any command but a duplicate writes, whatever its rule does. */
    Row numberRow() {
        return new Row(lastNumber.key, new Value(NUMBER.encode(header.number())));
    }

    void forEachCell(Consumer<Cell> action) {
        action.accept(lastNumber);
        if (guarded != null) {
            action.accept(guarded);
        }
    }
}
