package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.Inputs;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.core.rules.Steps;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An event on this mirror: what is known of it, and what it read and wrote when it last ran. */
public final class Entry extends Stamped implements Comparable<Entry> {
    private static final Version[] NO_VERSIONS = {};

    /** Where it stands in the timeline. It only ever moves down this list.  */
    enum Stage {
        /** It has arrived, or is a timer that has been set, and has yet to take its turn. */
        WAITING,
        /** It has run, or stands there as a placeholder. */
        PLACED,

        /** Its home has left the mesh, so it does not apply. */
        WITHDRAWN
    }

    /** What is required of its rule. */
    enum Need {
        /** Nothing has read its writes, so a placeholder will do. */
        NOTHING,
        /** It must have run, on what it would read now. */
        VALUES,
        /** It must run again, even if all that it read is unchanged. */
        RERUN
    }

    /** Its place in the {@link RerunQueue}. */
    enum Queued {
        NO,
        PUT_OFF,
        DUE
    }

    record Read(Cell cell, @Nullable Value seen) {}

    /** {@code change} finds a row by which the rule would now see the group differently, if there is one. */
    record Scan(CellGroup group, Function<VersionLookup, @Nullable Key> change) {}

    /** Null for a timer and for a delivery. */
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

    /** Set once a command is placed. */
    @Nullable
    Preconditions preconditions;

    /** Why its preconditions do not hold, if they do not. */
    @Nullable
    Outcome barred;

    /** The last run. It is kept while the event is barred, in case that changes again. */
    @Nullable
    RuleResult result;

    List<Read> reads = List.of();
    List<Scan> scans = List.of();
    Version[] versions = NO_VERSIONS;
    List<EmittedEffect> effects = List.of();

    Stage stage = Stage.WAITING;
    Need need = Need.NOTHING;
    Queued queued = Queued.NO;

    /** Its place in its home's array in the {@link EntryMap}, or -1. */
    int slot = -1;

    /** The late event that put it in the re-run queue. */
    @Nullable
    Entry culprit;

    /** So that a late event counts as one rollback, however many events it makes run again. */
    boolean causedRollback;

    Entry(Header header) {
        super(header.stamp());
        this.header = header;
    }

    Entry(Stamp stamp, Key timerRow) {
        super(stamp);
        this.header = null;
        this.timerRow = timerRow;
        need = Need.VALUES;
    }

    /** A delivery: it runs no rule, and only sets the timers of the messages that are due in its cut. */
    Entry(Stamp stamp) {
        super(stamp);
        header = null;
    }

    boolean isDelivery() {
        return header == null && timerRow == null;
    }

    boolean isInputTimer() {
        return timerRow != null && Inputs.isTimer(timerRow);
    }

    boolean isStep() {
        return Steps.TIMER.equals(timerRow);
    }

    public boolean isSuperseded() {
        return supersededWrites != null;
    }

    boolean isPlaced() {
        return stage != Stage.WAITING;
    }

    /** From now on a placeholder will not do. */
    void want() {
        need = need == Need.NOTHING ? Need.VALUES : need;
    }

    /** Whether the game's rule has run, as opposed to not yet, or a timer having found itself cancelled. */
    boolean hasRun() {
        return result != null && result.outcome() != Outcome.VOIDED && !isDelivery();
    }

    /** Whether it is an event of the one history. Which cancelled timers a mirror came across is an accident of its arrivals. */
    boolean isInHistory() {
        return header != null ? stage != Stage.WITHDRAWN : hasRun();
    }

    /** How many rows it writes if it applies: going by its last run, or else by its placeholder. */
    int writeCount() {
        return result != null
                ? result.writes().size()
                : requireNonNull(supersededWrites).size();
    }

    Key keyOfWrite(int index) {
        return result != null
                ? result.writes().get(index).key()
                : requireNonNull(supersededWrites).get(index).key();
    }

    @Nullable
    Bytes bucketOfWrite(int index) {
        return result != null
                ? result.writes().get(index).bucket()
                : requireNonNull(supersededWrites).get(index).bucket();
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
