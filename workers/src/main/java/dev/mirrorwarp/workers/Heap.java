package dev.mirrorwarp.workers;

import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Map;

/** How full the heap is, without the garbage that has been made since it was last collected. */
final class Heap {
    private static final List<GarbageCollectorMXBean> COLLECTORS =
            ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class);
    private static final List<String> POOLS = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .map(MemoryPoolMXBean::getName)
            .toList();

    private Heap() {}

    /** What was free after the latest collection. */
    static long freeBytes() {
        long latestMillis = -1;
        long usedBytes = 0;
        for (GarbageCollectorMXBean collector : COLLECTORS) {
            GcInfo last = collector.getLastGcInfo();
            // A concurrent collector also reports its pauses, with no sizes.
            long bytes = last == null ? 0 : usedBytes(last.getMemoryUsageAfterGc());
            if (last != null && bytes > 0 && last.getEndTime() >= latestMillis) {
                latestMillis = last.getEndTime();
                usedBytes = bytes;
            }
        }
        return Runtime.getRuntime().maxMemory() - usedBytes;
    }

    private static long usedBytes(Map<String, MemoryUsage> pools) {
        long bytes = 0;
        for (String name : POOLS) {
            MemoryUsage usage = pools.get(name);
            bytes += usage == null ? 0 : usage.getUsed();
        }
        return bytes;
    }
}
