package dev.mirrorwarp.sim.kit;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.recording.Playback;
import dev.mirrorwarp.core.recording.RecordingException;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.Export;
import dev.mirrorwarp.core.store.Import;
import dev.mirrorwarp.wire.Codec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** A recorded room as it was at one moment, for a {@link TestMesh} to start from. */
record RecordedMoment(String room, long micros, List<Row> rows) {
    /** The mesh starts this long before the moment, when no timer is due yet, so that the room stands still while it comes up. */
    private static final int LEAD_CUTS = 25;

    private static final Codec<RoomLifecycle.Seat> SEATS = Codec.of(RoomLifecycle.Seat.class);

    static RecordedMoment of(Game game, Path path, Duration sinceStart) {
        try {
            RecordingFile.requireSize(Files.size(path));
            RecordingFile file = new RecordingFile(Files.readAllBytes(path));
            Duration length = Duration.ofNanos(1_000 * (file.endMicros() - file.startMicros()));
            if (sinceStart.isNegative() || sinceStart.compareTo(length) > 0) {
                throw new RecordingException(
                        "it runs from 0:00 to " + file.clockAt(file.endMicros()) + ", and has no such moment");
            }
            long micros = file.startMicros() + sinceStart.toNanos() / 1_000;
            Playback playback = new Playback(file, Playback.rulesOf(game), new Playback.Listener() {});
            playback.seek(Playback.startOf(micros));
            return new RecordedMoment(
                    file.header().room(),
                    micros,
                    playback.room().rows().stream()
                            .map(RecordedMoment::homeless)
                            .toList());
        } catch (RecordingException e) {
            throw new IllegalArgumentException(path + ": " + e.getMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long firstCut() {
        return Math.max(1, Cuts.reachedAt(micros) - LEAD_CUTS);
    }

    void importTo(Disk disk, Game game, String mirror) {
        Import world = new Import(
                game,
                new Export.Header(game.name(), game.definition().version(), firstCut()),
                disk,
                mirror,
                new Random(0));
        rows.forEach(row -> world.add(room, row));
        world.commit();
    }

    /** Its player's client and home are not in this mesh, which would take that for a lost connection. */
    private static Row homeless(Row row) {
        if (row.key().table() != Key.SEATS) {
            return row;
        }
        RoomLifecycle.Seat seat = requireNonNull(row.value()).as(SEATS);

        RoomLifecycle.Connection connection =
                new RoomLifecycle.Connection(0, 0, seat.connection().id(), RoomLifecycle.Connection.NO_HOME);
        return new Row(
                row.key(),
                new Value(SEATS.encode(new RoomLifecycle.Seat(connection, seat.away(), seat.sinceMicros())), null));
    }
}
