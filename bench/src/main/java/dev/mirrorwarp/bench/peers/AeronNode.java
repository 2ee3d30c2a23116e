package dev.mirrorwarp.bench.peers;

import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.harness.TrialSpec;
import io.aeron.Aeron;
import io.aeron.CommonContext;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import io.aeron.driver.MediaDriver;
import io.aeron.logbuffer.BufferClaim;
import io.aeron.logbuffer.FragmentHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.IoUtil;
import org.agrona.concurrent.SleepingIdleStrategy;
import org.agrona.concurrent.SleepingMillisIdleStrategy;

/** One of three Aeron nodes, with a media driver of its own. One thread may offer while another polls. */
public final class AeronNode implements AutoCloseable {
    private static final int STREAM = 1;
    /** Aeron's default MTU, which a real network carries. */
    public static final int MTU_BYTES = 1_408;

    private static final int TERM_BYTES = 4 << 20;
    private static final int WINDOW_BYTES = 1 << 20;
    private static final int SOCKET_BUFFER_BYTES = 4 << 20;
    private static final int FRAGMENTS_PER_POLL = 4_096;

    /** With more threads than cores, one that spins or yields takes time from one that has work. */
    private static final long IDLE_NANOS = 200_000;

    private final MediaDriver driver;
    private final Aeron client;
    private final Subscription subscription;
    private final List<ExclusivePublication> sessions;
    private final BufferClaim claim = new BufferClaim();

    private AeronNode(
            int sessionCount,
            Consumer<MediaDriver.Context> tuning,
            InetSocketAddress socket,
            int outletPort,
            List<InetSocketAddress> others) {
        MediaDriver.Context context = new MediaDriver.Context()
                // In memory on Linux, and under the temporary folder elsewhere.
                .aeronDirectoryName(CommonContext.generateRandomDirName())
                .dirDeleteOnShutdown(true)
                .mtuLength(MTU_BYTES)
                .publicationTermBufferLength(TERM_BYTES)
                .termBufferSparseFile(false)
                .initialWindowLength(
                        Math.min(WINDOW_BYTES, Loopback.grantedBufferBytes(SOCKET_BUFFER_BYTES) / DriverThreads.NODES))
                .socketSndbufLength(SOCKET_BUFFER_BYTES)
                .socketRcvbufLength(SOCKET_BUFFER_BYTES)
                .senderIdleStrategy(new SleepingIdleStrategy(IDLE_NANOS))
                .receiverIdleStrategy(new SleepingIdleStrategy(IDLE_NANOS))
                .conductorIdleStrategy(new SleepingMillisIdleStrategy(1));
        tuning.accept(context);
        driver = MediaDriver.launch(context);
        // A failed trial ends its JVM without closing anything.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> IoUtil.delete(context.aeronDirectory(), true)));
        client = Aeron.connect(new Aeron.Context().aeronDirectoryName(driver.aeronDirectoryName()));
        subscription = client.addSubscription(channel(socket), STREAM);
        // One log for both destinations. The slower sets the pace, since by default it would lose messages.
        String outlet = "aeron:udp?control-mode=manual|fc=min|control=" + Loopback.HOST + ":" + outletPort;
        sessions = Stream.generate(() -> client.addExclusivePublication(outlet, STREAM))
                .limit(sessionCount)
                .toList();
        // Destinations belong to the socket, which the sessions share.
        others.forEach(other -> sessions.get(0).addDestination(channel(other)));
    }

    /** The window that Aeron's guide gives for throughput, with its default term, as far as the system's buffers allow. */
    public static MediaDriver.Context forThroughput(MediaDriver.Context driver) {
        int senders = DriverThreads.NODES - 1;
        return driver.publicationTermBufferLength(16 << 20)
                .initialWindowLength(Math.min(2 << 20, Loopback.grantedBufferBytes(SOCKET_BUFFER_BYTES) / senders));
    }

    /** Adds the option that Aeron needs, and the one that is usual for speed. */
    public static TrialSpec withJvmOptions(TrialSpec spec) {
        return spec.withJvmOptions(
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED", "-Dagrona.disable.bounds.checks=true");
    }

    /**
     * Starts three nodes, and waits until each hears the others.
     *
     * @param sessions how many ordered streams each node sends
     * @param via gives the address at which the others reach a node's socket
     */
    public static List<AeronNode> mesh(
            int sessions, Consumer<MediaDriver.Context> tuning, UnaryOperator<InetSocketAddress> via)
            throws IOException {
        List<InetSocketAddress> sockets = Loopback.freeAddresses(2 * DriverThreads.NODES);
        List<InetSocketAddress> advertised =
                sockets.stream().limit(DriverThreads.NODES).map(via).toList();
        List<AeronNode> nodes = new ArrayList<>();
        for (int node = 0; node < DriverThreads.NODES; node++) {
            List<InetSocketAddress> others = new ArrayList<>(advertised);
            others.remove(node);
            nodes.add(new AeronNode(
                    sessions,
                    tuning,
                    sockets.get(node),
                    sockets.get(DriverThreads.NODES + node).getPort(),
                    others));
        }
        DriverThreads.await(() -> nodes.stream().allMatch(AeronNode::isConnected), "Aeron did not connect");
        return nodes;
    }

    /** Sends to both other nodes. Returns false if it must be offered again later. */
    public boolean offer(int session, DirectBuffer message) {
        if (sessions.get(session).tryClaim(message.capacity(), claim) < 0) {
            return false;
        }
        claim.putBytes(message, 0, message.capacity()).commit();
        return true;
    }

    /** Hands over messages that have arrived, and returns how many. */
    public int poll(FragmentHandler inbox) {
        return subscription.poll(inbox, FRAGMENTS_PER_POLL);
    }

    @Override
    public void close() {
        client.close();
        driver.close();
    }

    private boolean isConnected() {
        return subscription.imageCount() == (DriverThreads.NODES - 1) * sessions.size()
                && sessions.stream().allMatch(ExclusivePublication::isConnected);
    }

    private static String channel(InetSocketAddress endpoint) {
        Trial.check(endpoint.getAddress().isLoopbackAddress(), "Aeron would send beyond loopback");
        return "aeron:udp?endpoint=" + Loopback.HOST + ":" + endpoint.getPort();
    }
}
