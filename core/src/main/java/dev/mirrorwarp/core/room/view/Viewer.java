package dev.mirrorwarp.core.room.view;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.Op;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one client has yet to be sent of a room. A client that keeps up gets its topics' shared changes. Otherwise the
 * viewer notes which rows it owes, and later sends their values of that moment: a snapshot, a bucket coming into sight and
 * a slow client are all this one case, and none of them queues more than a note for each row.
 */
public final class Viewer {
    /** With this many more rows owed than visible, most are gone, and a new snapshot is less to remember. */
    private static final int MAX_OWED_REMOVALS = 4_096;

    final PlayerId player;

    /** The player's interest at the view's last refresh, or null if they came after that. */
    @Nullable
    Bytes asked;

    private final Topics source;

    private final List<Topic> topics = new ArrayList<>();
    private final Set<Slot> owed = new LinkedHashSet<>();
    private Set<TableVisibility.Channel> channels = Set.of();

    /** What {@link #channels} were worked out from. It seldom changes, and comparing it is far cheaper than comparing them. */
    private @Nullable Bytes interest;

    private boolean resetDue = true;
    private boolean syncedDue = true;

    // A lap is the sending of all that was owed at one moment. Those rows are the first in the set.
    private int lapRows;
    private int lapRowsLeft;

    Viewer(Topics source, PlayerId player) {
        this.source = source;
        this.player = player;
    }

    /**
     * Takes in the changes of the view's last refresh. Call it exactly once after each.
     *
     * @param out where to write them, or null if the client cannot take any now
     */
    public void follow(@Nullable ByteWriter out) {
        Bytes asked = requireNonNull(this.asked);
        boolean keepsUp = isUpToDate();
        Set<TableVisibility.Channel> before = channels;

        boolean shifted = !asked.equals(interest);
        if (shifted) {
            interest = asked;
            channels = TableVisibility.channelsOf(player, asked);
            // First, since changes in a bucket that has just gone out of sight are no longer theirs to see.
            unsubscribeFromOthers();
        }
        if (out != null && keepsUp) {
            topics.forEach(topic -> out.raw(topic.removals));
            topics.forEach(topic -> out.raw(topic.puts));
        } else {
            topics.forEach(topic -> owed.addAll(topic.changed));
        }
        if (shifted) {
            channels.stream()
                    .filter(channel -> !before.contains(channel))
                    .forEach(added -> topics.add(count(added, 1)));
        }

        if (owed.size() > MAX_OWED_REMOVALS && owed.size() > MAX_OWED_REMOVALS + visibleCount()) {
            owed.clear();
            topics.forEach(topic -> owed.addAll(topic.slots));
            resetDue = true;
            syncedDue = true;
            lapRowsLeft = 0;
        }
    }

    /** Begins a lap unless one is under way, and returns whether it did. */
    public boolean beginLap() {
        if (lapRowsLeft > 0) {
            return false;
        }
        lapRows = owed.size();
        lapRowsLeft = lapRows;
        return true;
    }

    /** Whether the client shows rows that are all at least as new as the start of the last lap. */
    public boolean hasFinishedLap() {
        return lapRowsLeft == 0 && !syncedDue;
    }

    /** Writes rows that are owed, until there are none or {@code out} has reached a length. */
    public void catchUp(ByteWriter out, int length) {
        if (resetDue) {
            new Op.Reset().write(out);
            resetDue = false;
        }
        for (Iterator<Slot> slots = owed.iterator(); slots.hasNext() && out.length() < length; slots.remove()) {
            Slot slot = slots.next();
            boolean visible = slot.topic != null && channels.contains(slot.topic.channel);
            (visible ? slot.put() : new Op.Remove(slot.number)).write(out);
            lapRowsLeft = Math.max(0, lapRowsLeft - 1);
        }
        // Rows of one moment are worth waiting for only while the client gains on the room.
        boolean outpaced = lapRowsLeft == 0 && owed.size() > lapRows / 2;
        if (syncedDue && (owed.isEmpty() || outpaced)) {
            new Op.Synced().write(out);
            syncedDue = false;
        }
    }

    public boolean isUpToDate() {
        return owed.isEmpty() && !syncedDue;
    }

    /** Whether the view has been refreshed since the player came. Until then there is nothing to follow. */
    public boolean hasStarted() {
        return asked != null;
    }

    public void close() {
        topics.forEach(topic -> source.use(topic).subscribers--);
        topics.clear();
    }

    private void unsubscribeFromOthers() {
        for (Iterator<Topic> held = topics.iterator(); held.hasNext(); ) {
            TableVisibility.Channel channel = held.next().channel;
            if (!channels.contains(channel)) {
                held.remove();
                owed.addAll(count(channel, -1).changed);
            }
        }
    }

    private Topic count(TableVisibility.Channel channel, int change) {
        Topic topic = source.use(channel);
        topic.subscribers += change;
        topic.subscribedMicros = change > 0 ? source.micros : topic.subscribedMicros;
        owed.addAll(topic.slots);
        return topic;
    }

    private int visibleCount() {
        return topics.stream().mapToInt(topic -> topic.slots.size()).sum();
    }
}
