package dev.mirrorwarp.bench.harness;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/** Measures wall time and CPU time since its creation. CPU time covers all the JVM's threads, including GC and JIT. */
public final class Meter {
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    private final long startNanos = System.nanoTime();
    private final long startCpuNanos = SYSTEM.getProcessCpuTime();

    /** What all threads have allocated since the JVM started, those that have ended too. */
    public static long allocatedBytes() {
        try {
            // By name, since the method is not in Java 17's API, though its updates have it.
            return (Long) ManagementFactory.getPlatformMBeanServer()
                    .getAttribute(new ObjectName(ManagementFactory.THREAD_MXBEAN_NAME), "TotalThreadAllocatedBytes");
        } catch (JMException e) {
            throw new IllegalStateException("this JVM does not count what it allocates: update it", e);
        }
    }

    public double seconds() {
        return (double) (System.nanoTime() - startNanos) / 1e9;
    }

    public double cpuSeconds() {
        return (double) (SYSTEM.getProcessCpuTime() - startCpuNanos) / 1e9;
    }
}
