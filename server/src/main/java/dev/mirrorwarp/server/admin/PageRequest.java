package dev.mirrorwarp.server.admin;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.store.FinalSnapshot;
import dev.mirrorwarp.wire.Bytes;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Which page of a list a request asks for. Pages follow the order of the disk, so that each costs only its own rows. */
record PageRequest(Bytes from, int limit) {
    /** A page of large rows ends early. */
    private static final long MAX_BYTES = 16 << 20;

    static PageRequest ofRows(Optional<String> page, Optional<Integer> limit) {
        return of(page, limit.orElse(TableReader.MAX_ROWS), TableReader.MAX_ROWS);
    }

    /** Throws {@link IllegalArgumentException} for a bad page or limit. */
    static PageRequest of(Optional<String> page, int limit, int maxLimit) {
        if (limit < 1 || limit > maxLimit) {
            throw new IllegalArgumentException("the limit is from 1 to " + maxLimit + " rows");
        }
        try {
            return new PageRequest(Bytes.copyOf(Base64.getUrlDecoder().decode(page.orElse(""))), limit);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the page must be the \"next\" of an earlier answer", e);
        }
    }

    /** An answer's {@code next}, which is null after the last page. */
    static @Nullable String tokenOf(@Nullable Bytes next) {
        return next == null ? null : Base64.getUrlEncoder().withoutPadding().encodeToString(next.toArray());
    }

    /** Visits this page of a room's table, and returns the answer's {@code next}. */
    @Nullable
    String forEachRow(FinalSnapshot world, String room, int table, Consumer<Row> visitor) {
        Bytes next = from;
        int rows = 0;
        for (long bytes = 0; next != null && rows < limit && bytes < MAX_BYTES; ) {
            FinalSnapshot.Page page = world.tablePage(room, table, next, limit - rows);
            for (Cut.Change change : page.rows()) {
                visitor.accept(change.row());
                bytes += Row.bytes(change.row().key(), change.row().value());
                rows++;
            }
            next = page.next();
        }
        // So that a list that just fills its page is not followed by an empty one.
        while (next != null) {
            FinalSnapshot.Page following = world.tablePage(room, table, next, 1);
            if (!following.rows().isEmpty()) {
                break;
            }
            next = following.next();
        }
        return tokenOf(next);
    }
}
