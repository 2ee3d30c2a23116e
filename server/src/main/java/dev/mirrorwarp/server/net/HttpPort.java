package dev.mirrorwarp.server.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** A listening TCP port, and the one thread that serves its {@link HttpConnection}s. Any thread may use it. */
public final class HttpPort implements AutoCloseable {
    private final EventLoopGroup loop;
    private final Channel port;
    private final AtomicBoolean stopping = new AtomicBoolean();

    /**
     * Binds the port. Connections wait there until {@link #open}.
     *
     * @param name of the thread
     * @param onAccept sets up each new connection, on that thread
     * @throws UncheckedIOException if the port cannot be bound
     */
    public HttpPort(Transport transport, String name, InetSocketAddress listen, Consumer<SocketChannel> onAccept) {
        ChannelInitializer<SocketChannel> initializer = new ChannelInitializer<>() {
            @Override
            protected void initChannel(SocketChannel channel) {
                onAccept.accept(channel);
            }
        };
        loop = transport.newLoop(name);
        try {
            port = SocketAddresses.bind("TCP", listen, address -> transport.bindTcp(loop, address, initializer));
        } catch (RuntimeException e) {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
            throw e;
        }
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) port.localAddress();
    }

    /** Starts to accept connections. */
    public void open() {
        port.config().setAutoRead(true);
    }

    /** Starts to close the port and its connections, without waiting. It may be called more than once. */
    @SuppressWarnings("FutureReturnValueIgnored") // Closing waits for it.
    public void stop() {
        if (!stopping.getAndSet(true)) {
            // The port goes first: Netty logs a stack trace for a connection that a stopping loop accepts.
            loop.execute(() -> {
                port.close();
                loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
            });
        }
    }

    /** Stops, and waits for the thread to end. */
    @Override
    public void close() {
        stop();
        loop.terminationFuture().awaitUninterruptibly();
    }
}
