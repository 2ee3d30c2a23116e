package dev.mirrorwarp.bench.harness;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** Measures wall time and CPU time since its creation. CPU time covers all the JVM's threads, including GC and JIT. */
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
