package dev.mirrorwarp.core.shedding;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.timeline.Entry;
import dev.mirrorwarp.core.timeline.Timeline;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Other mirrors' events, waiting to run in the order that the policy asks for.
 *
 * <p>A skipped event becomes a placeholder. A shed event is only put off: it runs as a late event when the mirror has
 * nothing else to do, or at the latest when its cut is due. So only the tentative view is ever without it.
 */
public final class Backlog implements Policy.Waiting {
    /** Hears that a shed event has run, and for how long the tentative view lacked it. */
    public interface Healing {
        void healed(Stamp stamp, long absentMicros);
    }

    private final Timeline timeline;
    private final Healing healing;
    private final Counters counters;
    private final NavigableSet<Entry> valid = new TreeSet<>();
    private final NavigableSet<Entry> obsolete = new TreeSet<>();

    /** Both of those, in order of arrival. */
    private final Set<Entry> arrived = new LinkedHashSet<>();

    /** With the game time at which each was shed. */
    private final NavigableMap<Entry, Long> shed = new TreeMap<>();

    private Policy policy;
    private long gameMicros;

    public Backlog(Policy policy, Timeline timeline, Healing healing, Counters counters) {
        this.policy = policy;
        this.timeline = timeline;
        this.healing = healing;
        this.counters = counters;
    }

    public void use(Policy policy) {
        this.policy = policy;
    }

    public void add(Event event) {
        Entry entry = timeline.offer(event);
        if (entry != null) {
            (entry.isSuperseded() ? obsolete : valid).add(entry);
            arrived.add(entry);
        }
    }

    public void supersede(Placeholder placeholder) {
        Entry entry = timeline.supersede(placeholder);
        if (valid.remove(entry)) {
            obsolete.add(entry);
        }
    }

    public @Nullable Stamp oldestWaiting() {
        NavigableSet<Entry> queue = olderQueue();
        return queue.isEmpty() ? null : queue.first().stamp();
    }

    public @Nullable Stamp oldestShed() {
        return shed.isEmpty() ? null : shed.firstKey().stamp();
    }

    /** Takes up the next waiting event: lets the policy act, then runs the event if it is still there. */
    public void takeUp(long gameMicros) {
        this.gameMicros = gameMicros;
        Entry next = policy.takesOldestFirst()
                ? olderQueue().first()
                : arrived.iterator().next();
        policy.takeUp(gameMicros - next.stamp().micros(), this);
        if (arrived.remove(next)) {
            if (!valid.remove(next)) {
                obsolete.remove(next);
            }
            timeline.run(next);
        }
    }

    /** Runs the oldest shed event. */
    public void heal(long gameMicros) {
        Map.Entry<Entry, Long> oldest = requireNonNull(shed.pollFirstEntry());
        timeline.run(oldest.getKey());
        healing.healed(oldest.getKey().stamp(), gameMicros - oldest.getValue());
    }

    public int size() {
        return valid.size() + obsolete.size() + shed.size();
    }

    @Override
    public boolean skipOne() {
        Entry entry = obsolete.pollFirst();
        if (entry != null) {
            arrived.remove(entry);
            timeline.skip(entry);
        }
        return entry != null;
    }

    @Override
    public boolean shedOne() {
        Entry entry = valid.pollFirst();
        if (entry != null) {
            arrived.remove(entry);
            counters.add(Counter.SHED);
            shed.put(entry, gameMicros);
        }
        return entry != null;
    }

    private NavigableSet<Entry> olderQueue() {
        return valid.isEmpty() || (!obsolete.isEmpty() && obsolete.first().compareTo(valid.first()) < 0)
                ? obsolete
                : valid;
    }
}
