package dev.mirrorwarp.core.room.view;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Bytes;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A {@link FeedCapture} as it is played back. All its viewers see all its rows, and it calls none of the game's code. */
public final class DelayedView {
    private final Topics topics = new Topics();
    private final Map<Key, Slot> slots = new HashMap<>();
    private final Views views;
    private long slotCount;

    public DelayedView(Views views) {
        this.views = views;
    }

    public Viewer watch(PlayerId player) {
        Viewer viewer = new Viewer(topics, player);
        viewer.asked = Bytes.EMPTY;
        return viewer;
    }

    /** Begins an update with these changes, at most one for each row. Every viewer must then {@link Viewer#follow}. */
    public void refresh(Collection<Row> changes, List<FeedCapture.Revision> revisions, long micros) {
        topics.tidy();
        Topic all = topics.use(TableVisibility.Channel.ROOM);
        for (FeedCapture.Revision revision : revisions) {
            Slot slot = slots.get(revision.row().key());
            if (slot != null) {
                all.revise(
                        slot,
                        micros - revision.micros(),
                        requireNonNull(revision.row().value()));
            }
        }
        for (Row row : changes) {
            Value value = row.value();
            Slot slot = slots.get(row.key());
            if (slot != null && value != null) {
                slot.value = value;
                all.set(slot);
            } else if (slot != null) {
                slots.remove(row.key());
                slot.value = null;
                slot.topic = null;
                all.remove(slot);
            } else if (value != null) {
                Slot added = new Slot(
                        slotCount++, row.key(), views.encoding(row.key().table()));
                slots.put(row.key(), added);
                added.value = value;
                added.topic = all;
                all.add(added);
            }
        }
    }
}
