package dev.mirrorwarp.bench.manyrooms;

import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.harness.TrialSpec;
import dev.mirrorwarp.core.store.Export;
import dev.mirrorwarp.core.store.Import;
import dev.mirrorwarp.server.sqlite.SqliteDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** A stored world of farms. Those that sleep are numbered first, and after them come those of the {@link BackgroundPlay}. */
record FarmWorld(Path directory, int sleepingRooms, String meshSecret) {
    static final String MIRROR = "first";

    /** One farm in this many has a timer. */
    private static final int TIMER_EVERY = 10;

    private static final long FIRST_DUE_MICROS = TimeUnit.DAYS.toMicros(1);

    /** Reads what {@link #as} passes to a trial. */
    static FarmWorld of(List<String> arguments) {
        return new FarmWorld(Path.of(arguments.get(0)), Integer.parseInt(arguments.get(1)), arguments.get(2));
    }

    TrialSpec as(String name, Class<? extends Trial> trial) {
        return TrialSpec.of(name, trial, directory, sleepingRooms, meshSecret)
                .withJvmOptions(ManyRoomsStudy.HEAP_LIMIT);
    }

    int rooms() {
        return sleepingRooms + BackgroundPlay.ROOMS;
    }

    /** All names have one length, so that the disk sorts them by number. */
    static String nameOf(int room) {
        return "farm-" + (100_000_000 + room);
    }

    /** Imports the world, and returns what that took. */
    Map<String, Double> build() throws IOException {
        Meter meter = new Meter();
        Export.Header header = new Export.Header(FarmGame.GAME.name(), 1, 1);
        SplittableRandom random = new SplittableRandom(1);
        try (SqliteDisk disk = SqliteDisk.open(directory, () -> {})) {
            Import items = new Import(FarmGame.GAME, header, disk, MIRROR, new SecureRandom());
            for (int room = 0; room < rooms(); room++) {
                addFarm(room, random, items);
            }
            items.commit();
        }
        try (var files = Files.list(directory)) {
            long bytes = files.mapToLong(file -> file.toFile().length()).sum();
            return Map.of("seconds", meter.seconds(), "disk_mb", (double) bytes / 1e6);
        }
    }

    /** Adds the items in the disk's order, which spares the import a search for duplicates. */
    private static void addFarm(int number, SplittableRandom random, Import items) {
        String room = nameOf(number);
        if (number % TIMER_EVERY == 0) {
            Map<String, Long> due = Map.of(
                    "micros", FIRST_DUE_MICROS + 1_000_000L * number, "mirror", 0L, "sequence", 1L, "branch", 1L);
            items.add(Map.of("room", room, "timer", "Harvest", "value", Map.of(), "due", due, "everyMicros", 0L));
        }
        // A room exists while it has this row, which counts its players.
        items.add(Map.of("room", room, "table", "$occupancy", "key", Map.of(), "value", 0L));
        for (long plot = 0; plot < FarmGame.PLOTS; plot++) {
            items.add(Map.of(
                    "room", room, "table", "plot", "key", plot, "value", Map.of("crop", crop(random), "tended", 0L)));
        }
    }

    /** Random text, so that no layer gains from rows that are alike. */
    private static String crop(SplittableRandom random) {
        byte[] bytes = new byte[FarmGame.CROP_BYTES * 3 / 4];
        random.nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }
}
