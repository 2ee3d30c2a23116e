package dev.mirrorwarp.core.store;

import dev.mirrorwarp.wire.Bytes;
import java.util.List;

/**
 * Ordered keys and values in a few spaces. Writes go in batches, which reach the medium in order, each whole or not at
 * all, and without holding up the caller. A disk that has failed throws a {@link dev.mirrorwarp.core.health.Halt} from
 * every method.
 */
public interface Disk {
    enum Space {
        META,
        /** One of these two holds the world's rows, while another world may be being copied into the other. */
        ROWS_A,
        ROWS_B,
        CUTS,
        EFFECTS
    }

    record Item(Bytes key, Bytes value) {}

    sealed interface Write {}

    record Put(Space space, Bytes key, Bytes value) implements Write {}

    record Delete(Space space, Bytes key) implements Write {}

    record Clear(Space space) implements Write {}

    /** Up to {@code limit} items with keys above {@code after}, by unsigned bytes. It sees every batch written so far. */
    List<Item> scan(Space space, Bytes after, int limit);

    /** Queues a batch, and returns its number. They count from 1. */
    long write(List<Write> batch);

    /** The number of the last batch that would survive a power cut. When it rises, the driver flushes the mirror. */
    long durable();

    /** Waits until every batch so far is durable. */
    void sync();
}
