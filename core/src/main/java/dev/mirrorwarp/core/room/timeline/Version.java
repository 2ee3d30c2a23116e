package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Value;
import org.jspecify.annotations.Nullable;

/** What one event wrote to one key; or, while it is a placeholder, the knowledge that it wrote something. */
final class Version extends Stamped {
    private @Nullable Entry writer;
    final Cell cell;
    boolean placeholder;

    /** Null for a removal, and for a placeholder. */
    @Nullable
    Value value;

    /** For a placeholder: the newest version with a value among those that were packed just before it. */
    private @Nullable Version standIn;

    /** Where the index puts it, which a placeholder knows too. */
    @Nullable
    IndexBucket bucket;

    /** Set while its writer's new writes are compared with the old, until one of the new claims it. */
    boolean stale;

    Version(Entry writer, Cell cell) {
        super(writer.stamp());
        this.writer = writer;
        this.cell = cell;
    }

    /** Throws for one that is packed. */
    Entry writer() {
        return requireNonNull(writer);
    }

    boolean isPacked() {
        return writer == null;
    }

    void loseWriter() {
        writer = null;
    }

    /** The version whose value stands for this one's, if any. */
    @Nullable
    Version known() {
        return placeholder ? standIn : this;
    }

    /** Takes the place of the version before, so that a view of the key does not fall back to a still older value. */
    void succeed(Version packed) {
        if (placeholder && standIn == null) {
            standIn = packed.known();
        }
    }
}
