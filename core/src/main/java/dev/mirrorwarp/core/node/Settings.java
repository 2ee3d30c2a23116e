package dev.mirrorwarp.core.node;

import dev.mirrorwarp.core.node.scheduling.RoomLimits;
import dev.mirrorwarp.core.node.session.SessionSettings;
import dev.mirrorwarp.core.recording.RecordingSettings;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import java.time.Duration;

/**
 * How one mirror spends its time. Mirrors with different settings still reach one history.
 *
 * @param deadline the delay past which an event counts as late
 */
public record Settings(
        Scheme scheme,
        Shedding shedding,
        Duration deadline,
        SessionSettings sessions,
        RoomLimits rooms,
        RecordingSettings recording) {
    public static final Settings DEFAULT = new Settings(Scheme.VERSIONED, new Shedding.Fresh(), Duration.ofMillis(150));

    public Settings {
        if (deadline.isNegative() || deadline.isZero()) {
            throw new IllegalArgumentException("the deadline must be positive");
        }
    }

    public Settings(Scheme scheme, Shedding shedding, Duration deadline) {
        this(scheme, shedding, deadline, SessionSettings.DEFAULT, RoomLimits.DEFAULT, RecordingSettings.OFF);
    }

    public Settings with(SessionSettings sessions) {
        return new Settings(scheme, shedding, deadline, sessions, rooms, recording);
    }

    public Settings with(RoomLimits rooms) {
        return new Settings(scheme, shedding, deadline, sessions, rooms, recording);
    }

    public Settings with(RecordingSettings recording) {
        return new Settings(scheme, shedding, deadline, sessions, rooms, recording);
    }

    public Settings with(Scheme scheme) {
        return new Settings(scheme, shedding, deadline, sessions, rooms, recording);
    }

    public Settings with(Shedding shedding) {
        return new Settings(scheme, shedding, deadline, sessions, rooms, recording);
    }

    public long deadlineMicros() {
        return deadline.toNanos() / 1_000;
    }
}
