package dev.mirrorwarp.core.node.scheduling;

import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.core.link.EncodedEvent;
import dev.mirrorwarp.core.link.EventFrame;
import dev.mirrorwarp.core.room.Room;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.MalformedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * Other mirrors' events in a room's mail. They stay bytes until the room's thread takes them in, so that thread reads them in one piece,
 * and has their objects in its own core's cache.
 */
final class EventBatch implements Consumer<Room> {
    /** Keeps some batches that have been delivered, for use in any room. */
    static final class Pool {
        private static final int MAX_SPARE = 32;

        private final Deque<EventBatch> spare = new ArrayDeque<>();

        EventBatch take() {
            return spare.isEmpty() ? new EventBatch() : spare.pop();
        }

        void give(EventBatch batch) {
            if (spare.size() < MAX_SPARE && batch.frames.buffer().length <= 4 * FULL_BYTES) {
                batch.frames.clear();
                spare.push(batch);
            }
        }
    }

    private static final int FULL_BYTES = 15 << 10;

    /** For each event, the number of its home and then its frame. */
    private final ByteWriter frames = new ByteWriter(256);

    private EventBatch() {}

    void add(EncodedEvent event) {
        frames.unsigned(event.origin()).raw(event.frame());
    }

    boolean isFull() {
        return frames.length() >= FULL_BYTES;
    }

    @Override
    public void accept(Room room) {
        for (ByteReader in = frames.reader(); in.remaining() > 0; ) {
            EventFrame frame = read(in, room);
            room.receive(frame.event(), frame.predecessor());
        }
    }

    private static EventFrame read(ByteReader in, Room room) {
        try {
            return EventFrame.read(in, in.below(Integer.MAX_VALUE), room.name());
        } catch (MalformedException e) {
            throw new BrokenInvariant("a peer has sealed a malformed event: " + e.getMessage());
        }
    }
}
