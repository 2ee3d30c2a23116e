package dev.mirrorwarp.cli.operate;

import java.io.PrintWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * A load test. Bots are spread over the mirrors in turn; they join, send at a steady rate without waiting for answers,
 * and leave.
 *
 * @param tokens one for each bot, empty for a guest
 * @param rate commands a second, for each bot
 */
public record LoadRun(
        List<URI> mirrors, List<String> tokens, int roomSize, double rate, Duration length, LoadScript script) {
    private static final int JOINS_AT_ONCE = 32;
    private static final Duration JOIN_LIMIT = Duration.ofSeconds(60);
    private static final Duration CATCH_UP_LIMIT = Duration.ofSeconds(3);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(10);

    /**
     * Runs and reports. Returns whether every bot stayed and every command was answered.
     *
     * @throws UnfitException if the script does not fit the game
     */
    public boolean run(HttpClient http, PrintWriter out) throws InterruptedException {
        List<LoadStats> allStats =
                mirrors.stream().map(mirror -> new LoadStats()).toList();
        String rooms = "load-" + HexFormat.of().toHexDigits(new SecureRandom().nextInt()) + "-";
        List<LoadBot> bots = IntStream.range(0, tokens.size())
                .mapToObj(
                        i -> new LoadBot(script, allStats.get(i % mirrors.size()), tokens.get(i), rooms + i / roomSize))
                .toList();
        long unsent;
        try {
            join(bots, http);
            unsent = drive(bots);
            long end = System.nanoTime() + DRAIN_LIMIT.toNanos();
            while (bots.stream().anyMatch(LoadBot::isWaiting) && System.nanoTime() - end < 0) {
                Thread.sleep(20);
            }
        } finally {
            CompletableFuture.allOf(bots.stream().map(LoadBot::leave).toArray(CompletableFuture<?>[]::new))
                    .completeOnTimeout(null, 2, TimeUnit.SECONDS)
                    .join();
        }
        for (int i = 0; i < mirrors.size(); i++) {
            out.println(mirrors.get(i));
            allStats.get(i).print(out);
        }
        if (unsent > 0) {
            out.println("This machine could not keep up the rate, and left " + unsent + " commands unsent.");
        }
        return unsent == 0 && allStats.stream().allMatch(LoadStats::isClean);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The bots hear of failures.
    private void join(List<LoadBot> bots, HttpClient http) throws InterruptedException {
        long end = System.nanoTime() + JOIN_LIMIT.toNanos();
        Semaphore turns = new Semaphore(JOINS_AT_ONCE);
        for (int i = 0; i < bots.size() && turns.tryAcquire(end - System.nanoTime(), TimeUnit.NANOSECONDS); i++) {
            LoadBot bot = bots.get(i);
            bot.arrived.thenRun(turns::release);
            http.newWebSocketBuilder()
                    .connectTimeout(Duration.ofSeconds(15))
                    .buildAsync(mirrors.get(i % mirrors.size()), bot)
                    .whenComplete((socket, failure) -> {
                        if (failure != null) {
                            bot.lose(FailureMessages.causeOf(failure));
                        }
                    });
        }
        if (!turns.tryAcquire(JOINS_AT_ONCE, end - System.nanoTime(), TimeUnit.NANOSECONDS)) {
            bots.stream().filter(bot -> !bot.arrived.isDone()).forEach(bot -> bot.lose("it had not joined in time"));
        }
    }

    /** Sends all commands on schedule, and returns how many were left out for lack of time. */
    private long drive(List<LoadBot> bots) {
        long start = System.nanoTime();
        long end = start + length.plus(CATCH_UP_LIMIT).toNanos();
        double gapNanos = 1e9 / rate / bots.size();
        long turns = Math.round(length.toNanos() / gapNanos);
        for (long turn = 0; turn < turns; turn++) {
            if (System.nanoTime() - end > 0) {
                return turns - turn;
            } else if (turn % bots.size() == 0 && bots.stream().allMatch(LoadBot::hasEnded)) {
                break;
            }
            long due = start + (long) (turn * gapNanos);
            while (System.nanoTime() - due < 0) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            bots.get((int) (turn % bots.size())).act(due);
        }
        return 0;
    }
}
