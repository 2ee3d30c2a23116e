package dev.mirrorwarp.core.room;

import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.core.room.view.RoomView;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.StateReader;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** What one run of a check sees. */
final class CheckContext extends StateReader implements Home {
    private final GameRules rules;
    private final RowSource present;
    private final @Nullable RoomView view;
    private final PlayerId player;
    private final long lastMicros;
    private final long nowMicros;
    private final Allowance allowance;

    CheckContext(
            GameRules rules,
            RowSource present,
            @Nullable RoomView view,
            PlayerId player,
            CommandPace.Mark last,
            long nowMicros) {
        super(rules, present);
        this.rules = rules;
        this.present = present;
        this.view = view;
        this.player = player;
        this.lastMicros = last.acceptedMicros();
        this.nowMicros = nowMicros;
        allowance = new Allowance(last.spentMicros());
    }

    /** What to remember if the command is accepted. */
    CommandPace.Mark mark() {
        return new CommandPace.Mark(nowMicros, allowance.spentMicros());
    }

    @Override
    public PlayerId player() {
        return player;
    }

    @Override
    public Duration sinceLast() {
        return Duration.of(nowMicros - lastMicros, ChronoUnit.MICROS);
    }

    @Override
    public boolean spend(Duration cost, Duration savings) {
        // Rounded up, or many tiny steps would be free.
        return allowance.spend((nanosOf(cost) + 999) / 1_000, nanosOf(savings) / 1_000, nowMicros);
    }

    @Override
    public State asShownAt(Duration time) {

        return view == null ? this : new StateReader(rules, view.asShownAt(nanosOf(time) / 1_000, nowMicros, present));
    }

    /** Clamped, since these come from what a client claims. */
    private static long nanosOf(Duration duration) {
        long limit = Long.MAX_VALUE / 2;
        return duration.isNegative() ? 0 : duration.compareTo(Duration.ofNanos(limit)) > 0 ? limit : duration.toNanos();
    }
}
