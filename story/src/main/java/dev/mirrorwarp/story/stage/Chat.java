package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import java.util.regex.Pattern;

/** What players say to those present. */
final class Chat {
    static final int MAX_LENGTH = 280;

    private static final long COST_MILLIS = 2_000;
    private static final int BURST = 5;

    /**
     * The chat rate limit: when each role's allowance will be full again. It is replicated state, so changing mirrors
     * does not reset it.
     */
    static final Table<String, Long> RESTED_MILLIS =
            Table.of("rested", String.class, Long.class).orElse(0L);

    /** Line breaks, control characters, and the bidirectional marks that could reverse other people's text. */
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\s\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]+");

    private Chat() {}

    static boolean fits(Commands.Say say, Home home) {
        return say.text().codePointCount(0, say.text().length()) <= MAX_LENGTH;
    }

    static void say(Commands.Say say, String role, StageChanges changes) {
        World world = changes.stage.world;
        String text = UNPRINTABLE.matcher(say.text()).replaceAll(" ").strip();
        long now = world.time().toMillis();
        long rested = Math.max(now, world.get(RESTED_MILLIS, role)) + COST_MILLIS;
        if (text.isEmpty()) {
            throw changes.stage.refuse("refusal.empty");
        } else if (rested - now > BURST * COST_MILLIS) {
            throw changes.stage.refuse("refusal.too_fast");
        }
        world.put(RESTED_MILLIS, role, rested);
        changes.listener.spoke(role, text);
    }
}
