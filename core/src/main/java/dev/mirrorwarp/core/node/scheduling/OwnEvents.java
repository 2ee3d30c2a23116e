package dev.mirrorwarp.core.node.scheduling;

import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.link.clock.Stamper;
import dev.mirrorwarp.core.room.EventSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stamps a mirror's events for the rooms of all threads, and passes them to the link in the order of their numbers. */
public final class OwnEvents implements EventSource {
    private final Stamper stamper;
    private List<OwnEvent> unsent = new ArrayList<>();

    public OwnEvents(Stamper stamper) {
        this.stamper = stamper;
    }

    @Override
    public synchronized OwnEvent stamp(Function<Stamp, Event> maker) {
        OwnEvent stamped = new OwnEvent(maker.apply(stamper.next()));
        unsent.add(stamped);
        return stamped;
    }

    @Override
    public long gameMicros() {
        return stamper.lastMicros();
    }

    /**
     * Passes on what has been stamped. An event whose rule is still running goes too, so that it holds up no other room's.
     *
     * @return a game time before which no more will be stamped
     */
    public long drain(BiConsumer<Event, @Nullable List<Address>> link) {
        long promisedMicros = stamper.micros();
        List<OwnEvent> events;
        synchronized (this) {
            if (unsent.isEmpty()) {
                return promisedMicros;
            }
            events = unsent;
            unsent = new ArrayList<>();
        }
        events.forEach(stamped -> link.accept(stamped.event, stamped.overwritten));
        return promisedMicros;
    }
}
