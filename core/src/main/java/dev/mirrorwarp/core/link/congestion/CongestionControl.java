package dev.mirrorwarp.core.link.congestion;

import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Decides how much one session may send now. The {@link DelayWindow} bounds what is under way, and a {@link Pacer} spreads that over
 * the round trip, at no more than the {@link LossLimit}.
 *
 * <p>A packet is under way until it, or a later one, is acknowledged. Heartbeats never stop, so a lost tail needs no timer.
 */
public final class CongestionControl {
    static final int PACKET_BYTES = 1_200;

    /** A peer that has gone acknowledges nothing. */
    private static final int MAX_MARKS = 8_192;

    private static final long SILENCE_MICROS = 250_000;

    /** A packet that can be acknowledged, with what had been sent, and was under way, once it had left. */
    private record Mark(long packet, long sentBytes, long flightBytes) {}

    private final DelayWindow window = new DelayWindow();
    private final LossLimit lossLimit = new LossLimit();
    private final Pacer pacer = new Pacer();
    private final Queue<Mark> marks = new ArrayDeque<>();
    private long sentBytes;
    private long acknowledgedBytes;
    private long acknowledgedMicros = Long.MIN_VALUE / 2;
    private long limitedMicros = Long.MIN_VALUE / 2;

    /** Call before each run of packets. */
    public void carry(TrafficClass traffic) {
        window.carry(traffic);
        double rate = traffic.pacingGain * (double) window.bytes() / (double) window.roundTripMicros();
        boolean isLimited = lossLimit.bytesPerMicro() < Double.POSITIVE_INFINITY;
        // A path with so short a queue cannot take a burst either.
        long burstMicros = (isLimited ? TrafficClass.BULK : traffic).burstMicros;
        rate = Math.min(rate, lossLimit.bytesPerMicro());
        pacer.setRate(rate, Math.max(PACKET_BYTES, rate * (double) burstMicros));
    }

    /** How much may be sent now. While it is above 0, one more packet may, whatever its size. */
    public long budgetBytes(long micros) {
        return Math.min(window.bytes() - flightBytes(), pacer.creditBytes(micros));
    }

    /** When there is a budget again, or {@link Long#MAX_VALUE} if that takes an acknowledgement. */
    public long readyMicros() {
        return flightBytes() >= window.bytes() ? Long.MAX_VALUE : pacer.readyMicros();
    }

    /** Counts a packet that can be acknowledged. */
    public void sent(long packet, int bytes) {
        sentAmidBurst(bytes);
        if (marks.add(new Mark(packet, sentBytes, flightBytes())) && marks.size() > MAX_MARKS) {
            marks.remove();
        }
    }

    /** Counts one that is acknowledged only with a later packet. */
    public void sentAmidBurst(int bytes) {
        sentBytes += bytes;
        pacer.spend(bytes);
    }

    /** Call if something is left waiting for the budget. */
    public void limited(long micros) {
        limitedMicros = micros;
        window.limited();
    }

    /** {@code delay} is null if the same status measured none. */
    public void hear(Ack ack, @Nullable Delay delay, long micros) {
        Mark last = null;
        while (!marks.isEmpty() && marks.element().packet <= ack.packet()) {
            last = marks.remove();
        }
        if (last != null) {
            acknowledgedBytes = last.sentBytes;
            acknowledgedMicros = micros;
            lossLimit.sample(last.sentBytes, ack.bytes(), flightBytes(), window.roundTripMicros(), micros);
            if (delay != null) {
                window.sample(delay, last.flightBytes, lossLimit.isLossHeavy(), micros);
            }
        }
    }

    /** Whether there is room for copies that nobody has asked for. On a full link they would only cause more loss. */
    public boolean hasSpare(long micros) {
        return window.hasShortQueue() && micros - limitedMicros > window.roundTripMicros();
    }

    /** About what the link carries in a time. It is unbounded while the peer is silent, which says nothing of the path. */
    public long bytesIn(long spanMicros, long micros) {
        return micros - acknowledgedMicros > SILENCE_MICROS
                ? Long.MAX_VALUE
                : (long) ((double) spanMicros * Math.min(window.bytesPerMicro(micros), lossLimit.bytesPerMicro()));
    }

    public long windowBytes() {
        return window.bytes();
    }

    private long flightBytes() {
        return sentBytes - acknowledgedBytes;
    }
}
