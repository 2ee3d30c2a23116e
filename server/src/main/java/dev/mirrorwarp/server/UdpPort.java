package dev.mirrorwarp.server;

import dev.mirrorwarp.core.link.Network;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The socket by which a mirror reaches its peers. Only its loop's thread may send.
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

    private final Channel channel;

    public UdpPort(Transport transport, EventLoopGroup loop, InetSocketAddress address, Receiver receiver) {
        channel = transport.bindUdp(loop, address, new Reader(receiver));
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) channel.localAddress();
    }

    /** Queues a datagram until the next {@link #flush}. */
    @SuppressWarnings(
            "FutureReturnValueIgnored") // A datagram that cannot be sent is lost, and repaired like any other.
    public void send(InetSocketAddress address, byte[] datagram) {
        if (!channel.isWritable()) {
            channel.flush();
        }
        if (channel.isWritable()) {
            channel.write(new DatagramPacket(Unpooled.wrappedBuffer(datagram), address));
        }
    }

    public void flush() {
        channel.flush();
    }

    private static final class Reader extends SimpleChannelInboundHandler<DatagramPacket> {
        private final Receiver receiver;
        private final byte[] datagram = new byte[Network.MAX_DATAGRAM_BYTES + 1];

        Reader(Receiver receiver) {
            this.receiver = receiver;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
            int length = packet.content().readableBytes();
            packet.content().readBytes(datagram, 0, length);
            receiver.receive(datagram, length, packet.sender());
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.debug("A datagram could not be read", cause);
        }
    }
}
