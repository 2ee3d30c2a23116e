package dev.mirrorwarp.core.room.shedding;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.room.timeline.Entry;
import dev.mirrorwarp.core.room.timeline.Timeline;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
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

    /** With the game time at which each was shed. */
    private final NavigableMap<Entry, Long> shed = new TreeMap<>();

    private Policy policy;
    private WaitingQueue line;
    private long gameMicros;

    public Backlog(Policy policy, Timeline timeline, Healing healing, Counters counters) {
        this.policy = policy;
        line = lineFor(policy);
        this.timeline = timeline;
        this.healing = healing;
        this.counters = counters;
    }

    public void use(Policy policy) {
        WaitingQueue old = line;
        this.policy = policy;
        line = lineFor(policy);
        while (old.size() > 0) {
            Entry next = old.next();
            old.take(next);
            line.add(next);
        }
    }

    public void add(Event event) {
        Entry entry = timeline.offer(event);
        if (entry != null) {
            line.add(entry);
        }
    }

    public void supersede(Placeholder placeholder) {
        // As a rule that event has run, which shows without a search.
        Stamp oldest = oldestWaiting();
        if (shed.isEmpty() && (oldest == null || placeholder.stamp().isBefore(oldest))) {
            return;
        }
        Entry entry = timeline.supersede(placeholder);
        if (entry != null) {
            line.superseded(entry);
        }
    }

    public @Nullable Stamp oldestWaiting() {
        Entry oldest = line.oldest();
        return oldest == null ? null : oldest.stamp();
    }

    public @Nullable Stamp oldestShed() {
        return shed.isEmpty() ? null : shed.firstKey().stamp();
    }

    /** Takes up the next waiting event: lets the policy act, then runs the event if it is still there. */
    public void takeUp(long gameMicros) {
        this.gameMicros = gameMicros;
        Entry next = line.next();
        policy.takeUp(gameMicros - next.stamp().micros(), this);
        if (line.take(next)) {
            timeline.run(next);
        }
    }

    /** Runs the oldest shed event. */
    public void heal(long gameMicros) {
        Map.Entry<Entry, Long> oldest = requireNonNull(shed.pollFirstEntry());
        timeline.run(oldest.getKey());
        healing.healed(oldest.getKey().stamp(), gameMicros - oldest.getValue());
    }

    /** See {@link Policy#takesOldestFirst}. */
    public boolean takesOldestFirst() {
        return policy.takesOldestFirst();
    }

    public int size() {
        return line.size() + shed.size();
    }

    @Override
    public boolean skipOne() {
        Entry entry = line.takeObsolete();
        if (entry != null) {
            timeline.skip(entry);
        }
        return entry != null;
    }

    @Override
    public boolean shedOne() {
        Entry entry = line.takeValid();
        if (entry != null) {
            counters.add(Counter.SHED);
            shed.put(entry, gameMicros);
        }
        return entry != null;
    }

    private static WaitingQueue lineFor(Policy policy) {
        return policy.takesOldestFirst() ? new StampOrderQueue() : new ArrivalOrderQueue();
    }
}
