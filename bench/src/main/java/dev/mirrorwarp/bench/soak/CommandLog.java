package dev.mirrorwarp.bench.soak;

import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.protocol.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Recorder;

/** Sends all players' commands, and counts and times them. Any thread may use it. */
final class CommandLog {
    static final String REFLECTED = "reflected_p99_ms";
    static final String FINAL = "final_p99_ms";

    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong refused = new AtomicLong();
    private final Recorder reflectedMicros = new Recorder(3);
    private final Recorder finalMicros = new Recorder(3);

    /** Returns the command's last receipt. Times count from when it was due, so a stall of the sender is not hidden. */
    CompletableFuture<Receipt> sendTimed(MirrorClient client, Record command, long dueNanos) {
        CompletableFuture<Receipt> last = new CompletableFuture<>();
        sent.incrementAndGet();
        client.send(command, receipt -> {
            long micros = (System.nanoTime() - dueNanos) / 1_000;
            if (receipt.fate() == Receipt.Fate.TENTATIVE) {
                reflectedMicros.recordValue(micros);
            } else {
                finalMicros.recordValue(micros);
                last.complete(receipt);
            }
        });
        return last;
    }

    CompletableFuture<Receipt> sendUntimed(MirrorClient client, Record command) {
        sent.incrementAndGet();
        return client.request(command);
    }

    /** Waits for commands to end. A mirror that is starved of processor time may refuse some, which is no loss. */
    void await(List<Future<Receipt>> receipts) throws Exception {
        for (Future<Receipt> pending : receipts) {
            Receipt receipt = pending.get(DriverThreads.PATIENCE.toSeconds(), TimeUnit.SECONDS);
            if (receipt.refusal().equals(Optional.of(Refusal.OVERLOADED))) {
                refused.incrementAndGet();
            } else {
                Trial.check(receipt.fate() == Receipt.Fate.FINAL, "a command was lost: " + receipt);
            }
        }
    }

    long accepted() {
        return sent.get() - refused.get();
    }

    long refused() {
        return refused.get();
    }

    /** The times since the last call. */
    Map<String, Double> takeTimes() {
        return Map.of(REFLECTED, p99Millis(reflectedMicros), FINAL, p99Millis(finalMicros));
    }

    private static double p99Millis(Recorder micros) {
        return (double) micros.getIntervalHistogram().getValueAtPercentile(99) / 1_000;
    }
}
