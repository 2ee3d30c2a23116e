package dev.mirrorwarp.core.timeline;

import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import org.jspecify.annotations.Nullable;

/** What one event wrote to one key; or, while it is a placeholder, the knowledge that it wrote something. */
final class Version implements Stamped {
    final Entry writer;
    final Cell cell;
    boolean placeholder;

    /** Null for a removal, and for a placeholder. */
    @Nullable
    Value value;

    /** Where the index puts it, which a placeholder knows too. */
    @Nullable
    Bucket bucket;

    /** Set while its writer's new writes are compared with the old, until one of the new claims it. */
    boolean stale;

    Version(Entry writer, Cell cell) {
        this.writer = writer;
        this.cell = cell;
    }

    @Override
    public Stamp stamp() {
        return writer.stamp();
    }
}
