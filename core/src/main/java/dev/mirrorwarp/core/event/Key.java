package dev.mirrorwarp.core.event;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Names a row within a room.
 *
 * @param table a game's table from {@link #FIRST_GAME_TABLE} on, or one of the engine's
 * @param bytes the row's key, encoded
 */
public record Key(int table, Bytes bytes) {
    /** Each player's {@link DedupState}. */
    public static final int COMMAND_NUMBERS = 0;

    /** The pending timers. */
    public static final int TIMERS = 1;

    public static final int SEATS = 2;
    public static final int OCCUPANCY = 3;
    public static final int ANSWERS = 4;
    public static final int HEALTH = 5;
    public static final int REVOCATIONS = 6;

    public static final int SENDING = 7;

    /** The engine's other tables come after the game's, so that a new one renumbers no stored row. */
    public static final int FIRST_GAME_TABLE = 8;

    /** The one row that says whether its room is quarantined, slowed or full. */
    public static final Key ROOM_HEALTH = new Key(HEALTH, Bytes.EMPTY);

    public static Key commandNumberOf(PlayerId player) {
        return new Key(COMMAND_NUMBERS, new ByteWriter().text(player.name()).toBytes());
    }

    /** Whose row it is, in a table whose keys are players. */
    public PlayerId player() {
        return new PlayerId(bytes.reader().text());
    }

    // By hand, since a record's own are slow until the JVM has compiled them fully.

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key && table == key.table && bytes.equals(key.bytes);
    }

    @Override
    public int hashCode() {
        return 31 * table + bytes.hashCode();
    }

    public ByteWriter write(ByteWriter out) {
        return out.unsigned(table).bytes(bytes);
    }

    public static Key read(ByteReader in) {
        return new Key(in.below(Integer.MAX_VALUE), in.bytes());
    }

    static void skip(ByteReader in) {
        in.below(Integer.MAX_VALUE);
        in.skipBytes();
    }
}
