package dev.mirrorwarp.core.room.view;

import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what spectators may see of a view: at first all such rows, and then their changes. */
public final class FeedCapture {
    /** What a row really was at a time, and that its later values were rolled back. */
    public record Revision(long micros, Row row) {}

    boolean started;
    private List<Row> rows = new ArrayList<>();

    private List<Revision> revisions = new ArrayList<>();

    FeedCapture() {}

    /** Whether the view has been refreshed since it began. Until then there is nothing to take. */
    public boolean hasStarted() {
        return started;
    }

    /** The rows since the last call. One that is gone or hidden has no value. They share nothing that the room may change. */
    public List<Row> take() {
        List<Row> taken = rows;
        rows = new ArrayList<>();
        return taken;
    }

    /** The revisions since the last call, which come before the rows of the same update. */
    public List<Revision> takeRevisions() {
        List<Revision> taken = revisions;
        revisions = new ArrayList<>();
        return taken;
    }

    void revise(Slot slot, long micros, Value past) {
        if (isPublic(slot.topic)) {
            revisions.add(new Revision(micros, new Row(slot.key, new Value(past.bytes(), null))));
        }
    }

    /** Notes a row as it is now. {@code before} is the topic that it was in. */
    void note(Slot slot, @Nullable Topic before) {
        if (slot.value != null && isPublic(slot.topic)) {
            rows.add(new Row(slot.key, new Value(slot.value.bytes(), null)));
        } else if (isPublic(before)) {
            rows.add(new Row(slot.key, null));
        }
    }

    private static boolean isPublic(@Nullable Topic topic) {
        return topic != null && !topic.channel.isForOnePlayer();
    }
}
