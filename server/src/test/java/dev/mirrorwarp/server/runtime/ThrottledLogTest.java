package dev.mirrorwarp.server.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Receipts;
import dev.mirrorwarp.core.node.Listener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ThrottledLogTest {
    private final List<String> lines = new ArrayList<>();
    private long nanos;
    private final ThrottledLog log = new ThrottledLog("west", lines::add, () -> nanos);

    @Test
    void repeatsAreCountedAndTextStaysOnItsLine() {
        log.warn("refused a page", "a\nWARN forged");
        log.warn("refused a page", "b");
        log.warn("refused a page", "c");
        log.warn("refused a peer", "d");
        nanos += TimeUnit.SECONDS.toNanos(10);
        log.warn("refused a page", "e");

        assertThat(lines)
                .containsExactly(
                        "west: refused a page: a WARN forged",
                        "west: refused a peer: d",
                        "west: refused a page: e (and 2 more like it)");
    }

    @Test
    void failedRulesAreLoggedAndRejectionsAreNot() {
        Listener listener = IncidentLogger.loggedTo(log, new Listener() {}, null);
        List<Cut.Receipt> receipts = Stream.of(Outcome.REJECTED, Outcome.FAILED, Outcome.FAILED)
                .map(outcome -> new Cut.Receipt(
                        null, "hall", null, outcome, new IllegalStateException(outcome.name()), 0, null))
                .toList();

        listener.finalized(new Cut(1, 0, 0, List.of(), List.of(), List.of(), Receipts.of(receipts)), 0);

        assertThat(lines)
                .singleElement()
                .asString()
                .startsWith("west: a timer's rule failed in hall: java.lang.IllegalStateException: FAILED")
                .contains("\tat dev.mirrorwarp.server.runtime.ThrottledLogTest");
    }
}
