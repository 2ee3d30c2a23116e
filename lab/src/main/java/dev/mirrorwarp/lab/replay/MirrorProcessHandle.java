package dev.mirrorwarp.lab.replay;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Starts, talks to and kills one {@link MirrorProcess}. */
final class MirrorProcessHandle implements AutoCloseable {
    private final String name;
    private final Process process;
    private final Pipe pipe;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    /**
     * Writes on its own thread, so that a stalled process with a full pipe does not block the other mirrors' players.
     */
    private final ExecutorService writer = Executors.newSingleThreadExecutor();

    /** Messages sent before the start message. They are held back, since that one must come first. */
    private final List<Message> early = new ArrayList<>();

    private volatile int port;
    private boolean started;
    private boolean killed;

    MirrorProcessHandle(String name, boolean warmUp, Consumer<Message> match) {
        this.name = name;
        try {
            process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            // Several JVMs share a few cores, so use the serial collector.
                            // Standard output is reserved for the pipe, so log to standard error.
                            "-XX:+UseSerialGC",
                            "-Xlog:disable",
                            "-Xlog:all=warning:stderr",
                            "--enable-native-access=ALL-UNNAMED",
                            "-cp",
                            System.getProperty("java.class.path"),
                            MirrorProcess.class.getName(),
                            Boolean.toString(warmUp))
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new ReplayException("cannot start the process for " + name + ": " + e.getMessage());
        }
        pipe = new Pipe(process.getInputStream(), process.getOutputStream());
        Thread listener = new Thread(() -> listen(match), "from " + name);
        listener.setDaemon(true);
        listener.start();
    }

    /** Whether it listens, and has yet to be started. */
    boolean isWaiting() {
        return port != 0 && !started && !killed;
    }

    InetSocketAddress address() {
        return MirrorProcess.loopback(port);
    }

    void start(Message.Start start) {
        started = true;
        send(start);
        early.forEach(this::send);
    }

    synchronized void send(Message message) {
        if (!started) {
            early.add(message);
        } else if (!writer.isShutdown()) {
            writer.execute(() -> {
                try {
                    pipe.write(message);
                } catch (IOException e) {
                    // The process has gone, which the reading thread will notice.
                }
            });
        }
    }

    void requireAlive() {
        if (ended.isDone() && !killed) {
            throw new ReplayException("the process for " + name + " ended before the match did");
        }
    }

    /**
     * Sends SIGKILL through the process handle, which leaves the pipe open so that its last output can still be read.
     */
    synchronized void kill() {
        killed = true;
        writer.shutdownNow();
        process.toHandle().destroyForcibly();
    }

    /** Kills the process, and waits until all its output has been read. */
    @Override
    public void close() {
        kill();
        process.onExit().join();
        ended.join();
    }

    private void listen(Consumer<Message> match) {
        try {
            port = ((Message.Listening) pipe.read()).port();
            while (true) {
                match.accept(pipe.read());
            }
        } catch (IOException | RuntimeException e) {
            match.accept(Message.Status.CLOSED);
            ended.complete(null);
        }
    }
}
