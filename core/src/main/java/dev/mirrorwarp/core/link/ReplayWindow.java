package dev.mirrorwarp.core.link;

import java.util.BitSet;

/** Admits each packet counter once. One that has fallen out of the window is refused, and repaired like a loss. */
final class ReplayWindow {
    static final int SIZE = 4_096;

    private final BitSet seen = new BitSet(SIZE);
    private long highest;

    boolean admit(long counter) {
        if (counter > highest) {
            for (long passed = Math.max(highest + 1, counter - SIZE + 1); passed < counter; passed++) {
                seen.clear(slotOf(passed));
            }
            highest = counter;
        } else if (highest - counter >= SIZE || seen.get(slotOf(counter))) {
            return false;
        }
        seen.set(slotOf(counter));
        return true;
    }

    long highest() {
        return highest;
    }

    private static int slotOf(long counter) {
        return Math.floorMod(counter, SIZE);
    }
}
