package dev.mirrorwarp.bench.wan;

import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.peers.Loopback;
import dev.mirrorwarp.sim.Channel;
import dev.mirrorwarp.sim.Route;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A relay that delays and drops datagrams, and knows nothing of what they hold. It gives each sender a socket of its own
 * towards each target, as a NAT does, so a reply to a datagram's source crosses the link too.
 */
final class LongLink implements AutoCloseable {
    /** What fits an Ethernet frame. A longer datagram would travel as fragments, and be lost more often. */
    private static final int MAX_DATAGRAM_BYTES = 1_472;

    private static final int SOCKET_BUFFER_BYTES = 4 << 20;
    private static final long SEED = 1;

    private interface Handler {
        void take(SocketAddress sender, byte[] datagram) throws IOException;
    }

    private final Route route;
    private final Random seeds = new Random(SEED);
    private final List<DatagramSocket> sockets = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong dropped = new AtomicLong();
    private volatile boolean losing;
    private volatile @Nullable Exception failure;

    LongLink(Route route) {
        this.route = route;
    }

    /** Returns a new address, from which datagrams cross the link to this one. */
    InetSocketAddress standInFor(InetSocketAddress target) {
        DatagramSocket standIn = open();
        Map<SocketAddress, Lane> lanes = new HashMap<>();
        listen(
                standIn,
                (sender, datagram) -> lanes.computeIfAbsent(sender, first -> connect(standIn, sender, target))
                        .carry(datagram));
        return (InetSocketAddress) standIn.getLocalSocketAddress();
    }

    /** Starts to drop datagrams. Until now it has only delayed them, so that no system is judged by how it starts. */
    void startLosing() {
        losing = true;
    }

    /** The UDP payloads that it was given, the dropped ones too. */
    long bytes() {
        if (failure != null) {
            throw new IllegalStateException("the relay failed", failure);
        }
        return bytes.get();
    }

    long dropped() {
        return dropped.get();
    }

    @Override
    public void close() {
        sockets.forEach(DatagramSocket::close);
        timer.shutdownNow();
    }

    private Lane connect(DatagramSocket standIn, SocketAddress sender, SocketAddress target) {
        DatagramSocket outlet = open();
        Lane back = new Lane(standIn, sender);
        listen(outlet, (replier, reply) -> back.carry(reply));
        return new Lane(outlet, target);
    }

    private DatagramSocket open() {
        try {
            DatagramSocket socket = new DatagramSocket(Loopback.ANY_PORT);
            sockets.add(socket);
            socket.setReceiveBufferSize(SOCKET_BUFFER_BYTES);
            return socket;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void listen(DatagramSocket socket, Handler handler) {
        Thread reader = new Thread(() -> read(socket, handler), "long-link");
        reader.setDaemon(true);
        reader.start();
    }

    private void read(DatagramSocket socket, Handler handler) {
        byte[] buffer = new byte[MAX_DATAGRAM_BYTES + 1];
        try {
            while (true) {
                DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
                socket.receive(packet);
                Trial.check(packet.getLength() <= MAX_DATAGRAM_BYTES, "a datagram is too long for the link");
                handler.take(packet.getSocketAddress(), Arrays.copyOf(buffer, packet.getLength()));
            }
        } catch (IOException | RuntimeException e) {
            failure = e;
        }
    }

    /** One direction between two sockets. Only one reader uses it. */
    private final class Lane {
        private final Channel channel = new Channel(route.withLoss(0), seeds.nextLong());
        private final DatagramSocket outlet;
        private final SocketAddress target;

        Lane(DatagramSocket outlet, SocketAddress target) {
            this.outlet = outlet;
            this.target = target;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // A failure to send is recorded.
        void carry(byte[] datagram) {
            if (losing) {
                channel.reroute(route);
            }
            bytes.addAndGet(datagram.length);
            List<Long> delaysMicros = new ArrayList<>(1);
            channel.carry(datagram, System.nanoTime() / 1_000, (delayMicros, same) -> delaysMicros.add(delayMicros));
            delaysMicros.forEach(micros -> timer.schedule(() -> send(datagram), micros, TimeUnit.MICROSECONDS));
            dropped.addAndGet(delaysMicros.isEmpty() ? 1 : 0);
        }

        private void send(byte[] datagram) {
            try {
                outlet.send(new DatagramPacket(datagram, datagram.length, target));
            } catch (IOException e) {
                failure = e;
            }
        }
    }
}
