package dev.mirrorwarp.sim.players;

import static dev.mirrorwarp.sim.players.Bazaar.POSITION;
import static dev.mirrorwarp.sim.players.Venue.A;
import static dev.mirrorwarp.sim.players.Venue.ADA;
import static dev.mirrorwarp.sim.players.Venue.B;
import static dev.mirrorwarp.sim.players.Venue.BO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mirrorwarp.sim.players.Bazaar.Move;
import dev.mirrorwarp.sim.players.Bazaar.Walk;
import dev.mirrorwarp.wire.client.Blend;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.protocol.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SmoothnessTest {
    private static final Blend<Double> LINEAR = (from, to, share) -> from + (to - from) * share;

    private final Venue venue = new Venue();
    private final Visitor ada = venue.join(ADA, A, plan -> plan.predict(Move.class, POSITION, Move::x));
    private final Visitor bo = venue.join(BO, B);

    @Test
    void ownMovesShowAtOnceAndNeverGoBackEvenAcrossAFailover() {
        for (int x = 1; x <= 300; x++) {
            ada.send(new Move(x));
            for (int millis = 0; millis < 10; millis++) {
                assertThat(ada.scan(POSITION)).containsEntry(ADA, (double) x);
                venue.run(1);
            }
            if (x == 50) {
                ada.driver.cutOff(A);
            }
        }
        assertThat(ada.home()).isEqualTo(B);
    }

    @Test
    void predictionOfARefusedMoveIsTakenBack() {
        venue.await(ada.send(new Move(4)));

        List<Receipt> move = ada.send(new Move(-1));
        assertThat(ada.player.view().find(POSITION, ADA)).contains(-1.0);

        assertThat(venue.await(move).refusal()).contains(Refusal.DENIED);
        assertThat(ada.player.view().find(POSITION, ADA)).contains(4.0);
    }

    @Test
    void predictionGivesWayToWhatARuleWritesLater() {
        ada.send(new Move(4));
        venue.settle();

        venue.await(ada.send(new Walk(5)));

        assertThat(ada.scan(POSITION)).containsEntry(ADA, 5.0);
    }

    @Test
    void othersGlideBetweenTheirMoves() {
        List<Double> seen = new ArrayList<>();
        for (int millis = 0; millis < 2_000; millis += 5) {
            if (millis % 50 == 0) {
                ada.send(new Move(millis));
            }
            venue.run(5);
            seen.add(bo.player
                    .interpolate(POSITION, LINEAR, bo.driver.clockMicros())
                    .get(ADA));
        }

        for (int frame = 60; frame < seen.size(); frame++) {
            assertThat(seen.get(frame) - seen.get(frame - 1))
                    .as("frame %d", frame)
                    .isBetween(3.0, 8.0);
        }
        venue.settle();
        assertThat(bo.player.interpolate(POSITION, LINEAR, bo.driver.clockMicros()))
                .containsEntry(ADA, 1_950.0);
    }

    @Test
    void clockAgreesWithTheHome() {
        venue.run(3_000);
        ada.send(new Move(1));
        venue.run(5);

        assertThat(ada.player.gameMicros(ada.driver.clockMicros()))
                .isCloseTo(venue.simulation.mirror(0).mirror().gameMicros(), within(1_000L));
    }
}
