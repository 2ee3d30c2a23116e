package dev.mirrorwarp.bench.room;

import dev.mirrorwarp.api.Precision;
import dev.mirrorwarp.bench.colyseus.SharedGrid;

/** Where a player is. As a command, it moves them there, and is not rounded. */
public record Position(
        @Precision(SharedGrid.SPACING) float x,
        @Precision(SharedGrid.SPACING) float y) {
    /** As clients of either server must see it. */
    Position rounded() {
        return new Position(SharedGrid.round(x), SharedGrid.round(y));
    }
}
