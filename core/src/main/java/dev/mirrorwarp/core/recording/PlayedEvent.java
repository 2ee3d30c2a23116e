package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Inputs;
import dev.mirrorwarp.core.rules.Steps;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An event of a recording, as it ran again.
 *
 * @param header null for a timer
 * @param timerRow null for a command, and for a timer that the recording has and the game did not set
 * @param type among the game's commands or timers
 * @param payload null if it is not known
 * @param detail the reason of a rejection, or what a rule threw
 * @param reads also the rows that a scan found
 * @param writes whether or not they changed anything
 * @param replaced for each write, the value before
 */
public record PlayedEvent(
        Stamp stamp,
        @Nullable Header header,
        @Nullable Key timerRow,
        int type,
        @Nullable Bytes payload,
        Outcome outcome,
        String detail,
        List<Read> reads,
        List<Row> writes,
        List<@Nullable Value> replaced,
        List<EmittedEffect> effects) {

    /** {@code line} is where the game's code first asked for the row, like {@code Rules.java:12}, if that was looked up. */
    public record Read(Row row, String line) {}

    public boolean isStep() {
        return Steps.TIMER.equals(timerRow);
    }

    /** Whether it is a player's input, as it reaches their home. */
    public boolean isInput(GameRules rules) {
        return header != null && payload != null && rules.commands().all().get(type) == Inputs.Input.class;
    }

    /** Whether it is the timer that puts an input in the game's table. */
    public boolean appliesInput() {
        return timerRow != null && Inputs.isTimer(timerRow);
    }

    /** Whether the write at this index left its row different. */
    public boolean changes(int write) {
        return !Objects.equals(writes.get(write).value(), replaced.get(write));
    }
}
