package dev.mirrorwarp.cli;

import java.util.function.LongConsumer;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on a terminal, and nothing in a pipe or a log. */
final class Progress implements LongConsumer, AutoCloseable {
    private static final int WIDTH = 78;

    private final @Nullable ProgressBar bar;

    Progress(String task, long total) {
        bar = isTerminal()
                ? new ProgressBarBuilder()
                        // Left to itself, the bar opens the terminal, and that takes Ctrl-C away from the shutdown
                        // hooks.
                        .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
                        .setTaskName(task)
                        .setInitialMax(total)
                        .setStyle(ProgressBarStyle.UNICODE_BLOCK)
                        .setUpdateIntervalMillis(100)
                        .clearDisplayOnFinish()
                        .build()
                : null;
    }

    /** Trusts the launcher script if it says so. Java's own check looks at the wrong streams, and varies by version. */
    private static boolean isTerminal() {
        return Boolean.getBoolean("mirrorwarp.terminal");
    }

    @Override
    public void accept(long done) {
        if (bar != null) {
            bar.stepTo(done);
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }
}
