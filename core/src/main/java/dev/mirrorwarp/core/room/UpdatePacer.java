package dev.mirrorwarp.core.room;

import dev.mirrorwarp.wire.Ticks;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.OptionalLong;

/**
 * Times the updates of a room that steps. One goes right after each step, as far as the update rate allows, and bears the step's time.
 * On a clock of their own they would come half a tick later on average, and unevenly.
 */
final class UpdatePacer {
    private final Allowance allowance = new Allowance(Long.MIN_VALUE);
    private long shownStepMicros;
    private long lastMicros;

    /**
     * The time for an update, if one is to be made now.
     *
     * @param requested whether the mirror has other news, or a heartbeat is due
     */
    OptionalLong next(boolean requested, Ticks ticks, long stepMicros, long updateMicros, long nowMicros) {
        boolean stepped = stepMicros > shownStepMicros;
        // Other news goes with a step that is near, unless a heartbeat is due.
        boolean stepIsNear = Math.abs(stepMicros + ticks.microsOf(1) - nowMicros) <= updateMicros + 1
                && !ServerMessage.isHeartbeatDue(lastMicros, nowMicros);
        if (!(stepped || (requested && !stepIsNear)) || !allowance.spend(updateMicros, 2 * updateMicros, nowMicros)) {
            return OptionalLong.empty();
        }
        shownStepMicros = stepMicros;
        lastMicros = stepped ? Math.max(stepMicros, lastMicros) : nowMicros;
        return OptionalLong.of(lastMicros);
    }
}
