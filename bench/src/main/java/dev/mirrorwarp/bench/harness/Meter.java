package dev.mirrorwarp.bench.harness;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** Wall time, and the processor time of all this JVM's threads, its collector's and compiler's too, since it was made. */
public final class Meter {
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    private final long startNanos = System.nanoTime();
    private final long startCpuNanos = SYSTEM.getProcessCpuTime();

    public double seconds() {
        return (double) (System.nanoTime() - startNanos) / 1e9;
    }

    public double cpuSeconds() {
        return (double) (SYSTEM.getProcessCpuTime() - startCpuNanos) / 1e9;
    }
}
