package dev.mirrorwarp.story.check;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** A performance's pending timers, which never change. Times count from now, so a state does not depend on the clock. */
record Timers(List<Pending> all) {
    static final Timers NONE = new Timers(List.of());

    /**
     * One timer.
     *
     * @param name empty if it has none
     * @param periodMillis 0 unless it repeats
     */
    record Pending(String name, long inMillis, long periodMillis, Record timer) {
        boolean repeats() {
            return periodMillis > 0;
        }

        long hash() {
            return new SplittableRandom(31L * Integer.MAX_VALUE * timer.hashCode() + inMillis).nextLong();
        }
    }

    Timers with(Pending timer) {
        List<Pending> more = new ArrayList<>(all);
        more.add(timer);
        return new Timers(more);
    }

    Timers without(Predicate<Pending> unwanted) {
        List<Pending> fewer = new ArrayList<>(all);
        fewer.removeIf(unwanted);
        return new Timers(fewer);
    }

    /** Lets time pass. A repeating timer skips the turns that it misses. */
    Timers after(long millis) {
        List<Pending> later = new ArrayList<>(all.size());
        for (Pending each : all) {
            long left = each.inMillis - millis;
            later.add(new Pending(
                    each.name,
                    left < 0 ? Math.floorMod(left, each.periodMillis) : left,
                    each.periodMillis,
                    each.timer));
        }
        return new Timers(later);
    }

    /** As they are once those that are due now have fired. */
    Timers rearmed() {
        List<Pending> next = new ArrayList<>(all.size());
        for (Pending each : all) {
            if (each.inMillis > 0 || each.repeats()) {
                next.add(
                        each.inMillis > 0
                                ? each
                                : new Pending(each.name, each.periodMillis, each.periodMillis, each.timer));
            }
        }
        return new Timers(next);
    }

    /** {@link Long#MAX_VALUE} if there is no such timer. */
    long millisToFirst(Predicate<Pending> wanted) {
        long first = Long.MAX_VALUE;
        for (Pending each : all) {
            first = wanted.test(each) ? Math.min(first, each.inMillis) : first;
        }
        return first;
    }

    long hash(Predicate<Pending> wanted) {
        long hash = 0;
        for (Pending each : all) {
            hash += wanted.test(each) ? each.hash() : 0;
        }
        return hash;
    }
}
