package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import org.jspecify.annotations.Nullable;

/** What one event wrote to one key; or, while it is a placeholder, the knowledge that it wrote something. */
final class Version extends Stamped {
    final Cell cell;

    /** Null if this is only a copy of what a packed command wrote. */
    private final @Nullable Entry writer;

    /** That of the packed command. */
    final int ref;

    boolean placeholder;

    /** Null for a removal, and for a placeholder. */
    @Nullable
    Value value;

    /** Where the index puts it, which a placeholder knows too. */
    @Nullable
    IndexBucket bucket;

    /** Set while its writer's new writes are compared with the old, until one of the new claims it. */
    boolean stale;

    Version(Entry writer, Cell cell) {
        super(writer.stamp());
        this.cell = cell;
        this.writer = writer;
        ref = 0;
    }

    Version(Stamp stamp, Cell cell, int ref) {
        super(stamp);
        this.cell = cell;
        writer = null;
        this.ref = ref;
    }

    /** Throws for one that is packed: see {@link CommandPacker#writerOf}. */
    Entry writer() {
        return requireNonNull(writer);
    }

    boolean isPacked() {
        return writer == null;
    }

    /** A placeholder's command, if that has arrived. It changes nothing, so game code may ask. */
    @Nullable
    Event event() {
        return (writer != null
                        ? writer
                        : cell.table.history.packOf(stamp().cut()).read(ref))
                .event;
    }
}
