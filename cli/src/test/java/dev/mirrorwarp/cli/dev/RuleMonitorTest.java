package dev.mirrorwarp.cli.dev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Receipts;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import java.util.List;
import org.junit.jupiter.api.Test;

class RuleMonitorTest {
    private final RuleMonitor monitor = new RuleMonitor(news -> {});

    @Test
    void aSlowedRoomIsNoErrorButAQuarantinedOneIs() {
        rule(Ruling.Action.SLOW_TIMERS, "its timers take too long");

        assertThat(monitor.slowdown()).contains("lobby", "its timers take too long");
        assertThat(monitor.errors()).isEmpty();

        rule(Ruling.Action.QUARANTINE, "it has too many timers");

        assertThat(monitor.errors()).singleElement().asString().contains("lobby", "too many timers");
    }

    private void rule(Ruling.Action action, String cause) {
        Stamp stamp = new Stamp(0, 0, 0);
        Cut.Receipt receipt = new Cut.Receipt(
                stamp, "lobby", null, Outcome.APPLIED, null, 0, new Ruling("lobby", stamp, action, 0, cause));
        monitor.finalized(new Cut(1, 0, 0, List.of(), List.of(), List.of(), Receipts.of(List.of(receipt))), 0);
    }
}
