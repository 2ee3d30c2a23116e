package dev.mirrorwarp.core.room.view;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One room as it was last shown, kept while the room has players or spectators on this mirror. {@link #refresh} calls the game's code, and
 * so belongs to a turn. What viewers then write calls none.
 */
public final class RoomView {
    /** What a view needs of its room. */
    public interface Host {
        RowSource rows(boolean finalOnly);

        /** The tentative rows as they were at a time, by what is known now. */
        RowSource rowsAt(long micros);

        /** Returns null if the game's code fails, and reports that. */
        <T extends @Nullable Object> @Nullable T callGame(String code, @Nullable PlayerId player, Supplier<T> function);
    }

    private static final Comparator<Slot> BY_NUMBER = (a, b) -> Long.compare(a.number, b.number);

    private final Views views;
    private final Host host;
    private final Set<Viewer> viewers = new LinkedHashSet<>();
    private final Map<Integer, Map<Key, Slot>> slotsByTable = new HashMap<>();
    private final Topics topics = new Topics();
    private final Map<Integer, TableHistory> histories = new HashMap<>();
    private final Set<Key> touched = new LinkedHashSet<>();

    /** For the touched rows whose past has changed since it was shown, the time from which it has. */
    private final Map<Key, Long> revised = new HashMap<>();

    private final ByteWriter interest = new ByteWriter();
    private @Nullable FeedCapture capture;
    private long slotCount;
    private boolean filled;

    public RoomView(Views views, Host host) {
        this.views = views;
        this.host = host;
    }

    /** Notes that a row's tentative value may have changed. */
    public void touch(Key key) {
        touch(key, false);
    }

    /** Notes that a rollback has changed what happened to a row at a time. */
    public void revise(Key key, long micros) {
        TableVisibility visibility = views.visibility(key.table());
        if (micros <= topics.micros && visibility != null && !visibility.finalOnly) {
            revised.merge(key, micros, Math::min);
        }
    }

    /** The time of the last refresh. */
    public long shownMicros() {
        return topics.micros;
    }

    /** Notes that these rows have new final values. */
    public void touchFinal(List<Cut.Change> changes) {
        if (views.hasFinalOnly()) {
            changes.forEach(change -> touch(change.row().key(), true));
        }
    }

    /** Whether a refresh would take anything in. */
    public boolean isStale() {
        return !filled || !touched.isEmpty();
    }

    public boolean has(Viewer viewer) {
        return viewers.contains(viewer);
    }

    public boolean has(FeedCapture other) {
        return other.equals(capture);
    }

    public boolean isWatched() {
        return !viewers.isEmpty() || capture != null;
    }

    /** Begins an update: takes in the rows that were touched. Every viewer must then {@link Viewer#follow}. */
    public void refresh(long gameMicros) {
        if (!filled) {
            fill();
        }
        topics.tidy();
        List<Slot> known = new ArrayList<>(touched.size());
        for (Key key : touched) {
            Slot slot = slots(key.table()).get(key);
            if (slot == null) {
                takeIn(key, null, gameMicros);
            } else {
                known.add(slot);
            }
        }
        // A change of the next slot need not name it.
        known.sort(BY_NUMBER);
        known.forEach(slot -> takeIn(slot.key, slot, gameMicros));
        touched.clear();
        revised.clear();
        topics.micros = gameMicros;
        viewers.forEach(viewer -> viewer.asked = views.hasBuckets() ? interestOf(viewer.player) : Bytes.EMPTY);
        if (capture != null && !capture.started) {
            start(capture);
        }
    }

    public Viewer watch(PlayerId player) {
        Viewer viewer = new Viewer(topics, player);
        viewers.add(viewer);
        return viewer;
    }

    public void unwatch(Viewer viewer) {
        viewers.remove(viewer);
        viewer.close();
    }

    /** Starts a capture at the next refresh, in place of any other. */
    public FeedCapture capture() {
        capture = new FeedCapture();
        return capture;
    }

    public void stopCapture() {
        capture = null;
    }

    /** The room as it was shown at a time; tables without a history are taken from {@code present}. */
    public RowSource asShownAt(long micros, long nowMicros, RowSource present) {
        return new RowSource() {
            @Override
            public @Nullable Value read(Key key) {
                TableHistory history = histories.get(key.table());
                if (history == null) {
                    return present.read(key);
                }
                Row row = history.changedSince(micros, nowMicros).get(key);
                return row == null ? shown(key) : row.value();
            }

            @Override
            public List<Row> scan(int table, @Nullable Bytes bucket) {
                TableHistory history = histories.get(table);
                if (history == null) {
                    return present.scan(table, bucket);
                }
                Map<Key, Row> rows = history.changedSince(micros, nowMicros);
                slots(table).values().forEach(slot -> rows.putIfAbsent(slot.key, new Row(slot.key, slot.value)));
                return rows.values().stream()
                        .filter(row -> row.isIn(table, bucket))
                        .toList();
            }
        };
    }

    private void takeIn(Key key, @Nullable Slot slot, long gameMicros) {
        TableVisibility visibility = requireNonNull(views.visibility(key.table()));
        Value before = slot == null ? null : slot.value;
        Value value = host.rows(visibility.finalOnly).read(key);
        if (Objects.equals(before, value)) {
            return;
        }
        Long revisedMicros = revised.isEmpty() ? null : revised.get(key);
        if (slot != null && value != null && revisedMicros != null) {
            showPast(visibility, slot, value, revisedMicros, gameMicros);
        }
        show(visibility, slot == null ? newSlot(key) : slot, value);
        TableHistory history = histories.get(key.table());
        if (history != null) {
            history.add(gameMicros, new Row(key, before));
        }
    }

    private void touch(Key key, boolean isFinal) {
        TableVisibility visibility = views.visibility(key.table());
        if (filled && visibility != null && visibility.finalOnly == isFinal) {
            touched.add(key);
        }
    }

    private void fill() {
        filled = true;
        for (TableVisibility visibility : views.visibilities()) {
            host.rows(visibility.finalOnly)
                    .scan(visibility.table.number(), null)
                    .forEach(row -> show(visibility, newSlot(row.key()), row.value()));
            if (visibility.historyMicros > 0) {
                histories.put(visibility.table.number(), new TableHistory(visibility.historyMicros));
            }
        }
    }

    private void start(FeedCapture begun) {
        begun.started = true;
        for (TableVisibility visibility : views.visibilities()) {
            slots(visibility.table.number()).values().forEach(slot -> begun.note(slot, null));
        }
    }

    /** The buckets that a player is interested in now, for {@link TableVisibility#channelsOf}. */
    private Bytes interestOf(PlayerId player) {
        interest.clear();
        for (TableVisibility visibility : views.visibilities()) {
            if (visibility.isByBucket()) {
                RowSource rows = host.rows(visibility.finalOnly);
                Bytes buckets = host.callGame(visibility.code, player, () -> visibility.interestOf(player, rows));
                interest.raw(buckets == null ? Bytes.EMPTY : buckets);
            }
        }
        return interest.length() == 0 ? Bytes.EMPTY : interest.toBytes();
    }

    private Slot newSlot(Key key) {
        Slot slot = new Slot(slotCount++, key, views.encoding(key.table()));
        slots(key.table()).put(key, slot);
        return slot;
    }

    private void show(TableVisibility visibility, Slot slot, @Nullable Value value) {
        TableVisibility.Channel channel = value == null ? null : channelOf(visibility, slot.key, value);
        Topic from = slot.topic == null ? null : topics.use(slot.topic);
        Topic to = channel == null ? null : from != null && from.channel.equals(channel) ? from : topics.use(channel);
        slot.value = value;
        slot.topic = to;
        if (capture != null && capture.started) {
            capture.note(slot, from);
        }
        if (from != null && from == to) {
            from.set(slot);
            return;
        }
        if (from != null) {
            from.remove(slot);
        }
        if (to != null) {
            to.add(slot);
        }
        if (value == null) {
            slots(slot.key.table()).remove(slot.key);
        }
    }

    /**
     * Tells those who see a row what it really was where its past changed, and at their last update. Only values that were for the same
     * audience go out, since a rollback may have taken the row through a hidden place, and none from before the newest of that audience came.
     */
    private void showPast(TableVisibility visibility, Slot slot, Value value, long fromMicros, long gameMicros) {
        Topic topic = slot.topic;
        if (topic == null || !topic.channel.equals(channelOf(visibility, slot.key, value))) {
            return;
        }
        Value last = null;
        for (long micros : new long[] {Math.max(fromMicros, topic.subscribedMicros), topics.micros}) {
            Value past = host.rowsAt(micros).read(slot.key);
            if (past != null && !past.equals(last) && topic.channel.equals(channelOf(visibility, slot.key, past))) {
                topics.use(topic).revise(slot, gameMicros - micros, past);
                if (capture != null && capture.started) {
                    capture.revise(slot, micros, past);
                }
                last = past;
            }
        }
    }

    /** A row whose audience cannot be worked out is shown to nobody. */
    private TableVisibility.@Nullable Channel channelOf(TableVisibility visibility, Key key, Value value) {
        return host.callGame(visibility.code, null, () -> visibility.channelOf(key, value));
    }

    private @Nullable Value shown(Key key) {
        Slot slot = slots(key.table()).get(key);
        return slot == null ? null : slot.value;
    }

    private Map<Key, Slot> slots(int table) {
        return slotsByTable.computeIfAbsent(table, absent -> new LinkedHashMap<>());
    }
}
