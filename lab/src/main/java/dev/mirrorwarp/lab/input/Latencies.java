package dev.mirrorwarp.lab.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;

/** The delays between the regions of a mesh. */
public final class Latencies {
    public static final int MAX_FILE_BYTES = 4 << 20;
    public static final int MAX_REGIONS = 16;
    public static final int MAX_REGION_NAME_BYTES = 100;
    public static final long MAX_ROUND_TRIP_MILLIS = 2000;

    private static final String BUILT_IN = """
            region,milan,frankfurt,california
            milan,,13,162
            frankfurt,13,,153
            california,162,153,
            """;

    private static final String BUILT_IN_WIDE = """
            region,milan,frankfurt,california,ireland,virginia,tokyo
            milan,,13,162,36,102,218
            frankfurt,13,,153,27,93,227
            california,162,153,,130,64,108
            ireland,36,27,130,,70,202
            virginia,102,93,64,70,,150
            tokyo,218,227,108,202,150,
            """;

    private final List<String> regions;
    private final long[][] oneWayMicros;

    Latencies(List<String> regions, long[][] oneWayMicros) {
        this.regions = List.copyOf(regions);
        this.oneWayMicros = oneWayMicros;
    }

    /**
     * Reads a CSV table of round trips in milliseconds.
     *
     * @param regions those to use, in order and in any letter case; none means all of the table's
     * @throws InputException if the file is unreadable, wrong, ambiguous or past a limit, or lacks a region
     */
    public static Latencies read(Path file, List<String> regions) {
        return new LatencyReader(file.toString(), CsvSheet.load(file, MAX_FILE_BYTES)).read(regions);
    }

    /** As {@link #read}, from a table of {@code milan}, {@code frankfurt} and {@code california}. */
    public static Latencies builtIn(List<String> regions) {
        return builtIn(BUILT_IN, regions);
    }

    /** As {@link #builtIn}, with {@code ireland} and {@code virginia} too. {@code tokyo} is there if it is asked for. */
    public static Latencies builtInFive(List<String> regions) {
        return builtIn(
                BUILT_IN_WIDE,
                regions.isEmpty() ? List.of("milan", "frankfurt", "california", "ireland", "virginia") : regions);
    }

    private static Latencies builtIn(String csv, List<String> regions) {
        String name = "built-in latency table";
        LatencyReader table = new LatencyReader(name, csv.getBytes(UTF_8));
        for (String region : regions) {
            // Whoever names another region has most likely forgotten their table.
            if (!table.headings().contains(RegionNames.fold(region))) {
                throw new InputException(
                        name,
                        "unknown region " + InputException.quote(region) + ": choose among "
                                + String.join(", ", table.headings()) + ", or give a table with --latency");
            }
        }
        return table.read(regions);
    }

    /** Returns the regions as the table's header spells them. Each is safe as the name of a folder. */
    public List<String> regions() {
        return regions;
    }

    /** Returns a region's index in {@link #regions()}, whatever its letter case, or -1. */
    public int indexOf(String region) {
        return regions.stream().map(RegionNames::fold).toList().indexOf(RegionNames.fold(region));
    }

    /** Returns half the round trip between two indexes into {@link #regions()}, or 0 if they are the same. */
    public long oneWayMicros(int from, int to) {
        return oneWayMicros[from][to];
    }
}
