package dev.mirrorwarp.bench.soak;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Passes connections on to a port on loopback, and can break them. The Java client has no way to drop its own. */
final class TcpRelay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
    private volatile boolean down;

    TcpRelay(int target) throws IOException {
        inBackground(() -> accept(target));
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Breaks the connections that are open. New ones work. */
    void cut() throws IOException {
        for (Socket socket = sockets.poll(); socket != null; socket = sockets.poll()) {
            socket.close();
        }
    }

    void cutForGood() throws IOException {
        down = true;
        cut();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }

    private void accept(int target) {
        try {
            while (true) {
                Socket player = listener.accept();
                sockets.add(player);
                if (!down) {
                    Socket mirror = new Socket(InetAddress.getLoopbackAddress(), target);
                    sockets.add(mirror);
                    inBackground(() -> copy(player, mirror));
                    inBackground(() -> copy(mirror, player));
                }
            }
        } catch (IOException closed) {
            // If the mirror is gone instead, the player fails for want of an answer.
        }
    }

    private static void copy(Socket from, Socket to) {
        try (to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException cut) {
            // Both ends see their connection close.
        }
    }

    private static void inBackground(Runnable job) {
        Thread thread = new Thread(job, "relay");
        thread.setDaemon(true);
        thread.start();
    }
}
