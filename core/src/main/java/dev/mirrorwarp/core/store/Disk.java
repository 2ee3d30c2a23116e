package dev.mirrorwarp.core.store;

import dev.mirrorwarp.wire.Bytes;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Ordered keys and values in a few spaces. Writes go in batches, which reach the medium in order, each whole or not at
 * all, and without holding up the caller. Any thread may read. A disk that has failed throws a {@link Halt} from every method.
 */
public interface Disk {
    /** A read ends once its items take this much, so that large rows do not make a huge page. */
    int MAX_PAGE_BYTES = 1 << 20;

    enum Space {
        META,
        /** One of these two holds the world's rows, while another world may be being written into the other. */
        ROWS_A,
        ROWS_B,
        CUTS,
        EFFECTS,
        /** Follows from the rows, and is made anew whenever a mirror takes a world. */
        ROOM_INDEX
    }

    record Item(Bytes key, Bytes value) {}

    sealed interface Write {
        Space space();
    }

    record Put(Space space, Bytes key, Bytes value) implements Write {}

    record Delete(Space space, Bytes key) implements Write {}

    record Clear(Space space) implements Write {}

    /**
     * Up to {@code limit} items with keys from {@code from} on and below {@code before}, by unsigned bytes. Only an empty page
     * says that there are no more. It does not wait for writes, so it may miss a batch that is not yet durable.
     */
    List<Item> read(Space space, Bytes from, @Nullable Bytes before, int limit);

    /** Queues a batch, and returns its number. They count from 1. */
    long write(List<Write> batch);

    /** The number of the last batch that would survive a power cut. When it rises, the driver flushes the mirror. */
    long durable();

    /** Waits until every batch so far is durable. */
    void sync();

    /** Waits until every batch so far that touches a space is durable. */
    default void sync(Space space) {
        sync();
    }

    /** As {@link #read}, for one key. */
    default @Nullable Bytes get(Space space, Bytes key) {
        List<Item> found = read(space, key, DiskKeys.after(key), 1);
        return found.isEmpty() ? null : found.get(0).value();
    }

    /** A page of the items with keys above {@code after}. It waits for the space's writes, and so sees them all. */
    default List<Item> scan(Space space, Bytes after, int limit) {
        sync(space);
        return read(space, DiskKeys.after(after), null, limit);
    }

    /** Visits all of a space, once its writes so far are durable. */
    default void forEach(Space space, Consumer<Item> action) {
        sync(space);
        for (List<Item> page = read(space, Bytes.EMPTY, null, 4_096);
                !page.isEmpty();
                page = read(space, DiskKeys.after(page), null, 4_096)) {
            page.forEach(action);
        }
    }
}
