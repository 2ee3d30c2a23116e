package dev.mirrorwarp.core.node;

import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.link.CutProgress;
import dev.mirrorwarp.core.link.EncodedEvent;
import dev.mirrorwarp.core.link.Inbox;
import dev.mirrorwarp.core.link.clock.Stamper;
import dev.mirrorwarp.core.node.scheduling.AwakeRooms;
import dev.mirrorwarp.core.node.scheduling.RoomScheduler;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BiConsumer;

/** Passes what the links deliver to the rooms, holding back whatever is stamped too far ahead until its time nears. */
final class ArrivalBuffer implements Inbox {
    private record Held(Stamp stamp, long order, Runnable delivery) {}

    private final Stamper stamper;
    private final AwakeRooms rooms;
    private final RoomScheduler scheduler;
    private final BiConsumer<Integer, CutProgress> reports;
    private final Counters counters;
    private final Queue<Held> held =
            new PriorityQueue<>(Comparator.comparing(Held::stamp).thenComparingLong(Held::order));

    ArrivalBuffer(
            Stamper stamper,
            AwakeRooms rooms,
            RoomScheduler scheduler,
            BiConsumer<Integer, CutProgress> reports,
            Counters counters) {
        this.stamper = stamper;
        this.rooms = rooms;
        this.scheduler = scheduler;
        this.reports = reports;
        this.counters = counters;
    }

    @Override
    public void event(EncodedEvent event) {
        if (adopt(event.stamp())) {
            scheduler.deliver(rooms.wake(event.room()), event);
        } else {
            EncodedEvent kept = event.detached();
            hold(kept.stamp(), () -> event(kept));
        }
    }

    @Override
    public void placeholder(Placeholder placeholder) {
        if (adopt(placeholder.stamp())) {
            scheduler.deliver(rooms.wake(placeholder.header().room()), placeholder);
        } else {
            hold(placeholder.stamp(), () -> placeholder(placeholder));
        }
    }

    @Override
    public void progress(int mirror, CutProgress progress) {
        reports.accept(mirror, progress);
    }

    /** Call whenever the clock has moved, before any other delivery. */
    void release() {
        while (!held.isEmpty() && !stamper.isTooFarAhead(held.element().stamp)) {
            held.remove().delivery.run();
        }
    }

    void withdraw(int mirror) {
        held.removeIf(each -> each.stamp.mirror() == mirror);
    }

    /** Nothing stamped before this time is held. */
    long clearBeforeMicros() {
        return held.isEmpty() ? Long.MAX_VALUE : held.element().stamp.micros();
    }

    private boolean adopt(Stamp stamp) {
        if (stamper.isTooFarAhead(stamp)) {
            return false;
        }
        stamper.adopt(stamp);
        return true;
    }

    private void hold(Stamp stamp, Runnable delivery) {
        counters.add(Counter.HELD);
        held.add(new Held(stamp, counters.get(Counter.HELD), delivery));
    }
}
