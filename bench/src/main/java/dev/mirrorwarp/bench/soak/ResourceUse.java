package dev.mirrorwarp.bench.soak;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads what this process holds. It needs Linux. */
final class ResourceUse {
    static final String HEAP = "heap_megabytes";
    static final String RESIDENT = "resident_megabytes";
    static final String THREADS = "threads";
    static final String FILES = "open_files";
    static final String DISK = "disk_megabytes";

    private ResourceUse() {}

    /** Forces a collection, but reads all else first, since that shrinks the heap and closes forgotten files. */
    static Map<String, Double> measure(Path dataDirectory) throws IOException {
        List<String> status = Files.readAllLines(Path.of("/proc/self/status"));
        try (Stream<Path> open = Files.list(Path.of("/proc/self/fd"));
                Stream<Path> stored = Files.walk(dataDirectory)) {
            return Map.of(
                    RESIDENT, number(status, "VmRSS:") * 1_024 / 1e6,
                    THREADS, number(status, "Threads:"),
                    FILES, (double) open.count(),
                    DISK,
                            stored.mapToDouble(file -> (double) file.toFile().length())
                                            .sum()
                                    / 1e6,
                    HEAP, (double) liveHeapBytes() / 1e6);
        }
    }

    private static double number(List<String> status, String label) {
        String line = status.stream()
                .filter(each -> each.startsWith(label))
                .findFirst()
                .orElseThrow();
        return Double.parseDouble(line.replaceAll("\\D", ""));
    }

    /** As the collection left it: the mirror allocates again at once. */
    private static long liveHeapBytes() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
