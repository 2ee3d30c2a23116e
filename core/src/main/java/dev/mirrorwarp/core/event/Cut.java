package dev.mirrorwarp.core.event;

import dev.mirrorwarp.core.room.timeline.Receipts;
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
public record Cut(
        long number, long hash, long rowSum, List<Change> changes, List<EmittedEffect> effects, Receipts receipts) {
    public static final Cut EMPTY_WORLD = new Cut(0, 0, 0, List.of(), List.of(), Receipts.NONE);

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
