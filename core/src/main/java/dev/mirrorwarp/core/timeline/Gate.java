package dev.mirrorwarp.core.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Guard;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Standing;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides from a command's header alone whether it applies: its number must be new, its player in the room, and its guard
 * must hold. What the gate reads is tracked like a rule's reads, but does not keep the command from being an overwrite.
 */
final class Gate {
    private final Header header;
    private final @Nullable Cell standing;
    private final @Nullable Cell guarded;
    private Standing before = Standing.NONE;

    Gate(Entry entry, Header header, Store store) {
        this.header = header;
        Guard guard = header.guard();
        boolean numbered = header.number() != Header.UNNUMBERED;
        standing = numbered ? store.cell(header.room(), Key.commandNumberOf(header.player())) : null;
        guarded = guard == null ? null : store.cell(header.room(), guard.key());
        forEachCell(cell -> cell.readers.add(entry));
    }

    /** Why the command does not apply, or null if it does. */
    @Nullable
    Outcome verdict(Lookup lookup) {
        if (standing != null) {
            before = Standing.of(lookup.valueBefore(standing, header.stamp()));
            if (header.number() <= before.number()) {
                return Outcome.DUPLICATE;
            }
            if (header.seated() && !before.seated()) {
                return Outcome.UNSEATED;
            }
        }
        Guard guard = header.guard();
        boolean holds = guard == null || guard.accepts(lookup.valueBefore(requireNonNull(guarded), header.stamp()));
        return holds ? null : Outcome.VOIDED;
    }

    /** The write that spends the command's number, whatever its rule then does. */
    @Nullable
    Row numberRow(@Nullable Outcome verdict) {
        if (standing == null || (verdict != null && !verdict.spendsNumber())) {
            return null;
        }
        return new Row(standing.key, new Standing(header.number(), before.seated()).toValue());
    }

    long previousNumber() {
        return before.number();
    }

    /** Whether the player was in the room, as of the last verdict. A command that needs no seat leaves that as it is. */
    boolean wasSeated() {
        return before.seated();
    }

    void forEachCell(Consumer<Cell> action) {
        if (standing != null) {
            action.accept(standing);
        }
        if (guarded != null) {
            action.accept(guarded);
        }
    }
}
