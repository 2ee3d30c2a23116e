package dev.mirrorwarp.bench.soak;

import static dev.mirrorwarp.bench.harness.Harness.Target.atMost;
import static dev.mirrorwarp.bench.soak.ResourceUse.DISK;
import static dev.mirrorwarp.bench.soak.ResourceUse.FILES;
import static dev.mirrorwarp.bench.soak.ResourceUse.HEAP;
import static dev.mirrorwarp.bench.soak.ResourceUse.RESIDENT;
import static dev.mirrorwarp.bench.soak.ResourceUse.THREADS;
import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Spread;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.harness.TrialResults;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.bench.soak.MirrorProcess.Sample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Option;

/**
 * Looks for leaks. The load is steady, and the game keeps nothing, so whatever grows is the engine's. The first sixth of the run is
 * the warm-up. The second sixth is <em>early</em>, and is compared with the last.
 *
 * <p>The engine remembers a player for four minutes after they leave, so a run of under 25 minutes is still filling up when it is
 * early. It remembers for a day that a room has closed, so the disk is judged without what such rooms take.
 */
public final class SoakStudy implements Study {
    /** What a closed room keeps in the data directory: its revocation, the timer that ends that, and two entries of the room index. Those are 110 bytes, and SQLite adds its own, and leaves pages a third empty. */
    private static final int CLOSED_ROOM_BYTES = 200;

    private static final String NET_DISK = "disk_less_closed_rooms_megabytes";
    private static final int MIN_WINDOWS = 12;

    /** A sample pauses each mirror for a collection. Commands that end this soon after it are not timed. */
    private static final Duration AFTER_SAMPLE = Duration.ofSeconds(1);

    /** One stretch of the run, with each mirror's resources at its end. */
    private record Window(Map<String, Double> load, List<Map<String, Double>> mirrors) {}

    @Option(names = "--minutes", paramLabel = "N", description = "soak: how long it runs. By default 60.")
    private int minutes = 60;

    @Override
    public void prepare() {
        Trial.check(minutes >= 1, "--minutes is 1 or more");
        Trial.check(System.getProperty("os.name").equals("Linux"), "it needs Linux");
    }

    @Override
    public void run(Harness harness) throws Exception {
        int count = Math.max(MIN_WINDOWS, minutes);
        List<Window> windows = new ArrayList<>();
        try (ProcessMesh mesh = new ProcessMesh()) {
            mesh.start();
            try (Visitors visitors = new Visitors(mesh.playerPorts())) {
                long startNanos = System.nanoTime();
                while (windows.size() < count) {
                    Duration end = Duration.ofMinutes(minutes)
                            .multipliedBy(windows.size() + 1)
                            .dividedBy(count);
                    Window window = watch(mesh, visitors, end.minusNanos(System.nanoTime() - startNanos));
                    windows.add(window);
                    print(end, window);
                }
                visitors.finish();
                mesh.awaitFinal(visitors.commands.accepted());
                harness.judge("soak_commands_refused", once((double) visitors.commands.refused()), atMost(0));
            }
        }
        int sixth = count / 6;
        judge(harness, windows.subList(sixth, 2 * sixth), windows.subList(count - sixth, count));
    }

    private static Window watch(ProcessMesh mesh, Visitors visitors, Duration length) throws Exception {
        Meter meter = new Meter();
        Duration mirrorsCpu = mesh.cpuTime();
        visitors.playFor(AFTER_SAMPLE);
        visitors.commands.takeTimes();
        visitors.playFor(length.minus(AFTER_SAMPLE));
        Map<String, Double> load = new HashMap<>(visitors.commands.takeTimes());
        List<Sample> samples = mesh.sample();
        load.put("mirrors_cores", (double) mesh.cpuTime().minus(mirrorsCpu).toMillis() / 1e3 / meter.seconds());
        load.put("players_cores", meter.cpuSeconds() / meter.seconds());
        load.put("visits", (double) visitors.visits());
        load.put("rooms_closed", (double) samples.get(0).roomsClosed());
        load.put("commands", (double) samples.get(0).finalCommands());
        load.put("refused", (double) visitors.commands.refused());

        List<Map<String, Double>> mirrors = new ArrayList<>();
        for (Sample sample : samples) {
            Map<String, Double> resources = new HashMap<>(sample.resources());
            double closedRooms = (double) visitors.rooms.namesUsedOnce() * CLOSED_ROOM_BYTES / 1e6;
            resources.put(NET_DISK, requireNonNull(resources.get(DISK)) - closedRooms);
            mirrors.add(resources);
        }
        return new Window(load, mirrors);
    }

