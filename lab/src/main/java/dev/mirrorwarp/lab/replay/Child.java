package dev.mirrorwarp.lab.replay;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A replay's end of one {@link MirrorProcess}. */
final class Child implements AutoCloseable {
    private final String name;
    private final Process process;
    private final Pipe pipe;
    private volatile boolean gone;
    volatile int port;
    volatile boolean inSync;
    volatile long finalRows;
    volatile @Nullable Figures figures;

    Child(String name) {
        this.name = name;
        try {
            process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            // Several JVMs share a few cores, and standard output is the pipe's alone.
                            "-XX:+UseSerialGC",
                            "-Xlog:disable",
                            "-Xlog:all=warning:stderr",
                            "--enable-native-access=ALL-UNNAMED",
                            "-cp",
                            System.getProperty("java.class.path"),
                            MirrorProcess.class.getName())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new ReplayException("cannot start the process for " + name + ": " + e.getMessage());
        }
        pipe = new Pipe(process.getInputStream(), process.getOutputStream());
        Thread listener = new Thread(this::listen, "from " + name);
        listener.setDaemon(true);
        listener.start();
    }

    void send(Pipe.Message message) {
        try {
            pipe.write(message);
        } catch (IOException e) {
            gone = true;
        }
    }

    void requireAlive() {
        if (gone) {
            throw new ReplayException("the process for " + name + " ended before the match did");
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private void listen() {
        try {
            while (true) {
                Pipe.Message message = pipe.read();
                if (message instanceof Pipe.Listening listening) {
                    port = listening.port();
                } else if (message instanceof Pipe.InSync) {
                    inSync = true;
                } else if (message instanceof Pipe.Final progress) {
                    finalRows = progress.rows();
                } else if (message instanceof Pipe.Done done) {
                    figures = done.figures();
                }
            }
        } catch (IOException | RuntimeException e) {
            gone = true;
        }
    }
}
