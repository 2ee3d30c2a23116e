package dev.mirrorwarp.core.room.view;

import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.protocol.Op;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows on one channel. Their changes are encoded once and copied to each subscriber, so an update costs what it sends,
 * and not viewers times rows.
 */
final class Topic {
    final TableVisibility.Channel channel;
    final Set<Slot> slots = new LinkedHashSet<>();
    int subscribers;

    /** When it last gained one. */
    long subscribedMicros;

    /** Whether it is listed for tidying at the next update. */
    boolean used;

    /** The changes of this update. */
    final List<Slot> changed = new ArrayList<>();

    final ByteWriter removals = new ByteWriter();
    final ByteWriter puts = new ByteWriter();

    /** The last step in {@link #puts}. */
    private @Nullable Op lastPut;

    Topic(TableVisibility.Channel channel) {
        this.channel = channel;
    }

    void add(Slot slot) {
        slots.add(slot);
        put(slot, slot.enter());
    }

    void set(Slot slot) {
        Op op = slot.advance();
        if (op != null) {
            put(slot, op);
        }
    }

    void revise(Slot slot, long agoMicros, Value value) {
        put(slot, slot.revise(agoMicros, value));
    }

    void remove(Slot slot) {
        slots.remove(slot);
        if (subscribers > 0) {
            changed.add(slot);
            new Op.Remove(slot.number).write(removals);
        }
    }

    void clearChanges() {
        changed.clear();
        removals.clear();
        puts.clear();
        lastPut = null;
    }

    private void put(Slot slot, Op op) {
        if (subscribers > 0) {
            changed.add(slot);
            op.writeAfter(lastPut, puts);
            lastPut = op;
        }
    }
}
