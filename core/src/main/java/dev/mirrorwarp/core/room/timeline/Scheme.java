package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Labels;
import dev.mirrorwarp.core.event.Stamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Which events run again after a late one. Under every scheme an event whose reads have changed does, which alone gives
 * the one history. The papers' schemes add more.
 */
public enum Scheme {
    /** No others; and readers of a late overwrite wait for those behind it. See {@link RerunQueue}. */
    VERSIONED {
        @Override
        void afterRun(Entry entry, boolean first, EntryLog history, Consumer<Entry> condemn) {}
    },

    /**
     * Every later event that touches a key of the late one, unless both only read it; and so on from those. As in the
     * paper, an event that has become obsolete is not run again.
     */
    OOS {
        @Override
        void afterRun(Entry entry, boolean first, EntryLog history, Consumer<Entry> condemn) {
            Stamp stamp = entry.stamp();
            Consumer<Cell> writers = cell -> cell.versions.forEachAfter(stamp, null, version -> {
                if (!isObsolete(version.writer())) {
                    condemn.accept(version.writer());
                }
            });
            entry.reads.forEach(read -> writers.accept(read.cell()));
            entry.scans.forEach(scan -> scan.group().cells().forEach(writers));
            for (Version version : entry.versions) {
                Cell cell = version.cell;
                // Command numbers are our bookkeeping. Counting them would correlate all of one player's events.
                if (cell.key.table() != Key.COMMAND_NUMBERS) {
                    writers.accept(cell);
                    cell.readers.forEachAfter(stamp, null, condemn);
                    cell.table.scanners.forEachAfter(stamp, null, condemn);
                    Stream.of(cell.bucketBefore(stamp), version.bucket)
                            .filter(Objects::nonNull)
                            .forEach(bucket -> bucket.scanners.forEachAfter(stamp, null, condemn));
                }
            }
        }
    },

    /** Every later event in the room. It knows no obsolescence: all events are repaired and run. */
    TIME_WARP {
        @Override
        void afterRun(Entry entry, boolean first, EntryLog history, Consumer<Entry> condemn) {
            if (first) {
                history.forEachAfter(entry.stamp(), condemn);
            }
        }
    };

    /**
     * Finds a scheme by its {@link #label}, in any letter case.
     *
     * @throws IllegalArgumentException with the choices, if there is none
     */
    public static Scheme named(String name) {
        return Labels.find("scheme", name, List.of(values()), Scheme::label);
    }

    /** Its name in options, configuration and results. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Names the events to run again whatever they read, now that {@code entry} has run. */
    abstract void afterRun(Entry entry, boolean first, EntryLog history, Consumer<Entry> condemn);

    /** Whether an event runs again only if what it read has changed. Only then are commands packed. */
    public boolean isMinimal() {
        return this == VERSIONED;
    }

    /** Whether a superseded event may go unrun and unrepaired. */
    public boolean usesPlaceholders() {
        return this != TIME_WARP;
    }

    /** Whether it is an overwrite, all of whose values were replaced before anything read them. */
    private static boolean isObsolete(Entry entry) {
        return entry.result != null
                && entry.result.overwrite()
                && Stream.of(entry.versions)
                        .filter(version -> version.cell.key.table() != Key.COMMAND_NUMBERS)
                        .allMatch(Scheme::isReplacedUnread);
    }

    private static boolean isReplacedUnread(Version version) {
        Cell cell = version.cell;
        List<Entry> readers = new ArrayList<>();
        cell.forEachDependent(version.stamp(), null, version.bucket, readers::add);
        return readers.isEmpty() && cell.versions.hasAfter(version.stamp());
    }
}
