package dev.mirrorwarp.core.room;

/** Time that is earned as it passes and spent on commands. One number holds it: the moment up to which all is spent. */
public final class Allowance {
    private long spentMicros;

    public Allowance(long sinceMicros) {
        spentMicros = sinceMicros;
    }

    public boolean spend(long costMicros, long savingsMicros, long nowMicros) {
        long from = Math.max(spentMicros, nowMicros - savingsMicros);
        if (costMicros > nowMicros - from) {
            return false;
        }
        spentMicros = from + costMicros;
        return true;
    }

    long spentMicros() {
        return spentMicros;
    }
}
