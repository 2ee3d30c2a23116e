package dev.mirrorwarp.core.room.view;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One room as it was last shown, kept while the room has players on this mirror. */
public final class RoomView {
    private final Views views;
    private final String room;
    private final Map<Integer, Map<Key, Slot>> slotsByTable = new HashMap<>();
    private final Map<TableVisibility.Channel, Topic> topics = new HashMap<>();
    private final Map<Integer, TableHistory> pasts = new HashMap<>();
    private final Set<Key> touched = new LinkedHashSet<>();
    private final List<Topic> used = new ArrayList<>();
    private final ByteWriter interest = new ByteWriter();
    private long slotCount;

    RoomView(Views views, String room) {
        this.views = views;
        this.room = room;
        for (TableVisibility showing : views.showings()) {
            views.source(room, showing)
                    .scan(showing.table.number(), null)
                    .forEach(row -> show(showing, newSlot(row.key()), row.value()));
            if (showing.historyMicros > 0) {
                pasts.put(showing.table.number(), new TableHistory(showing.historyMicros));
            }
        }
    }

    /** Notes that a row's tentative value, or its final one, may have changed. */
    public void touch(Key key, boolean isFinal) {
        TableVisibility showing = views.showing(key.table());
        if (showing != null && showing.finalOnly == isFinal) {
            touched.add(key);
        }
    }

    /** Begins an update: takes in the rows that were touched. Every viewer must then {@link Viewer#follow}. */
    public void refresh(long gameMicros) {
        for (Topic topic : used) {
            topic.used = false;
            topic.clearChanges();
            if (topic.slots.isEmpty() && topic.subscribers == 0) {
                topics.remove(topic.channel);
            }
        }
        used.clear();
        for (Key key : touched) {
            TableVisibility showing = requireNonNull(views.showing(key.table()));
            Slot slot = slots(key.table()).get(key);
            Value before = slot == null ? null : slot.value;
            Value value = views.source(room, showing).read(key);
            if (!Objects.equals(before, value)) {
                show(showing, slot == null ? newSlot(key) : slot, value);
                TableHistory past = pasts.get(key.table());
                if (past != null) {
                    past.add(gameMicros, new Row(key, before));
                }
            }
        }
        touched.clear();
    }

    public Viewer watch(PlayerId player) {
        return new Viewer(this, player);
    }

    /** The room as it was shown at a time; tables without a history are taken from {@code present}. */
    public RowSource asShownAt(long micros, long nowMicros, RowSource present) {
        return new RowSource() {
            @Override
            public @Nullable Value read(Key key) {
                TableHistory past = pasts.get(key.table());
                if (past == null) {
                    return present.read(key);
                }
                Row row = past.changedSince(micros, nowMicros).get(key);
                return row == null ? shown(key) : row.value();
            }

            @Override
            public List<Row> scan(int table, @Nullable Bytes bucket) {
                TableHistory past = pasts.get(table);
                if (past == null) {
                    return present.scan(table, bucket);
                }
                Map<Key, Row> rows = past.changedSince(micros, nowMicros);
                slots(table).values().forEach(slot -> rows.putIfAbsent(slot.key, new Row(slot.key, slot.value)));
                return rows.values().stream()
                        .filter(row -> row.isIn(table, bucket))
                        .toList();
            }
        };
    }

    /** The buckets that a player is interested in now, for {@link TableVisibility#channelsOf}. */
    Bytes interestOf(PlayerId player) {
        interest.clear();
        for (TableVisibility showing : views.showings()) {
            try {
                if (showing.isByBucket()) {
                    showing.writeInterest(player, views.source(room, showing), interest);
                }
            } catch (Exception e) {
                views.failed(showing, e);
            }
        }
        return interest.toBytes();
    }

    Topic use(TableVisibility.Channel channel) {
        return use(topics.computeIfAbsent(channel, Topic::new));
    }

    /** Sees to it that a topic is tidied at the next update. */
    Topic use(Topic topic) {
        if (!topic.used) {
            topic.used = true;
            used.add(topic);
        }
        return topic;
    }

    private Slot newSlot(Key key) {
        Slot slot = new Slot(slotCount++, key);
        slots(key.table()).put(key, slot);
        return slot;
    }

    private void show(TableVisibility showing, Slot slot, @Nullable Value value) {
        TableVisibility.Channel channel = value == null ? null : channelOf(showing, slot.key, value);
        Topic from = slot.topic == null ? null : use(slot.topic);
        Topic to = channel == null ? null : from != null && from.channel.equals(channel) ? from : use(channel);
        slot.value = value;
        slot.topic = to;
        if (from != null && from == to) {
            from.set(slot, requireNonNull(value));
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

    /** A row whose audience cannot be worked out is shown to nobody. */
    private TableVisibility.@Nullable Channel channelOf(TableVisibility showing, Key key, Value value) {
        try {
            return showing.channelOf(key, value);
        } catch (Exception e) {
            views.failed(showing, e);
            return null;
        }
    }

    private @Nullable Value shown(Key key) {
        Slot slot = slots(key.table()).get(key);
        return slot == null ? null : slot.value;
    }

    private Map<Key, Slot> slots(int table) {
        return slotsByTable.computeIfAbsent(table, absent -> new LinkedHashMap<>());
    }
}
