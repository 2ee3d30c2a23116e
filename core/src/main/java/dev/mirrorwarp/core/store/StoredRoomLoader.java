package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.RoomLoader;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;

/** Reads one sleeping room. No cut changes a room while it is waking, so its pages need not be read at one moment. */
final class StoredRoomLoader implements RoomLoader {
    private static final int PAGE_ROWS = 1_024;

    private final String room;
    private final Disk disk;
    private final Disk.Space space;
    private final RoomIndex index;
    private final GameRules rules;
    private final Bytes end;
    private Bytes position;

    StoredRoomLoader(String room, Disk disk, Disk.Space space, RoomIndex index, GameRules rules) {
        this.room = room;
        this.disk = disk;
        this.space = space;
        this.index = index;
        this.rules = rules;
        position = DiskKeys.ofRoom(room);
        end = DiskKeys.endOf(position);
    }

    @Override
    public List<Row> nextPage() {
        List<Disk.Item> page = disk.read(space, position, end, PAGE_ROWS);
        position = page.isEmpty() ? position : DiskKeys.after(page);
        try {
            return page.stream()
                    .map(item -> rules.indexed(CutCodec.readRow(item).row()))
                    .toList();
        } catch (RuntimeException e) {
            throw Halt.damaged("a row of room \"" + room + "\" cannot be read: " + e.getMessage());
        }
    }

    @Override
    public void verify(RoomSummary loaded) {
        if (loaded.hash() != index.summary(room).hash()) {
            throw Halt.damaged("the rows of room \"" + room + "\" do not add up to its hash");
        }
    }
}
