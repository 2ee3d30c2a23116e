package dev.mirrorwarp.core.event;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * An event's identity, and its place in the one history.
 *
 * @param micros game time
 * @param mirror the home of the command, or of the command that a timer descends from
 * @param sequence that command's number in its home's stream
 * @param branch 0 for a command; for a timer, derived from its parent and its index there
 */
public record Stamp(long micros, int mirror, long sequence, long branch) implements Comparable<Stamp> {
    /** Earlier than every event. */
    public static final Stamp FIRST = new Stamp(Long.MIN_VALUE, 0, 0);

    /** Later than every event. */
    public static final Stamp LAST = new Stamp(Long.MAX_VALUE, 0, 0);

    private static final Hasher64 HASH = Hashing.komihash5_0();

    public Stamp(long micros, int mirror, long sequence) {
        this(micros, mirror, sequence, 0);
    }

    /** The first cut that holds this event. */
    public long cut() {
        return Cuts.reachedAt(micros) + 1;
    }

    /** The id of the event's {@code index}th creation. It needs no counter in the state, so it correlates nothing. */
    public Id id(int index) {
        long base = HASH.hashLongLongLongToLong(micros, sequence, HASH.hashLongIntToLong(branch, mirror));
        // Room above the base keeps one event's ids positive and in the order of their making.
        return new Id(micros, (base >>> 2) + index + 1);
    }

    /** The stamp of a timer that is the event's {@code index}th creation. */
    public Stamp child(long delayMicros, int index) {
        return new Stamp(micros + delayMicros, mirror, sequence, id(index).serial());
    }

    public boolean isBefore(Stamp other) {
        return compareTo(other) < 0;
    }

    @Override
    public int compareTo(Stamp other) {
        return compareTo(other.micros, other.mirror, other.sequence, other.branch);
    }

    /** For a stamp that is kept as its parts. */
    public int compareTo(long otherMicros, int otherMirror, long otherSequence, long otherBranch) {
        if (micros != otherMicros) {
            return Long.compare(micros, otherMicros);
        }
        if (mirror != otherMirror) {
            return Integer.compare(mirror, otherMirror);
        }
        return sequence != otherSequence ? Long.compare(sequence, otherSequence) : Long.compare(branch, otherBranch);
    }

    public ByteWriter write(ByteWriter out) {
        return out.unsigned(micros).unsigned(mirror).unsigned(sequence).unsigned(branch);
    }

    public static Stamp read(ByteReader in) {
        return new Stamp(in.unsigned(), in.below(Integer.MAX_VALUE), in.unsigned(), in.unsigned());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Stamp stamp && compareTo(stamp) == 0;
    }

    /** Consecutive commands get neighbouring values, so a hash table of them is walked in order, and stays in the cache. */
    @Override
    public int hashCode() {
        return Long.hashCode(sequence + 0x9E37L * mirror + branch);
    }
}