    private static void print(Duration end, Window window) {
        System.out.printf(
                Locale.ROOT,
                "soak %3d:%02d  heap %s MB  resident %s MB  disk %s MB  threads %s  files %s  p99 %.1f ms, final %.0f ms"
                        + "  cores %.2f + %.2f  so far %.0f visits, %.0f rooms closed, %.0f commands, %.0f refused%n",
                end.toMinutes(),
                end.toSecondsPart(),
                ofEach(window, HEAP, "%.2f"),
                ofEach(window, RESIDENT, "%.0f"),
                ofEach(window, DISK, "%.2f"),
                ofEach(window, THREADS, "%.0f"),
                ofEach(window, FILES, "%.0f"),
                window.load.get(CommandLog.REFLECTED),
                window.load.get(CommandLog.FINAL),
                window.load.get("mirrors_cores"),
                window.load.get("players_cores"),
                window.load.get("visits"),
                window.load.get("rooms_closed"),
                window.load.get("commands"),
                window.load.get("refused"));
    }

    private static String ofEach(Window window, String resource, String format) {
        return window.mirrors.stream()
                .map(mirror -> String.format(Locale.ROOT, format, mirror.get(resource)))
                .collect(Collectors.joining("/"));
    }

    private static void judge(Harness harness, List<Window> early, List<Window> late) {
        harness.record("soak_early", load(early));
        harness.record("soak_late", load(late));
        for (int mirror = 0; mirror < DriverThreads.NODES; mirror++) {
            harness.record("soak_early_mirror_" + mirror, resources(early, mirror));
            harness.record("soak_late_mirror_" + mirror, resources(late, mirror));
        }
        harness.judge("soak_heap_late_vs_early", worstGrowth(HEAP, early, late), atMost(1.05));
        harness.judge("soak_resident_late_vs_early", worstGrowth(RESIDENT, early, late), atMost(1.1));
        harness.judge("soak_threads_late_vs_early", worstGrowth(THREADS, early, late), atMost(1.1));
        harness.judge("soak_files_late_vs_early", worstGrowth(FILES, early, late), atMost(1.1));
        harness.judge("soak_disk_late_vs_early", worstGrowth(NET_DISK, early, late), atMost(1.05));
        harness.report("soak_whole_disk_late_vs_early", worstGrowth(DISK, early, late));
        harness.judge("soak_reflected_p99_late_vs_early", growth(CommandLog.REFLECTED, early, late), atMost(1.25));
        harness.judge("soak_final_p99_late_vs_early", growth(CommandLog.FINAL, early, late), atMost(1.25));
    }

    private static Spread once(double value) {
        return new Spread(value, value, value);
    }

    private static Spread growth(String time, List<Window> early, List<Window> late) {
        return load(late).get(time).over(load(early).get(time));
    }

    /** Of the mirror on which it grew most. */
    private static Spread worstGrowth(String resource, List<Window> early, List<Window> late) {
        return IntStream.range(0, DriverThreads.NODES)
                .mapToObj(mirror -> resources(late, mirror)
                        .get(resource)
                        .over(resources(early, mirror).get(resource)))
                .max(Comparator.comparingDouble(Spread::median))
                .orElseThrow();
    }

    private static TrialResults load(List<Window> windows) {
        TrialResults results = new TrialResults();
        windows.forEach(window -> results.add(window.load));
        return results;
    }

    private static TrialResults resources(List<Window> windows, int mirror) {
        TrialResults results = new TrialResults();
        windows.forEach(window -> results.add(window.mirrors.get(mirror)));
        return results;
    }
}
