package dev.mirrorwarp.core.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.api.Rejection;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.RowHasher;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.rules.Envelope;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Inputs;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.wire.Bytes;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event, and what it did to the room. Its bookkeeping follows from running it again.
 *
 * @param stamp of a timer, only the time
 * @param header null for a timer. It has no guard, since the outcome says whether that held
 * @param payload null for a timer, and for a command whose payload the mirror did not need
 * @param reason given by a rule that rejected it
 * @param digest of a step's further writes, which a later step of the cut replaces; 0 if there are none
 */
record RecordedEvent(
        Stamp stamp,
        @Nullable Header header,
        int type,
        @Nullable Bytes payload,
        Outcome outcome,
        String reason,
        List<Row> writes,
        int digest,
        List<EmittedEffect> effects) {

    private static final int DIGESTS = 0x3FFF;

    /** Stands for an effect's value, which is left as bytes. */
    record Undecoded() {}

    /** Whether writes to a row are recorded. Those of the engine's rows that change with every command or input are not. */
    static boolean isRecorded(Key key, GameRules rules) {
        return switch (key.table()) {
            case Key.TIMERS -> !TimerRow.isEngines(key) || Envelope.isOutgoing(key);
            case Key.COMMAND_NUMBERS, Key.ANSWERS -> false;
            default -> !Inputs.isBookkeeping(key, rules);
        };
    }

    /**
     * Two bytes, in any order of the rows and under any numbering of the tables. It only has to say which step went wrong, once the last has shown that one did.
     */
    static int digestOf(Collection<Row> rows, RowHasher hasher) {
        long sum = 0;
        for (Row row : rows) {
            sum += hasher.hash("", new Key(0, row.key().bytes()), row.value());
        }
        return rows.isEmpty() ? 0 : 1 + Math.floorMod(sum, DIGESTS);
    }

    /** Encoded and back, in case the game has cut a character in half. */
    static String reasonOf(RuleResult result) {
        return result.cause() instanceof Rejection rejection
                ? new String(rejection.reason().getBytes(UTF_8), UTF_8)
                : "";
    }
}
