package dev.mirrorwarp.bench.wan;

import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.peers.AeronNode;
import dev.mirrorwarp.bench.peers.DriverThreads;
import io.aeron.driver.MaxMulticastFlowControl;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.StaticDelayGenerator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Aeron on the lossy link. Aeron requests one gap of a stream at a time, so here it repairs six gaps a second while
 * fifty open, and a single stream falls ever further behind. Each {@link Remedy} is a way around that.
 */
public final class AeronWan extends WanTrial {
    /** The trial's one argument. */
    public enum Remedy {
        /** Aeron as it ships, with each node's events dealt to many streams. That gives up the order between them. */
        STRIPED,
        /**
         * One stream, with a flow control written for this benchmark, which answers a request with all that follows the gap.
         * Later losses are then mended before anyone has asked, at the price of sending each event many times.
         */
        GO_BACK_N
    }

    private static final int STRIPES = 64;
    private static final int STRIPE_TERM_BYTES = 256 << 10;
    private static final long POLL_MICROS = 250;
    private static final long NAK_RETRY_NANOS = 15_000_000;
    private static final long LINGER_NANOS = 14_000_000;

    /** One event to a datagram. A receiver drops a resent datagram whole if it has the first event in it. */
    private static final int GO_BACK_MTU_BYTES = 256;

    /** A little more than a round trip of events. Without a limit, resending can cause the delay that it answers. */
    private static final int GO_BACK_BYTES = 64 << 10;

    private static final class GoBackN extends MaxMulticastFlowControl {
        @Override
        public int maxRetransmissionLength(int termOffset, int gapBytes, int termBytes, int mtuBytes) {
            return Math.min(termBytes - termOffset, GO_BACK_BYTES);
        }
    }

    private final int streams;
    private final List<FifoNode> nodes;
    private final List<AeronNode> aerons;
    private final ScheduledExecutorService poller = Executors.newSingleThreadScheduledExecutor();

    @SuppressWarnings("FutureReturnValueIgnored") // If polling stops, events never arrive, and the trial fails.
    public AeronWan(List<String> arguments) throws IOException {
        Remedy remedy = Remedy.valueOf(arguments.get(0));
        streams = remedy == Remedy.STRIPED ? STRIPES : 1;
        nodes = FifoNode.all(streams, stopwatch);
        aerons = AeronNode.mesh(streams, driver -> tune(driver, remedy), link::standInFor);
        poller.scheduleWithFixedDelay(this::poll, 0, POLL_MICROS, TimeUnit.MICROSECONDS);
    }

    private static void tune(MediaDriver.Context driver, Remedy remedy) {
        StaticDelayGenerator atOnce = new StaticDelayGenerator(0, NAK_RETRY_NANOS);
        driver.unicastFeedbackDelayGenerator(atOnce)
                .multicastFeedbackDelayGenerator(atOnce)
                .retransmitUnicastLingerNs(LINGER_NANOS);
        if (remedy == Remedy.STRIPED) {
            driver.publicationTermBufferLength(STRIPE_TERM_BYTES);
        } else {
            driver.mtuLength(GO_BACK_MTU_BYTES)
                    .multicastFlowControlSupplier((channel, stream, registration) -> new GoBackN());
        }
    }

    @Override
    void send(long serial, CommandSequence.Act act) {
        UnsafeBuffer message = new UnsafeBuffer(FifoNode.encode(serial, act));
        int stream = (int) (serial / DriverThreads.NODES % streams);
        DriverThreads.await(
                () -> aerons.get(Stopwatch.homeOf(serial)).offer(stream, message), "Aeron takes no more events");
    }

    @Override
    void drainAndStop(long events) throws InterruptedException {
        DriverThreads.await(() -> nodes.stream().allMatch(node -> node.hasAll(events)), "Aeron lost events");
        poller.shutdown();
        Trial.check(
                poller.awaitTermination(DriverThreads.PATIENCE.toSeconds(), TimeUnit.SECONDS),
                "Aeron's poller is stuck");
        aerons.forEach(AeronNode::close);
    }

    private void poll() {
        for (int number = 0; number < DriverThreads.NODES; number++) {
            FifoNode node = nodes.get(number);
            aerons.get(number).poll((buffer, offset, length, header) -> {
                byte[] message = new byte[length];
                buffer.getBytes(offset, message);
                node.receive(ByteBuffer.wrap(message));
            });
        }
    }
}
