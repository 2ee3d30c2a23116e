package dev.mirrorwarp.core.room;

import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Stamp;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a mirror's own events come from. The rooms of all threads share one. */
public interface EventSource {
    /** An event that has just been stamped. It goes to the other mirrors whether or not its rule ever returns. */
    final class OwnEvent {
        public final Event event;

        /** Where it writes, once it is known to be an overwrite. */
        public volatile @Nullable List<Address> overwritten;

        public OwnEvent(Event event) {
            this.event = event;
        }
    }

    /** Makes the mirror's next event, with the next stamp. */
    OwnEvent stamp(Function<Stamp, Event> maker);

    /** Game time, as the mirror's thread last read it. No later stamp is earlier. */
    long gameMicros();
}
