package dev.mirrorwarp.bench.soak;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Says which room a group of players goes to now. There are three sorts, since each could show another leak: rooms that stay
 * open throughout, rooms that close and open again under the same name, and rooms whose name is used once.
 */
final class RoomRota {
    static final int GROUPS = 16;

    private static final int LASTING_GROUPS = 4;
    private static final long MATCH_MILLIS = 12_000;

    /** A name comes round again after this many matches, when its room has long closed and gone to sleep. */
    private static final int CYCLE = 8;

    private final long startNanos = System.nanoTime();
    private final Set<String> usedOnce = ConcurrentHashMap.newKeySet();

    String roomOf(int group) {
        if (group < LASTING_GROUPS) {
            return "hall-" + group;
        }
        // Staggered, so that rooms open at an even rate.
        long match = ((System.nanoTime() - startNanos) / 1_000_000 + group * MATCH_MILLIS / GROUPS) / MATCH_MILLIS;
        if ((match + group) % 2 == 0) {
            return "table-" + group + "-" + match % CYCLE;
        }
        String name = "match-" + group + "-" + match;
        usedOnce.add(name);
        return name;
    }

    int namesUsedOnce() {
        return usedOnce.size();
    }
}
