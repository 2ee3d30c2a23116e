package dev.mirrorwarp.core.link.congestion;

import org.jspecify.annotations.Nullable;

/**
 * Limits the rate on a path whose queue is too short for delay to show that it is full, such as one that is policed.
 *
 * <p>Loss alone does not tell such a path from a lossy one, so this makes a test. After heavy loss it cuts the rate to just under
 * what got through. If the loss goes on, it is the path's own, and the limit is lifted. If not, the limit rises again.
 *
 * <p>What got through of a burst is no more than the queue holds, and may be far below the path's rate. So after a first cut the limit
 * doubles, and only after a second does it rise slowly.
 */
final class LossLimit {
    // A period is long enough for its share of loss to mean something. One that stays short of bytes was nearly idle.
    private static final long PERIOD_BYTES = 20_000;
    private static final long CLEAN_PERIOD_BYTES = 2_000;
    private static final long MIN_PERIOD_MICROS = 100_000;
    private static final long MAX_PERIOD_MICROS = 1_000_000;

    /** Loss is heavy if it takes this share more than it does at a low rate. */
    private static final double HEAVY = 0.2;

    /** A path that seems to pass less was more likely tested in an outage. Under load its share drifts up to this, and is tested again. */
    private static final double LIKELY_SHARE = 0.65;

    private static final double CUT = 0.9;
    private static final double RISE = 1.05;
    private static final double MIN_BYTES_PER_MICRO = 0.016;

    /** After so many, the limit has more than doubled without harm, and is lifted. */
    private static final int RISES = 20;

    /** What got through. */
    private record Period(double share, double bytesPerMicro) {}

    private double bytesPerMicro = Double.POSITIVE_INFINITY;

    /** The share that gets through at a low rate. */
    private double pathShare = 1;

    private int risesLeft;
    private boolean searching;

    /** The last period, if its loss was heavy. One such may be an outage, or a single burst. */
    private @Nullable Period lossy;

    /** Set from a cut until a whole period has been sent under it. */
    private @Nullable Period beforeTest;

    private long startMicros;
    private long startSentBytes;

    /** A period starts only after what was sent before the last cut. */
    private long cutAtBytes;

    private long startArrivedBytes;

    double bytesPerMicro() {
        return bytesPerMicro;
    }

    boolean isLossHeavy() {
        return lossy != null || beforeTest != null;
    }

    /** Takes the session's totals up to a packet that has arrived, and what has been sent since. */
    void sample(long sentBytes, long arrivedBytes, long flightBytes, long roundTripMicros, long micros) {
        long sent = sentBytes - startSentBytes;
        long span = micros - startMicros;
        if (startSentBytes > cutAtBytes) {
            double share = Math.max(0.01, Math.min(1, (double) (arrivedBytes - startArrivedBytes) / (double) sent));
            boolean isClear = sent >= PERIOD_BYTES || (searching && sent >= CLEAN_PERIOD_BYTES && share == 1);
            if (span < Math.max(MIN_PERIOD_MICROS, roundTripMicros) || (!isClear && span < MAX_PERIOD_MICROS)) {
                return;
            }
            endPeriod(new Period(share, share * (double) sent / (double) span), !isClear);
            cutAtBytes = beforeTest == null ? cutAtBytes : sentBytes + flightBytes;
        }
        startMicros = micros;
        startSentBytes = sentBytes;
        startArrivedBytes = arrivedBytes;
    }

    private void endPeriod(Period period, boolean idle) {
        Period before = lossy;
        lossy = null;
        if (beforeTest != null) {
            endTest(beforeTest, period);
        } else if (idle || period.share >= pathShare - HEAVY) {
            pathShare += idle ? (period.share - pathShare) / 4 : Math.max(0, LIKELY_SHARE - pathShare) / 16;
            risesLeft = Math.max(0, risesLeft - 1);
            searching &= risesLeft > 0;
            boolean doubles = searching && period.bytesPerMicro / period.share > bytesPerMicro / 2;
            bytesPerMicro = risesLeft == 0 ? Double.POSITIVE_INFINITY : (doubles ? 2 : RISE) * bytesPerMicro;
        } else if (before == null) {
            lossy = period;
        } else {
            searching = risesLeft == 0;
            beforeTest = new Period(
                    Math.min(before.share, period.share), Math.max(before.bytesPerMicro, period.bytesPerMicro));
            bytesPerMicro = Math.max(MIN_BYTES_PER_MICRO, CUT * beforeTest.bytesPerMicro);
        }
    }

    private void endTest(Period before, Period after) {
        boolean helped = CUT * after.share > before.share;
        pathShare = helped ? (pathShare + after.share) / 2 : after.share;
        searching &= helped;
        bytesPerMicro = helped ? (searching ? 2 : 1) * bytesPerMicro / after.share : Double.POSITIVE_INFINITY;
        risesLeft = helped ? RISES : 0;
        beforeTest = null;
    }
}
