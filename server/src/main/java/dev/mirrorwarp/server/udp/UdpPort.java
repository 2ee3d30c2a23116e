package dev.mirrorwarp.server.udp;

import dev.mirrorwarp.core.link.Network;
import dev.mirrorwarp.server.net.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.unix.SegmentedDatagramPacket;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The socket by which a mirror reaches its peers. Only its event loop's thread may send.
 *
 * <p>The kernel's cost depends on the number of datagrams, and hardly on their size. So where possible, a run of
 * equally long datagrams to one peer is passed in one call, and split as late as possible (UDP segmentation offload).
 *
 * @hidden internal
 */
public final class UdpPort {
    /**
     * Takes a datagram on the loop's thread, and does not keep the array.
     *
     * @hidden internal
     */
    public interface Receiver {
        void receive(byte[] datagram, int length, InetSocketAddress sender);
    }

    private static final Logger LOG = LoggerFactory.getLogger(UdpPort.class);

    /** This many full datagrams fit the 65,507 bytes of one UDP message. */
    private static final int MAX_RUN_DATAGRAMS = 54;

    private static final int RETRY_MINUTES = 10;

    private final Channel channel;
    private @Nullable ByteBuf run;
    private int segmentBytes;
    private @Nullable InetSocketAddress runAddress;
    private boolean offloading;

    public UdpPort(Transport transport, EventLoopGroup loop, InetSocketAddress address, Receiver receiver) {
        offloading = transport.offloadsUdp();
        channel = transport.bindUdp(loop, address, Network.MAX_DATAGRAM_BYTES, new Reader(receiver));
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) channel.localAddress();
    }

    /** Queues a datagram until the next {@link #flush}. One that cannot be sent is lost, and repaired like any other. */
    public void send(InetSocketAddress address, byte[] datagram, int length) {
        if (!address.equals(runAddress) || length > segmentBytes) {
            writeRun();
        }
        if (run == null) {
            run = channel.alloc().ioBuffer(length);
            runAddress = address;
            segmentBytes = length;
        } else if (run.readableBytes() == segmentBytes) {
            run.capacity(MAX_RUN_DATAGRAMS * segmentBytes);
        }
        run.writeBytes(datagram, 0, length);
        // Only the last of a run may be shorter.
        if (!offloading || length < segmentBytes || run.readableBytes() == MAX_RUN_DATAGRAMS * segmentBytes) {
            writeRun();
        }
    }

    public void flush() {
        writeRun();
        channel.flush();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // See send.
    private void writeRun() {
        ByteBuf bytes = run;
        run = null;
        if (bytes == null) {
            return;
        }
        if (!channel.isWritable()) {
            channel.flush();
        }
        if (!channel.isWritable()) {
            bytes.release();
        } else if (bytes.readableBytes() == segmentBytes) {
            channel.write(new DatagramPacket(bytes, runAddress));
        } else {
            channel.write(new SegmentedDatagramPacket(bytes, segmentBytes, runAddress))
                    .addListener(written -> {
                        if (!written.isSuccess()) {
                            pauseOffloading(written.cause());
                        }
                    });
        }
    }

    /**
     * Turns offloading off for a while after a failed send. A failure is the only sign that a network device cannot
     * offload. But a route that is down fails too, so offloading is tried again later.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the loop.
    private void pauseOffloading(Throwable cause) {
        if (offloading && channel.isOpen()) {
            LOG.debug("A run of datagrams could not be sent", cause);
            offloading = false;
            channel.eventLoop().schedule(() -> offloading = true, RETRY_MINUTES, TimeUnit.MINUTES);
        }
    }

    private static final class Reader extends SimpleChannelInboundHandler<DatagramPacket> {
        private final Receiver receiver;

        /** One byte more than a datagram may hold, so that an oversized one shows. */
        private final byte[] datagram = new byte[Network.MAX_DATAGRAM_BYTES + 1];

        Reader(Receiver receiver) {
            this.receiver = receiver;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
            int length = Math.min(datagram.length, packet.content().readableBytes());
            packet.content().readBytes(datagram, 0, length);
            receiver.receive(datagram, length, packet.sender());
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.debug("A datagram could not be read", cause);
        }
    }
}
