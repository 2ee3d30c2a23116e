package dev.mirrorwarp.workers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TimeLimitTest {
    @Test
    void codeThatEndsInTimeReturnsOrThrowsAsUsual() throws Exception {
        assertThat(TimeLimit.call(() -> "made", Duration.ofMinutes(1))).isEqualTo("made");
        assertThatThrownBy(() -> TimeLimit.call(() -> Integer.parseInt("none"), Duration.ofMinutes(1)))
                .isInstanceOf(NumberFormatException.class);
    }

    @Test
    void codeThatNeverReturnsIsEnded() throws Exception {
        CompletableFuture<Thread> thread = new CompletableFuture<>();

        assertThatThrownBy(() -> TimeLimit.call(() -> neverReturn(thread), Duration.ofMillis(200)))
                .isInstanceOf(TimeoutException.class);

        thread.get().join();
    }

    private static String neverReturn(CompletableFuture<Thread> thread) {
        thread.complete(Thread.currentThread());
        while (!Thread.interrupted()) {
            LockSupport.park();
        }
        return "interrupted";
    }
}
