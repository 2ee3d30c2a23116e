package dev.mirrorwarp.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;

/**
 * A child process with a line protocol. It prints a line when it is ready, answers each line with one, and ends when
 * its input does.
 */
public final class ChildProcess {
    private final Process process;
    private final BufferedReader output;
    private final String greeting;

    public ChildProcess(ProcessBuilder command) throws IOException {
        process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        output = process.inputReader(UTF_8);
        greeting = readLine();
    }

    public String greeting() {
        return greeting;
    }

    public String ask() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        return readLine();
    }

    /** The CPU time of all its threads, in user and kernel mode. */
    public Duration cpuTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    public void stop() throws IOException, InterruptedException {
        process.getOutputStream().close();
        Trial.check(process.waitFor() == 0, "a child process failed");
    }

    private String readLine() throws IOException {
        return requireNonNull(output.readLine(), "a child process has ended");
    }
}
