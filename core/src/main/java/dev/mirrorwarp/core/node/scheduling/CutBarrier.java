package dev.mirrorwarp.core.node.scheduling;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Receipts;
import dev.mirrorwarp.core.room.timeline.RoomCut;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes one cut of the world from its rooms' parts. Rooms settle their parts on their own, and the cut waits for the last. */
public final class CutBarrier {
    private final AwakeRooms rooms;
    private final RoomScheduler scheduler;

    /** The parts of the cuts that are not yet final. */
    private final NavigableMap<Long, List<RoomCut>> parts = new TreeMap<>();

    /** The rooms that the next cut waits for. Null until all of that cut's commands have arrived. */
    private @Nullable List<RoomHandle> awaited;

    public CutBarrier(AwakeRooms rooms, RoomScheduler scheduler) {
        this.rooms = rooms;
        this.scheduler = scheduler;
    }

    /** Takes the parts that a room has settled in this epoch. */
    public void add(RoomHandle handle, List<RoomCut> settled) {
        for (RoomCut part : settled) {
            parts.computeIfAbsent(part.number(), cut -> new ArrayList<>()).add(part);
            handle.changedCut = Math.max(handle.changedCut, part.number());
        }
    }

    /**
     * Returns the cut after {@code previous}, or null if it has to wait.
     *
     * @param arrivedMicros every command before this time has been posted to its room
     */
    public @Nullable Cut next(Cut previous, long arrivedMicros) {
        long number = previous.number() + 1;
        if (Cuts.micros(number) > arrivedMicros || rooms.wokenThroughCut() < number) {
            return null;
        }
        if (awaited == null) {
            awaited = rooms.all().stream()
                    .filter(handle -> handle.openCut() <= number)
                    .collect(Collectors.toCollection(ArrayList::new));
            // They may not know yet that the cut is complete. After this turn they go on by themselves.
            awaited.forEach(scheduler::schedule);
        }
        while (!awaited.isEmpty() && awaited.get(awaited.size() - 1).openCut() > number) {
            awaited.remove(awaited.size() - 1);
        }
        if (!awaited.isEmpty()) {
            return null;
        }
        awaited = null;
        return merge(previous, parts.getOrDefault(number, List.of()));
    }

    /** Forgets the parts after a cut, which a new epoch settles again. */
    public void rewind(long cut) {
        parts.tailMap(cut, false).clear();
        awaited = null;
    }

    /** Has the rooms of a cut that is now final fold it in, and returns their parts. */
    public List<RoomCut> finalized(long cut) {
        List<RoomCut> done = Objects.requireNonNullElse(parts.remove(cut), List.of());
        done.forEach(part ->
                scheduler.schedule(requireNonNull(rooms.find(part.summaries().room()))));
        return done;
    }

    private static Cut merge(Cut previous, List<RoomCut> settled) {
        // Rooms come back in any order, and every mirror must make the same cut.
        List<RoomCut> sorted = settled.stream()
                .sorted(Comparator.comparing(part -> part.summaries().room()))
                .toList();
        List<Cut.Change> changes = new ArrayList<>();
        List<Cut.RoomChange> changedRooms = new ArrayList<>();
        List<RoomCut.Emission> emissions = new ArrayList<>();
        for (RoomCut part : sorted) {
            changes.addAll(part.changes());
            emissions.addAll(part.effects());
            if (!part.changes().isEmpty()) {
                changedRooms.add(part.summaries());
            }
        }
        emissions.sort(Comparator.comparing(RoomCut.Emission::stamp));
        return previous.next(
                changes,
                changedRooms,
                emissions.stream()
                        .flatMap(emission -> emission.effects().stream())
                        .toList(),
                Receipts.merge(sorted.stream().map(RoomCut::receipts).toList()));
    }
}
