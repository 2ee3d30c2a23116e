package dev.mirrorwarp.sim.players;

import static dev.mirrorwarp.sim.players.Bazaar.SHELF;
import static dev.mirrorwarp.sim.players.Venue.A;
import static dev.mirrorwarp.sim.players.Venue.ADA;
import static dev.mirrorwarp.sim.players.Venue.BO;
import static dev.mirrorwarp.sim.players.Venue.CY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.sim.SimulatedSocket;
import dev.mirrorwarp.sim.players.Bazaar.Clear;
import dev.mirrorwarp.sim.players.Bazaar.Say;
import dev.mirrorwarp.sim.players.Bazaar.Stock;
import dev.mirrorwarp.wire.client.Effect.Stage;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.client.Status;
import dev.mirrorwarp.wire.protocol.Op;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** These clients keep their connections while they do not read, as one behind a full buffer does. */
class SlowReaderTest {
    private static final int PAGE_BYTES = 33 << 10;

    private final Venue venue = new Venue();
    private final Visitor ada = venue.join(ADA, A);
    private final Visitor bo = venue.join(BO, A);

    @Test
    void clientThatStopsReadingIsOwedOnlyTheLatestRowsAndDelaysNobody() {
        ada.driver.freeze(Duration.ofSeconds(11));
        for (int n = 0; n < 200; n++) {
            String label = "label " + n + ".".repeat(100);
            bo.send(new Stock(0, 100, label));
            assertThat(venue.runUntil(() -> bo.player.view().find(SHELF, 99).equals(Optional.of(label))))
                    .isLessThan(30);
            venue.run(30);
        }
        assertThat(ada.socket().unreadBytes())
                .isBetween((long) SimulatedSocket.WINDOW_BYTES, (long) SimulatedSocket.WINDOW_BYTES + PAGE_BYTES);

        venue.run(5_000);

        assertThat(ada.scan(SHELF)).isEqualTo(bo.scan(SHELF));
        assertThat(ada.bytes().length()).isLessThan(bo.bytes().length() / 10);
        assertThat(ada.statuses).containsExactly(Status.PLAYING);
    }

    @Test
    void clientThatMissesManyShortLivedRowsGetsANewSnapshot() {
        ada.driver.freeze(Duration.ofSeconds(4));
        for (int n = 0; n < 20; n++) {
            bo.send(new Stock(n * 1_000, 1_000, "a short life"));
            venue.run(50);
            bo.send(new Clear(n * 1_000, 999));
            venue.run(50);
        }
        venue.run(3_000);

        assertThat(ada.scan(SHELF)).hasSize(20).isEqualTo(bo.scan(SHELF));
        assertThat(ada.ops()).filteredOn(Op.Reset.class::isInstance).hasSize(2);
    }

    @Test
    void clientThatLeavesTooManyEffectsUnreadIsDroppedAndGetsThemOnItsReturn() {
        SimulatedSocket socket = ada.socket();
        ada.driver.freeze(Duration.ofSeconds(5));
        for (int n = 0; n < 40; n++) {
            bo.send(new Say(n + ".".repeat(20_000)));
            venue.run(100);
        }
        assertThat(socket.isOpen()).isFalse();

        venue.run(3_000);

        assertThat(ada.heard(Stage.FINAL)).hasSize(40).isEqualTo(bo.heard(Stage.FINAL));
    }

    @Test
    void missedEffectsComeInPagesAndOnceThoughTheConnectionBreaksAgain() {
        ada.driver.freeze(Duration.ofSeconds(9));
        ada.socket().drop();
        for (int n = 0; n < 40; n++) {
            bo.send(new Say(n + ".".repeat(10_000)));
            venue.run(200);
        }
        venue.runUntil(() -> !ada.heard(Stage.FINAL).isEmpty());
        assertThat(ada.heard(Stage.FINAL)).hasSizeLessThan(20);
        ada.socket().drop();

        venue.run(3_000);

        assertThat(ada.heard(Stage.FINAL)).hasSize(40).isEqualTo(bo.heard(Stage.FINAL));
        assertThat(ada.messages).allMatch(message -> message.length() < 2 * PAGE_BYTES);
    }

    @Test
    void pagedSnapshotUnderChangeAppearsAllAtOnce() {
        bo.send(new Stock(0, 5_000, "0" + ".".repeat(60)));
        venue.settle();
        List<Integer> sizes = new ArrayList<>();
        List<Visitor> late = new ArrayList<>();
        late.add(venue.start(
                CY,
                A,
                plan -> plan.onUpdate(() -> sizes.add(late.get(0).scan(SHELF).size()))));
        Visitor cy = late.get(0);

        for (int n = 0; cy.status() == Status.CONNECTING; n++) {
            assertThat(cy.scan(SHELF)).isEmpty();
            bo.send(new Stock(n * 37 % 4_900, 100, "changed " + n));
            venue.run(10);
        }
        venue.settle();

        assertThat(cy.messages).hasSizeGreaterThan(8).allMatch(message -> message.length() < PAGE_BYTES);
        assertThat(sizes).containsOnly(5_000);
        assertThat(cy.scan(SHELF)).isEqualTo(venue.finalState().scan(SHELF));
    }

    @Test
    void clientThatReadsMoreSlowlyThanItsRoomChangesStillPlays() {
        bo.send(new Stock(0, 600, ".".repeat(1_000)));
        venue.settle();
        Visitor cy = venue.start(Venue.B, Plan.at(A).room(Venue.ROOM).token(CY.name()));
        List<Receipt> receipts = cy.send(new Bazaar.Move(7));

        for (int n = 0; n < 60; n++) {
            bo.send(new Stock(0, 600, n + ".".repeat(1_000)));
            venue.run(50);
        }

        assertThat(cy.statuses).containsExactly(Status.PLAYING);
        assertThat(cy.scan(SHELF)).hasSize(600);
        assertThat(receipts).last().extracting(Receipt::fate).isEqualTo(Receipt.Fate.FINAL);
        assertThat(cy.ops()).anyMatch(op -> op instanceof Op.Applied applied && applied.number() > 0);
        venue.run(2_000);
        assertThat(cy.scan(SHELF)).isEqualTo(bo.scan(SHELF));
    }
}
