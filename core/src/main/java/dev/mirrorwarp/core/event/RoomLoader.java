package dev.mirrorwarp.core.event;

import java.util.List;

/** Brings a sleeping room's rows, a page at a time, on whichever thread has the room. */
public interface RoomLoader {
    /** Empty once all rows have come. */
    List<Row> nextPage();

    /** Stops the mirror if the rows that were loaded do not add up to those that were stored. */
    void verify(RoomSummary loaded);
}
