package dev.mirrorwarp.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.api.internal.Texts;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.Recordings;
import dev.mirrorwarp.core.rules.RoomHealth;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.StateReader;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the rooms of a {@link FinalSnapshot} by name, and wakes none.
 *
 * <p>The names come from the {@link RoomIndex}, and from the final cuts that it lacks so far. All else comes from the rooms'
 * rows. So a page costs about its own length, however many rooms the world has.
 */
public final class RoomLister {
    /** A quarantined room counts as neither awake nor asleep. */
    public enum Status {
        AWAKE,
        ASLEEP,
        QUARANTINED
    }

    /**
     * Which rooms to list. A null matches all.
     *
     * @param prefix how their names begin. With a kind, that kind's own prefix may be left out
     */
    public record Query(
            String prefix,
            @Nullable KindRules kind,
            @Nullable Status status) {
        public Query {
            if (Texts.isBroken(prefix)) {
                throw new IllegalArgumentException("the prefix holds half of a surrogate pair");
            }
            if (kind != null && !prefix.startsWith(kind.prefix())) {
                prefix = kind.prefix() + prefix;
            }
        }
    }

    /** {@code players} counts the seats, also of those who are away. */
    public record Listing(
            String name, KindRules kind, Status status, int players, boolean recorded, RoomHealth health) {}

    /** {@code next} is where the following page starts, or null after the last. */
    public record Page(List<Listing> rooms, @Nullable Bytes next) {}

    private static final int INDEX_PAGE = 256;

    private final FinalSnapshot world;
    private final RoomIndex index;
    private final List<UnfoldedCut> unfolded;
    private final Set<String> awake;

    RoomLister(FinalSnapshot world, RoomIndex index, List<UnfoldedCut> unfolded, Set<String> awake) {
        this.world = world;
        this.index = index;
        this.unfolded = unfolded;
        this.awake = awake;
    }

    /** A room that ran away while it was being created is found too, since it waits for an operator. */
    public Optional<Listing> find(String room) {
        StateReader state = world.state(room);
        Optional<Integer> players = state.find(RoomLifecycle.OCCUPANCY, RoomLifecycle.ROOM);
        RoomHealth health = RoomHealth.in(world.rows(room));
        if (players.isEmpty() && !health.isQuarantined()) {
            return Optional.empty();
        }
        KindRules kind = world.rules().kindOf(room);
        Status status =
                health.isQuarantined() ? Status.QUARANTINED : awake.contains(room) ? Status.AWAKE : Status.ASLEEP;
        return Optional.of(
                new Listing(room, kind, status, players.orElse(0), Recordings.isRecorded(kind, state), health));
    }

    /** Up to {@code limit} rooms, from an earlier page's {@code next} on, or from the start if that is empty. */
    public Page page(Query query, Bytes from, int limit) {
        Bytes prefix = utf8(query.prefix);
        NavigableSet<Bytes> unindexed = (query.status == Status.AWAKE ? awake.stream() : latelyChanged())
                .filter(room -> room.startsWith(query.prefix))
                .map(RoomLister::utf8)
                .collect(Collectors.toCollection(TreeSet::new));
        List<Listing> found = new ArrayList<>();
        Bytes position = from.compareTo(prefix) > 0 ? from : prefix;
        while (position != null) {
            List<Bytes> indexed = query.status == Status.AWAKE
                    ? List.of()
                    : index.names(query.status == Status.QUARANTINED, prefix, position, INDEX_PAGE);
            Bytes end = indexed.isEmpty() ? null : resumeAfter(indexed.get(indexed.size() - 1), query);
            Set<Bytes> names =
                    new TreeSet<>(end == null ? unindexed.tailSet(position) : unindexed.subSet(position, end));
            names.addAll(indexed);
            for (Bytes name : names) {
                Optional<Listing> room = match(textOf(name), query);
                if (room.isPresent() && found.size() == limit) {
                    return new Page(found, name);
                }
                room.ifPresent(found::add);
            }
            position = end;
        }
        return new Page(found, null);
    }

    private Optional<Listing> match(String room, Query query) {
        return !isOfKind(room, query) || (query.status == Status.ASLEEP && awake.contains(room))
                ? Optional.empty()
                : find(room).filter(listing -> query.status == null || listing.status == query.status);
    }

    /** The default kind's rooms lie between those of the other kinds, each of which is passed over in one step. */
    private Bytes resumeAfter(Bytes name, Query query) {
        String room = textOf(name);
        String prefix = world.rules().kindOf(room).prefix();
        return isOfKind(room, query) || prefix.isEmpty() ? DiskKeys.after(name) : DiskKeys.endOf(utf8(prefix));
    }

    private boolean isOfKind(String room, Query query) {
        return query.kind == null || world.rules().kindOf(room) == query.kind;
    }

    private Stream<String> latelyChanged() {
        return unfolded.stream().flatMap(each -> each.cut.rooms().stream()).map(Cut.RoomChange::room);
    }

    static Bytes utf8(String name) {
        return Bytes.copyOf(name.getBytes(UTF_8));
    }

    static String textOf(Bytes name) {
        return new String(name.toArray(), UTF_8);
    }
}
