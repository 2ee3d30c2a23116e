package dev.mirrorwarp.wire.protocol;

import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One step of an update. A row is named in full once, and by its slot from then on. A client applies an update's steps in
 * order, and shows the result only after the last: a row that moves between buckets is removed and put again.
 */
public sealed interface Op {
    /** How sure an effect is. */
    enum Stage {
        TENTATIVE,
        FINAL
    }

    /** A known row has a new value, which is given whole or as a patch of its last. */
    record Set(long slot, boolean isPatch, Bytes value) implements Op {
        /** From this kind on, a step is a Set of the next slot, and the rest of the kind says what follows. */
        private static final int NEXT_SLOT = 16;
    }

    /** A row is visible, and has this slot and value. */
    record Put(long slot, int table, Bytes key, Bytes value) implements Op {}

    /** A row is gone or out of sight. The client may never have been sent it. */
    record Remove(long slot) implements Op {}

    /** A snapshot begins: the client's rows are those that it is sent from here on. */
    record Reset() implements Op {}

    /** The snapshot is complete. */
    record Synced() implements Op {}

    /** The rows now reflect the player's commands up to this one, tentatively. A rollback can lower it. */
    record Applied(long number) implements Op {}

    /**
     * All before this game time is final. Commands up to this number have applied, unless they were refused, and the
     * rows reflect them. An effect from before that time that is still tentative is retracted.
     */
    record Final(long number, long micros) implements Op {}

    /** Commands that did not apply, and never will. */
    record Refused(long first, long last, Refusal reason, String detail) implements Op {
        /** No command has this number. It stands for an input. */
        public static final long INPUT = 0;
    }

    /** An effect. One that came as tentative comes again when it is final. */
    record Effect(Stage stage, Id id, int type, Bytes payload) implements Op {}

    record Retracted(Id id) implements Op {}

    /** A rollback has changed a row's past. This long before the update it had this value, and what the client has of it from then on was wrong. A patch is of the value from its last Set or Put. */
    record Revised(long slot, long agoMicros, boolean isPatch, Bytes value) implements Op {}

    /** The rows are as this tick's step left them, and inputs wait this long at the home. */
    record Tick(long number, long delayMillis) implements Op {}

    /**
     * The low two bits of the first number give the kind. For the three kinds that have a slot, the higher bits hold
     * the slot. The value 3 means that the higher bits hold another kind.
     */
    default ByteWriter write(ByteWriter out) {
        if (this instanceof Set set) {
            return write(set.isPatch, set.value, out.unsigned(set.slot << 2));
        } else if (this instanceof Put put) {
            return out.unsigned(put.slot << 2 | 1)
                    .unsigned(put.table)
                    .bytes(put.key)
                    .bytes(put.value);
        } else if (this instanceof Remove remove) {
            return out.unsigned(remove.slot << 2 | 2);
        } else if (this instanceof Reset) {
            return other(0, out);
        } else if (this instanceof Synced) {
            return other(1, out);
        } else if (this instanceof Applied applied) {
            return other(2, out).unsigned(applied.number);
        } else if (this instanceof Final last) {
            return other(3, out).unsigned(last.number).unsigned(last.micros);
        } else if (this instanceof Refused refused) {
            other(4, out).unsigned(refused.first).unsigned(refused.last);
            return out.choice(refused.reason).text(refused.detail);
        } else if (this instanceof Effect effect) {
            other(effect.stage == Stage.TENTATIVE ? 5 : 6, out);
            return write(effect.id, out).unsigned(effect.type).bytes(effect.payload);
        } else if (this instanceof Revised revised) {
            return write(
                    revised.isPatch,
                    revised.value,
                    other(8, out).unsigned(revised.slot).unsigned(revised.agoMicros));
        } else if (this instanceof Tick tick) {
            return other(9, out).unsigned(tick.number).unsigned(tick.delayMillis);
        }
        return write(((Retracted) this).id, other(7, out));
    }

    /** The same, but shorter for a Set that follows that of the slot before. */
    default ByteWriter writeAfter(@Nullable Op previous, ByteWriter out) {
        return this instanceof Set set && previous instanceof Set before && set.slot == before.slot + 1
                ? out.unsigned(4 * (Set.NEXT_SLOT + headOf(set.isPatch, set.value)) + 3)
                        .raw(set.value)
                : write(out);
    }

    static Op readAfter(@Nullable Op previous, ByteReader in) {
        long head = in.unsigned();
        long rest = head >>> 2;
        return switch ((int) (head & 3)) {
            case 0 -> readValue(in, (isPatch, value) -> new Set(rest, isPatch, value));
            case 1 -> new Put(rest, in.below(Integer.MAX_VALUE), in.bytes(), in.bytes());
            case 2 -> new Remove(rest);
            default -> {
                int kind = (int) Math.min(rest, Integer.MAX_VALUE);
                yield kind >= Set.NEXT_SLOT && previous instanceof Set before
                        ? new Set(before.slot + 1, kind % 2 == 1, in.raw((kind - Set.NEXT_SLOT) / 2))
                        : readOther(kind, in);
            }
        };
    }

    private static Op readOther(int kind, ByteReader in) {
        return switch (kind) {
            case 0 -> new Reset();
            case 1 -> new Synced();
            case 2 -> new Applied(in.unsigned());
            case 3 -> new Final(in.unsigned(), in.unsigned());
            case 4 -> new Refused(in.unsigned(), in.unsigned(), in.choice(Refusal.values()), in.text());
            case 5, 6 ->
                new Effect(
                        kind == 5 ? Stage.TENTATIVE : Stage.FINAL, readId(in), in.below(Integer.MAX_VALUE), in.bytes());
            case 7 -> new Retracted(readId(in));
            case 8 -> {
                long slot = in.unsigned();
                long agoMicros = in.unsigned();
                yield readValue(in, (isPatch, value) -> new Revised(slot, agoMicros, isPatch, value));
            }
            case 9 -> new Tick(in.unsigned(), in.unsigned());
            default -> throw new MalformedException("no step of an update is of kind " + kind);
        };
    }

    private static ByteWriter other(int kind, ByteWriter out) {
        return out.unsigned(4L * kind + 3);
    }

    private static ByteWriter write(Id id, ByteWriter out) {
        return out.signed(id.micros()).signed(id.serial());
    }

    private static ByteWriter write(boolean isPatch, Bytes value, ByteWriter out) {
        return out.unsigned(headOf(isPatch, value)).raw(value);
    }

    private static long headOf(boolean isPatch, Bytes value) {
        return 2L * value.length() + (isPatch ? 1 : 0);
    }

    private static Op readValue(ByteReader in, BiFunction<Boolean, Bytes, Op> op) {
        int head = in.below(Integer.MAX_VALUE);
        return op.apply(head % 2 == 1, in.raw(head / 2));
    }

    private static Id readId(ByteReader in) {
        return new Id(in.signed(), in.signed());
    }
}
