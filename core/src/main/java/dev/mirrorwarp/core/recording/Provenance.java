package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.rules.GameRules;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the event that gave a row its value. It runs the recording again, from the keyframe before the question and then back. */
public final class Provenance {
    private static final int FILTER_BITS = 1 << 16;

    private final RecordingFile file;
    private final Playback playback;

    /** For each segment that has been run whole, a bit for each row that it changes, by hash. Most questions can pass most segments over. */
    private final Map<Integer, BitSet> changed = new HashMap<>();

    public Provenance(RecordingFile file, GameRules rules) {
        this.file = file;
        playback = new Playback(file, rules, new Playback.Listener() {});
    }

    /** The last event before a place that changed a row. There is none if the row has been as it is since the recording began. */
    public Optional<PlayedEvent> lastChange(Key row, Stamp before) {
        Stamp found = null;
        for (int segment = file.segmentAt(before.micros()); segment >= 0 && found == null; segment--) {
            if (!changed.containsKey(segment) || changed.get(segment).get(bitOf(row))) {
                found = search(segment, row, before);
            }
        }
        return found == null ? Optional.empty() : event(found);
    }

    public Optional<PlayedEvent> event(Stamp stamp) {
        return playback.inspect(stamp);
    }

    private @Nullable Stamp search(int segment, Key row, Stamp before) {
        Stamp end = segment + 1 < file.segments().size() ? startOf(segment + 1) : Stamp.LAST;
        Stamp limit = before.isBefore(end) ? before : end;
        BitSet rows = new BitSet();
        Stamp found = null;
        playback.seek(startOf(segment));
        for (PlayedEvent event = playback.next(limit); event != null; event = playback.next(limit)) {
            for (int i = 0; i < event.writes().size(); i++) {
                Key written = event.writes().get(i).key();
                if (event.changes(i)) {
                    rows.set(bitOf(written));
                    found = written.equals(row) ? event.stamp() : found;
                }
            }
        }
        if (limit.equals(end)) {
            changed.put(segment, rows);
        }
        return found;
    }

    private Stamp startOf(int segment) {
        return Playback.startOf(
                Cuts.micros(file.segments().get(segment).keyframe().cut()));
    }

    private static int bitOf(Key row) {
        return Math.floorMod(row.hashCode(), FILTER_BITS);
    }
}
