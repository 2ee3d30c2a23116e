package dev.mirrorwarp.core.rules;

import org.jspecify.annotations.Nullable;

/**
 * Tells a kind's rules apart. The engine's own count too, and a hook counts as part of the event that calls it.
 *
 * @param type a number among the game's commands, or else among its timers
 */
public record RuleId(Trigger trigger, int type) {
    public enum Trigger {
        COMMAND,
        TIMER,
        MESSAGE
    }

    public RecordTypes typesIn(GameRules rules) {
        return trigger == Trigger.COMMAND ? rules.commands() : rules.timers();
    }

    // By hand, since a record's own are slow until the JVM has compiled them fully.

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RuleId id && trigger == id.trigger && type == id.type;
    }

    @Override
    public int hashCode() {
        return type;
    }
}
