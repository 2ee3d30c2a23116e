package dev.mirrorwarp.core.room;

import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.room.timeline.RoomCut;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What a room did in one turn. It is kept until the mirror's thread has the room back, since only that may act on it. */
public final class TurnOutput {
    final List<Consumer<RoomListener>> news = new ArrayList<>();
    final List<PendingCommand> commands = new ArrayList<>();
    final List<Stamp> missingPayloads = new ArrayList<>();
    final List<RoomCut> cuts = new ArrayList<>();
    final List<Row> storedMessages = new ArrayList<>(0);
    final TurnProfile profile = new TurnProfile();
    long commandBytes;
    boolean hasNews;
    boolean seatsChanged;
    boolean refreshedView;

    /** Tells a listener what happened, in order. */
    public void tell(RoomListener listener) {
        news.forEach(each -> each.accept(listener));
    }

    /** The mirror's own commands that have been stamped or refused, in the order in which the room got them. */
    public List<PendingCommand> commands() {
        return commands;
    }

    /** Events that are needed, and of which only the placeholder has arrived. */
    public List<Stamp> missingPayloads() {
        return missingPayloads;
    }

    /** The room's parts of the cuts that it has settled. */
    public List<RoomCut> cuts() {
        return cuts;
    }

    /** The messages on their way out that the room has found while loading. */
    public List<Row> storedMessages() {
        return storedMessages;
    }

    public TurnProfile profile() {
        return profile;
    }

    /** Whether a row that could concern a client may have changed, or a command has been refused. */
    public boolean hasNews() {
        return hasNews;
    }

    /** Whether the view was brought up to date. Every viewer must then follow it. */
    public boolean refreshedView() {
        return refreshedView;
    }

    /** Whether a seat, or the room's existence, may have changed. */
    public boolean seatsChanged() {
        return seatsChanged;
    }
}
