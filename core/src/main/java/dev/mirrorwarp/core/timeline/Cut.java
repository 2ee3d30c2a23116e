package dev.mirrorwarp.core.timeline;

import dev.mirrorwarp.core.event.Effect;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The step from one cut to the next.
 *
 * @param hash covers the state, timers, command numbers and effects of this cut and of all before it
 * @param rowSum the part of the hash that stands for the state, from which the next cut's is worked out
 * @param changes the rows that differ from the cut before
 * @param effects in stamp order
 * @param receipts in stamp order
 */
public record Cut(long number, long hash, long rowSum, List<Change> changes, List<Effect> effects, Receipts receipts) {
    static final Cut EMPTY_WORLD = new Cut(0, 0, 0, List.of(), List.of(), Receipts.NONE);

    public record Change(String room, Row row) {}

    /**
     * An event's fate.
     *
     * @param header null for a timer
     * @param cause the rejection or exception, if there was one
     * @param previousNumber of the player's last applied command before this one
     */
    public record Receipt(
            Stamp stamp,
            @Nullable Header header,
            Outcome outcome,
            @Nullable Exception cause,
            long previousNumber) {}
}
