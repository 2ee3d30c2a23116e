package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.DedupState;
import dev.mirrorwarp.core.event.Guard;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.RoomHealth;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides from a command's header alone whether it applies: its number must be new, its player in the room, the room not
 * quarantined, and its guard must hold. It is asked again when what it read changes, but that does not keep the command from
 * being an overwrite.
 */
final class Preconditions {
    private final Entry entry;
    private final Header header;
    private final @Nullable Cell dedup;
    final @Nullable Cell guarded;
    private DedupState before = DedupState.NONE;
    private @Nullable Value after;

    /** Whether it is among the dedup state's readers. As a rule it need not be, since it {@linkplain #follows follows} what it read. */
    private boolean isReader;

    Preconditions(Entry entry, Header header, VersionStore store) {
        this.entry = entry;
        this.header = header;
        Guard guard = header.guard();
        boolean numbered = header.number() != Header.UNNUMBERED;
        dedup = numbered ? store.dedupCell(header.player()) : null;
        guarded = guard == null ? null : store.cell(guard.key());
        if (guarded != null) {
            guarded.addReader(entry);
        }
    }

    /** For a command that was packed, as they were then. */
    Preconditions(Entry entry, Cell dedup, @Nullable Cell guarded, DedupState before) {
        this.entry = entry;
        header = requireNonNull(entry.header);
        this.dedup = dedup;
        this.guarded = guarded;
        this.before = before;
    }

    /** Why the command does not apply, or null if it does. */
    @Nullable
    Outcome verdict(VersionLookup lookup, Cell health) {
        if (dedup != null) {
            before = dedup.dedupBefore(header.stamp());
            if (header.number() <= before.number()) {
                return keepReading(Outcome.DUPLICATE);
            }
            if (header.seated() && !before.seated()) {
                return keepReading(Outcome.UNSEATED);
            }
            // The engine's own commands have no number. Their rules know what to do in a quarantined room.
            if (RoomHealth.of(health.valueBefore(header.stamp())).isQuarantined()) {
                return Outcome.QUARANTINED;
            }
        }
        Guard guard = header.guard();
        boolean holds = guard == null || guard.accepts(lookup.valueBefore(requireNonNull(guarded), header.stamp()));
        return holds ? null : Outcome.VOIDED;
    }

    /** A reader is folded away with its cut, and so is a cell that was made for this command alone. */
    Outcome withdraw() {
        return keepReading(Outcome.WITHDRAWN);
    }

    /** Keeps the dedup state's cell in the room, for a command that has no version there. */
    void holdDedupCell() {
        if (dedup != null && !isReader) {
            isReader = true;
            dedup.addReader(entry);
        }
    }

    /** Whether the command writes its number to {@link #dedupCell}, as it does whatever its rule then makes of it. */
    boolean spendsNumber(@Nullable Outcome verdict) {
        return dedup != null && (verdict == null || verdict.spendsNumber());
    }

    Value dedupAfter() {
        // The same object each time, so that comparing it does not encode it.
        if (after == null || DedupState.of(after).seated() != before.seated()) {
            after = new DedupState(header.number(), before.seated()).toValue();
        }
        return after;
    }

    /** Whether its own version of a cell rests on the version before. */
    boolean follows(Cell cell) {
        return cell == dedup;
    }

    Cell dedupCell() {
        return requireNonNull(dedup);
    }

    /** Whether it is a player's command that follows their last. They must hear of numbers that were passed over. */
    boolean isPlain() {
        return dedup != null && !isReader && !(header.seated() && before.number() + 1 < header.number());
    }

    long previousNumber() {
        return before.number();
    }

    /** Whether the player was in the room, as of the last verdict. A command that needs no seat leaves that as it is. */
    boolean wasSeated() {
        return before.seated();
    }

    void forEachCellRead(Consumer<Cell> action) {
        if (isReader) {
            action.accept(dedupCell());
        }
        if (guarded != null) {
            action.accept(guarded);
        }
    }

    private Outcome keepReading(Outcome verdict) {
        holdDedupCell();
        return verdict;
    }
}
