package dev.mirrorwarp.cli.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A free port on loopback, which passes its connections on to another there, with a delay each way. Any thread may use it. */
final class TcpRelay implements AutoCloseable {
    /** Each takes four threads. One more is closed at once. */
    private static final int MAX_CONNECTIONS = 64;

    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    record Destination(int port, Duration delay) {}

    private final ServerSocket listener;
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "tcp-relay");
        thread.setDaemon(true);
        return thread;
    });
    private volatile Destination destination;

    TcpRelay(Destination destination) {
        this.destination = destination;
        try {
            listener = new ServerSocket(0, MAX_CONNECTIONS, LOOPBACK);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads.execute(this::accept);
    }

    URI url() {
        String host = LOOPBACK.getHostAddress();
        return URI.create("ws://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + listener.getLocalPort());
    }

    int connectionCount() {
        return clients.size();
    }

    /** A new delay applies to the open connections. A new port ends them. */
    synchronized void leadTo(Destination next) {
        if (next.port() != destination.port()) {
            clients.forEach(DelayedPipe::closeQuietly);
        }
        destination = next;
    }

    @Override
    public synchronized void close() {
        DelayedPipe.closeQuietly(listener);
        clients.forEach(DelayedPipe::closeQuietly);
        threads.shutdown();
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                admit(listener.accept());
            } catch (IOException e) {
                // The listener has closed, or the client gave up.
            }
        }
    }

    private synchronized void admit(Socket client) {
        if (listener.isClosed() || clients.size() >= MAX_CONNECTIONS) {
            DelayedPipe.closeQuietly(client);
            return;
        }
        clients.add(client);
        int port = destination.port();
        threads.execute(() -> relay(client, port));
    }

    private void relay(Socket client, int port) {
        try (client;
                Socket server = new Socket()) {
            server.connect(new InetSocketAddress(LOOPBACK, port));
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            DelayedPipe up = new DelayedPipe(client, server, () -> destination.delay());
            DelayedPipe down = new DelayedPipe(server, client, () -> destination.delay());
            synchronized (this) {
                if (listener.isClosed()) {
                    return;
                }
                threads.execute(up::read);
                threads.execute(up::write);
                threads.execute(down::read);
            }
            down.write();
        } catch (IOException e) {
            // The server is down, and the client sees its connection close.
        } finally {
            clients.remove(client);
        }
    }
}
