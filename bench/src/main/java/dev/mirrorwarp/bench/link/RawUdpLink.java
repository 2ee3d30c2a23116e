package dev.mirrorwarp.bench.link;

import dev.mirrorwarp.bench.duel.DuelGame;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.bench.peers.Loopback;
import dev.mirrorwarp.server.net.Transport;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.unix.SegmentedDatagramPacket;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/**
 * The upper bound for any link: full datagrams with no header, encryption or repair, on Linux. A sender reads its
 * receivers' progress from memory and stays within a window of it, so that this measures delivery and not how fast a
 * socket drops.
 */
public final class RawUdpLink implements Trial {
    /** The trial's one argument. */
    public enum Mode {
        /** The kernel handles each datagram, though one system call carries many. */
        PLAIN,
        /** The kernel handles a whole burst as one, with segmentation and receive offload. */
        OFFLOADED
    }

    private static final int DATAGRAM_BYTES = 1_200;
    private static final int EVENTS_PER_DATAGRAM = DATAGRAM_BYTES / DuelGame.COMMAND_BYTES;
    private static final int BURST_DATAGRAMS = 48;
    private static final int BURST_BYTES = BURST_DATAGRAMS * DATAGRAM_BYTES;
    private static final int MAX_WINDOW_DATAGRAMS = 512;
    private static final int SOCKET_BUFFER_BYTES = 4 << 20;

    /** What the kernel charges a socket's buffer for a datagram, rounded up. */
    private static final int CHARGED_BYTES = 4_096;

    private static final byte[] FILLER = new byte[DuelGame.COMMAND_BYTES - Long.BYTES];
    private static final Duration DRAIN = Duration.ofMillis(100);

    private final Mode mode;
    private final List<Node> nodes;
    private volatile boolean sending;

    public RawUdpLink(List<String> arguments) {
        mode = Mode.valueOf(arguments.get(0));
        nodes = IntStream.range(0, DriverThreads.NODES).mapToObj(Node::new).toList();
    }

    @Override
    public Map<String, Double> round(Duration length) throws InterruptedException {
        long sentBefore = sent();
        long receivedBefore = received();
        Meter meter = new Meter();
        sending = true;
        nodes.forEach(Node::wake);
        Thread.sleep(length.toMillis());
        sending = false;
        double delivered = (double) (received() - receivedBefore);
        Trial.check(delivered > 0, "raw UDP delivered nothing");
        double seconds = meter.seconds();
        double cpuSeconds = meter.cpuSeconds();
        Thread.sleep(DRAIN.toMillis());
        double due = (double) (sent() - sentBefore) * (DriverThreads.NODES - 1);
        return Map.of(
                "delivered_per_second", delivered / DriverThreads.NODES / seconds,
                "cpu_micros_per_event", 1e6 * cpuSeconds / delivered,
                "lost_percent", 100 * (1 - (double) (received() - receivedBefore) / due));
    }

    @Override
    public void finish() {
        nodes.forEach(
                node -> node.loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly());
    }

    private long sent() {
        return nodes.stream().mapToLong(node -> node.sent).sum();
    }

    private long received() {
        return nodes.stream().mapToLong(node -> node.received).sum();
    }

    /** Each event starts with its serial, from which its sender follows: serials are dealt to the nodes in turn. */
    private final class Node extends SimpleChannelInboundHandler<DatagramPacket> {
        final EventLoopGroup loop = Transport.EPOLL.newLoop("raw-udp");
        volatile long sent;
        volatile long received;

        private final int number;
        private final Channel socket;
        private final InetSocketAddress address;
        private final long windowEvents;
        private final long[] latest = new long[DriverThreads.NODES];
        private final AtomicLongArray credited = new AtomicLongArray(DriverThreads.NODES);
        private long count;

        Node(int number) {
            this.number = number;
            boolean offloaded = mode == Mode.OFFLOADED;
            socket = new Bootstrap()
                    .group(loop)
                    .channel(EpollDatagramChannel.class)
                    .option(ChannelOption.SO_RCVBUF, SOCKET_BUFFER_BYTES)
                    .option(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES)
                    .option(EpollChannelOption.UDP_GRO, offloaded)
                    .option(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, offloaded ? BURST_BYTES : DATAGRAM_BYTES)
                    .option(
                            ChannelOption.RECVBUF_ALLOCATOR,
                            new FixedRecvByteBufAllocator(BURST_BYTES).maxMessagesPerRead(16))
                    .handler(this)
                    .bind(Loopback.ANY_PORT)
                    .syncUninterruptibly()
                    .channel();
            address = (InetSocketAddress) socket.localAddress();
            int room = socket.config().getOption(ChannelOption.SO_RCVBUF) / CHARGED_BYTES / (DriverThreads.NODES - 1);
            windowEvents = (long) Math.min(room, MAX_WINDOW_DATAGRAMS) * EVENTS_PER_DATAGRAM;
        }

        void wake() {
            loop.execute(this::send);
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
            ByteBuf events = packet.content();
            for (int at = events.readerIndex(); at < events.writerIndex(); at += DuelGame.COMMAND_BYTES) {
                long serial = events.getLong(at);
                latest[(int) (serial % DriverThreads.NODES)] = serial / DriverThreads.NODES;
                count++;
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            received = count;
            for (Node sender : nodes) {
                if (credited.getAndSet(sender.number, latest[sender.number]) != latest[sender.number]) {
                    sender.wake();
                }
            }
        }

        private void send() {
            while (sending && hasCredit()) {
                ByteBuf burst = socket.alloc().directBuffer(BURST_BYTES);
                long serial = sent;
                while (burst.writerIndex() < BURST_BYTES) {
                    burst.writeLong(++serial * DriverThreads.NODES + number).writeBytes(FILLER);
                }
                sent = serial;
                for (Node other : nodes) {
                    if (other != this) {
                        write(burst, other.address);
                    }
                }
                burst.release();
                socket.flush();
            }
        }

        private boolean hasCredit() {
            return nodes.stream().allMatch(other -> other == this || sent - other.credited.get(number) < windowEvents);
        }

        @SuppressWarnings("FutureReturnValueIgnored") // A datagram that cannot be sent counts as lost.
        private void write(ByteBuf burst, InetSocketAddress to) {
            if (mode == Mode.OFFLOADED) {
                socket.write(
                        new SegmentedDatagramPacket(burst.retainedDuplicate(), DATAGRAM_BYTES, to),
                        socket.voidPromise());
                return;
            }
            for (int at = 0; at < BURST_BYTES; at += DATAGRAM_BYTES) {
                socket.write(new DatagramPacket(burst.retainedSlice(at, DATAGRAM_BYTES), to), socket.voidPromise());
            }
        }
    }
}
