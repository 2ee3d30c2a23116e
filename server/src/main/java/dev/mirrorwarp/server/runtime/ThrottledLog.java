package dev.mirrorwarp.server.runtime;

import dev.mirrorwarp.server.MirrorServer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * A rate-limited log, for warnings that players, peers and games can cause at will. It writes one line of each kind in
 * ten seconds, and counts the rest.
 */
public final class ThrottledLog {
    private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final int MAX_KINDS = 256;
    private static final int MAX_LINE_LENGTH = 400;
    private static final int MAX_FRAMES = 8;

    private static final class Kind {
        long nextNanos;
        long unsaid;
    }

    private final String mirror;
    private final Consumer<String> out;
    private final LongSupplier clockNanos;
    private final Map<String, Kind> kinds = new HashMap<>();

    private volatile BiConsumer<String, Throwable> onFailure = (what, cause) -> {};

    public ThrottledLog(String mirror) {
        this(mirror, LoggerFactory.getLogger(MirrorServer.class)::warn, System::nanoTime);
    }

    public ThrottledLog(String mirror, Consumer<String> out, LongSupplier clockNanos) {
        this.mirror = mirror;
        this.out = out;
        this.clockNanos = clockNanos;
    }

    /** Passes on each exception that it is warned of, with no limit. */
    void onFailure(BiConsumer<String, Throwable> observer) {
        onFailure = observer;
    }

    /** Tells of the mirror's progress, with no limit. */
    public void info(String line) {
        LoggerFactory.getLogger(MirrorServer.class).info("{}: {}", mirror, oneLine(line));
    }

    /** Logs a warning. The whole line is its kind, so only identical lines are limited together. */
    public void warn(String line) {
        write(line, () -> line, List.of());
    }

    /** Logs a warning. The kind must be a fixed phrase. The detail may hold untrusted text, but no secret. */
    public void warn(String kind, String detail) {
        write(kind, () -> kind + ": " + detail, List.of());
    }

    /** Each place that throws is a kind of its own, so that a frequent fault does not hide a rare one. */
    public void warn(String what, Throwable cause) {
        onFailure.accept(what, cause);
        List<StackTraceElement> frames =
                Arrays.stream(cause.getStackTrace()).limit(MAX_FRAMES).toList();
        write(cause.getClass().getName() + frames, () -> what + ": " + cause, frames);
    }

    private synchronized void write(String key, Supplier<String> text, List<StackTraceElement> frames) {
        long now = clockNanos.getAsLong();
        Kind kind = kinds.computeIfAbsent(kinds.size() < MAX_KINDS || kinds.containsKey(key) ? key : "", fresh -> {
            Kind first = new Kind();
            first.nextNanos = now;
            return first;
        });
        if (now - kind.nextNanos < 0) {
            kind.unsaid++;
            return;
        }
        StringBuilder entry = new StringBuilder(mirror).append(": ").append(oneLine(text.get()));
        if (kind.unsaid > 0) {
            entry.append(" (and ").append(kind.unsaid).append(" more like it)");
        }
        frames.forEach(
                frame -> entry.append(System.lineSeparator()).append("\tat ").append(frame));
        out.accept(entry.toString());
        kind.unsaid = 0;
        kind.nextNanos = now + PERIOD_NANOS;
    }

    private static String oneLine(String text) {
        String cut = text.length() > MAX_LINE_LENGTH ? text.substring(0, MAX_LINE_LENGTH) + "..." : text;
        return cut.replaceAll("\\R|\\p{Cc}|\\p{Cf}", " ");
    }
}
