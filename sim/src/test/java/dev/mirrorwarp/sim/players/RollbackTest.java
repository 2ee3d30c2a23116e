package dev.mirrorwarp.sim.players;

import static dev.mirrorwarp.sim.players.Bazaar.GOLD;
import static dev.mirrorwarp.sim.players.Bazaar.OWNER;
import static dev.mirrorwarp.sim.players.Venue.A;
import static dev.mirrorwarp.sim.players.Venue.ADA;
import static dev.mirrorwarp.sim.players.Venue.B;
import static dev.mirrorwarp.sim.players.Venue.BO;
import static dev.mirrorwarp.sim.players.Venue.CY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.sim.players.Bazaar.Bought;
import dev.mirrorwarp.sim.players.Bazaar.Buy;
import dev.mirrorwarp.wire.client.Effect.Stage;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.client.Receipt.Fate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RollbackTest {
    private final Venue venue = new Venue();
    private final Visitor ada = venue.join(ADA, A);
    private final Visitor bo = venue.join(BO, B);

    @Test
    void loserOfARaceSeesTheirEffectRetractedAndTheirCommandRefused() {
        ada.send(new Buy("lamp"));
        venue.run(5);
        List<Receipt> late = bo.send(new Buy("lamp"));
        venue.settle();

        assertThat(late).extracting(Receipt::fate).containsExactly(Fate.TENTATIVE, Fate.REFUSED);
        assertThat(bo.heard(Stage.TENTATIVE)).containsExactly(new Bought(BO, "lamp"), new Bought(ADA, "lamp"));
        assertThat(bo.heard(Stage.RETRACTED)).containsExactly(new Bought(BO, "lamp"));
        assertThat(bo.heard(Stage.FINAL)).containsExactly(new Bought(ADA, "lamp"));
        assertThat(bo.scan(GOLD)).containsEntry(BO, 100);
    }

    static IntStream moments() {
        return IntStream.range(0, 40).map(step -> step * 9);
    }

    @ParameterizedTest
    @MethodSource("moments")
    void playerWhoJoinsAtAnyStepOfARollbackSeesWhatEveryoneSees(int afterMillis) {
        List<Visitor> late = new ArrayList<>();
        venue.simulation.time().after(afterMillis * 1_000L, () -> late.add(venue.start(CY, B, plan -> plan)));
        venue.run(50);
        ada.send(new Buy("lamp"));
        venue.run(5);
        bo.send(new Buy("lamp"));
        bo.send(new Buy("rug"));
        venue.run(1_500);

        Visitor cy = late.get(0);
        assertThat(cy.scan(OWNER)).isEqualTo(Map.of("lamp", ADA, "rug", BO)).isEqualTo(bo.scan(OWNER));
        assertThat(cy.heard(Stage.FINAL)).doesNotContain(new Bought(BO, "lamp")).doesNotHaveDuplicates();
        assertThat(Stream.concat(cy.heard(Stage.FINAL).stream(), cy.heard(Stage.RETRACTED).stream())
                        .toList())
                .containsAll(cy.heard(Stage.TENTATIVE));
    }
}
