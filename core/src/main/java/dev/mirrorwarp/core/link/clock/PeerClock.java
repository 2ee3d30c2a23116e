package dev.mirrorwarp.core.link.clock;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** What this mirror knows of one peer's clock. */
public final class PeerClock {
    public static final long NO_ROUND_TRIP = -1;

    private static final int MIN_SAMPLES = 8;
    private static final long SILENCE_MICROS = 2_000_000;

    private final OffsetEstimate estimate = new OffsetEstimate();
    private @Nullable ClockSample latest;
    private long arrivedMicros;
    private long trustedSinceMicros;

    /** Takes in a packet's sample, and returns the round trip that it measures, if any. */
    public long receive(ClockSample sample, long localMicros) {
        latest = sample;
        arrivedMicros = localMicros;
        long roundTrip = localMicros - sample.echoMicros() - sample.heldMicros();
        if (sample.echoMicros() < trustedSinceMicros || roundTrip < 0) {
            return NO_ROUND_TRIP;
        }
        estimate.add(localMicros, sample.sentMicros() + roundTrip / 2 - localMicros, roundTrip);
        return roundTrip;
    }

    ClockSample sample(long localMicros, long meshOffsetMicros, long era) {
        long echo = latest == null ? ClockSample.NO_ECHO : latest.sentMicros();
        return new ClockSample(
                localMicros, echo, latest == null ? 0 : localMicros - arrivedMicros, meshOffsetMicros, era);
    }

    /** One of the two clocks has jumped or restarted, so no measurement that spans this moment holds. */
    public void forget(long localMicros) {
        estimate.clear();
        latest = null;
        trustedSinceMicros = localMicros + 1;
    }

    boolean isKnown(long localMicros) {
        return estimate.samples() >= MIN_SAMPLES && localMicros - arrivedMicros < SILENCE_MICROS;
    }

    long era() {
        return latest == null ? 0 : latest.era();
    }

    /** The peer's mesh time minus our local time. Only for a clock that is known. */
    double meshOffsetMicros(long localMicros) {
        return estimate.offsetMicrosAt(localMicros)
                + (double) requireNonNull(latest).meshOffsetMicros();
    }
}
