package dev.mirrorwarp.cli.operate;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** What the bots of one mirror have seen. Any thread may add to it. */
final class LoadStats {
    private final Histogram tentativeMicros = new Histogram(3);
    private final Histogram finalMicros = new Histogram(3);
    private final Map<String, Long> refusals = new TreeMap<>();
    private final Map<String, Long> losses = new TreeMap<>();
    private int joined;
    private long sent;
    private long withheld;
    private long bytes;

    synchronized void joined() {
        joined++;
    }

    synchronized void lost(String why) {
        losses.merge(FailureMessages.printable(why), 1L, Long::sum);
    }

    synchronized void sent() {
        sent++;
    }

    synchronized void withheld() {
        withheld++;
    }

    synchronized void received(int length) {
        bytes += length;
    }

    synchronized void tentative(long nanos) {
        tentativeMicros.recordValue(Math.max(0, nanos / 1_000));
    }

    synchronized void finalized(long nanos) {
        finalMicros.recordValue(Math.max(0, nanos / 1_000));
    }

    synchronized void refused(String why) {
        refusals.merge(why, 1L, Long::sum);
    }

    synchronized long unanswered() {
        return sent
                - finalMicros.getTotalCount()
                - refusals.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Whether every bot stayed, every command was sent and answered, and some applied. */
    synchronized boolean isClean() {
        return losses.isEmpty() && unanswered() == 0 && withheld == 0 && finalMicros.getTotalCount() > 0;
    }

    synchronized void print(PrintWriter out) {
        out.printf(Locale.ROOT, "  %d bots joined, and received %.1f MB%n", joined, bytes / 1e6);
        out.printf(
                Locale.ROOT,
                "  %d commands sent, %d final, %d unanswered%n",
                sent,
                finalMicros.getTotalCount(),
                unanswered());
        refusals.forEach((why, count) -> out.println("  " + count + " refused: " + why));
        losses.forEach((why, count) -> out.println("  " + count + " bots lost: " + why));
        if (withheld > 0) {
            out.println("  " + withheld + " not sent, because too many were pending");
        }
        if (finalMicros.getTotalCount() > 0) {
            out.printf("  %-12s %8s %8s %8s %8s%n", "latency, ms", "p50", "p90", "p99", "max");
            print("tentative", tentativeMicros, out);
            print("final", finalMicros, out);
        } else if (sent > 0) {
            out.println("  No command applied: name ones that the game accepts, with --first and --command.");
        }
    }

    private static void print(String label, Histogram micros, PrintWriter out) {
        out.printf("  %-12s", label);
        for (double percentile : new double[] {50, 90, 99, 100}) {
            out.printf(Locale.ROOT, " %8.1f", micros.getValueAtPercentile(percentile) / 1e3);
        }
        out.println();
    }
}
