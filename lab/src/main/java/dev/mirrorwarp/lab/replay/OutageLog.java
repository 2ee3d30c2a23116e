package dev.mirrorwarp.lab.replay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects a match's outages. Times are since the match began. */
final class OutageLog {
    /** A mirror that is reconnected serves for a moment, until it hears that it was evicted. That is still the same outage. */
    private static final long MIN_SERVICE_MICROS = 1_000_000;

    private final List<Outage> outages = new ArrayList<>();
    private final Map<String, Integer> latest = new HashMap<>();

    void down(String mirror, Outage.Cause cause, long micros) {
        int index = latest.getOrDefault(mirror, -1);
        Outage last = index < 0 ? null : outages.get(index);
        if (last == null || (last.ended() && micros - last.toMicros() > MIN_SERVICE_MICROS)) {
            latest.put(mirror, outages.size());
            outages.add(new Outage(mirror, cause, micros, micros, false));
        } else {
            Outage.Cause gravest = Collections.max(List.of(cause, last.cause()));
            outages.set(index, new Outage(mirror, gravest, last.fromMicros(), micros, false));
        }
    }

    /** A mirror serves, and no fault is on it. */
    void up(String mirror, long micros) {
        Integer index = latest.get(mirror);
        if (index != null) {
            outages.set(index, close(outages.get(index), micros, true));
        }
    }

    /** All of them, in the order in which they began, for a match that ends now. */
    List<Outage> until(long micros) {
        return outages.stream().map(outage -> close(outage, micros, false)).toList();
    }

    private static Outage close(Outage outage, long micros, boolean ended) {
        return outage.ended()
                ? outage
                : new Outage(outage.mirror(), outage.cause(), outage.fromMicros(), micros, ended);
    }
}
