package dev.mirrorwarp.core.link;

/** The share of a peer's last few hundred packets that did not arrive. */
final class LossMeter {
    private static final int MEMORY_PACKETS = 512;

    private long highest;
    private double expected;
    private double received;

    /** Counts an arrival, given the highest packet counter so far. */
    void arrived(long highestCounter) {
        // The first packets of a session are sent before their receiver has the keys.
        expected += highest == 0 ? 1 : (double) (highestCounter - highest);
        highest = highestCounter;
        received++;
        if (expected > MEMORY_PACKETS) {
            expected /= 2;
            received /= 2;
        }
    }

    int permille() {
        return received >= expected ? 0 : (int) Math.round(1_000 * (1 - received / expected));
    }

    /** How many more copies bring the chance of losing them all down to {@code residual}. */
    static int copiesFor(double loss, double residual, int max) {
        int copies = 0;
        for (double allLost = loss; allLost > residual && copies < max; allLost *= loss) {
            copies++;
        }
        return copies;
    }
}
