package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.RuleResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event on this mirror: what is known of it, and what it read and wrote when it last ran. */
public final class Entry extends Stamped implements Comparable<Entry> {
    private static final Version[] NO_VERSIONS = {};

    record Read(Cell cell, @Nullable Value seen) {}

    record Scan(CellGroup group, List<Row> seen) {}

    final String room;

    /** Null for a timer. */
    final @Nullable Header header;

    /** For a timer, the row that holds it. */
    @Nullable
    Key timerRow;

    /** Null for a timer, and for a command of which only the placeholder has arrived. */
    @Nullable
    Event event;

    /** Where it writes, once it is known to be superseded. */
    @Nullable
    List<Address> supersededWrites;

    /** Set once a command has its place in the timeline. */
    @Nullable
    Preconditions gate;

    /** Why the gate is shut, if it is. */
    @Nullable
    Outcome barred;

    /** The last run. It is kept while the gate is shut, in case that opens again. */
    @Nullable
    RuleResult result;

    List<Read> reads = List.of();
    List<Scan> scans = List.of();
    Version[] versions = NO_VERSIONS;
    List<EmittedEffect> effects = List.of();

    /** Whether it has its place in the timeline, if only as a placeholder. */
    boolean placed;

    /** Whether its values are needed, so that a placeholder will not do. */
    boolean wanted;

    boolean withdrawn;

    boolean onAgenda;

    /** Whether it is to go on the agenda a little later. */
    boolean putOff;

    /** Whether it runs again even if all that it read is unchanged. */
    boolean condemned;

    /** The late event that put it on the agenda. */
    @Nullable
    Entry culprit;

    boolean causedRollback;

    Entry(Header header) {
        super(header.stamp());
        this.room = header.room();
        this.header = header;
    }

    /** A timer; or with no row, all that a cut settled elsewhere wrote in one room. */
    Entry(Stamp stamp, String room, @Nullable Key timerRow) {
        super(stamp);
        this.room = room;
        this.header = null;
        this.timerRow = timerRow;
    }

    public boolean isSuperseded() {
        return supersededWrites != null;
    }

    /** Whether the game's rule has run, as opposed to not yet, or a timer having found itself cancelled. */
    boolean hasRun() {
        return result != null && result.outcome() != Outcome.VOIDED;
    }

    /** Whether it applies, and is known to do nothing but write. */
    boolean isOverwrite() {
        return barred == null && (result == null ? isSuperseded() : result.overwrite());
    }

    Outcome outcome() {
        if (barred != null) {
            return barred;
        }
        return result == null ? Outcome.SKIPPED : result.outcome();
    }

    @Override
    public int compareTo(Entry other) {
        return stamp().compareTo(other.stamp());
    }
}
