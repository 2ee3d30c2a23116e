package dev.mirrorwarp.story;

import static dev.mirrorwarp.story.Stories.LEDGER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.story.stage.Commands;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.client.Status;
import org.junit.jupiter.api.Test;

/** Who may have a role, and so its secret. Nora's player is the host. */
class CastingTest {
    private static final String SAMS_SECRET = "You saw who did it.";

    private final Troupe troupe = new Troupe(LEDGER);
    private final Actor nora = troupe.cast("nora", 0);
    private final Actor sam = troupe.cast("sam", 1);
    private final Actor newcomer = troupe.join("newcomer", 2);

    @Test
    void aRoleWaitsForItsPlayerAfterTheirSeatHasLapsed() {
        sam.play("The foyer");
        leave(sam);

        assertThat(newcomer.await(new Commands.Choose("sam")).detail()).isEqualTo("Someone else has just taken Sam.");
        assertThat(newcomer.await(new Commands.Release("sam")).fate()).isEqualTo(Receipt.Fate.REFUSED);
        assertThat(newcomer.wire()).doesNotContain(SAMS_SECRET);

        Actor back = troupe.join("player of sam", 2);
        back.stepIn();
        assertThat(back.lines()).contains("The office: Two desks, one chair.");
        assertThat(back.scene().orElseThrow().place()).isEqualTo("The foyer");
    }

    @Test
    void onlookersCannotFillTheSeatOfAPlayerWhoIsAway() {
        leave(sam);
        for (int seated = 3; seated < 32; seated++) {
            troupe.join("onlooker " + seated, 0);
        }
        assertThat(troupe.knock("one too many", 0).player().status()).isEqualTo(Status.ENDED);

        troupe.join("player of sam", 1).stepIn();

        assertThat(nora.lines()).doesNotContain("Sam slips away.");
    }

    @Test
    void theHostFreesARoleOnlyWhileItsPlayerIsAway() {
        assertThat(nora.await(new Commands.Release("sam")).fate()).isEqualTo(Receipt.Fate.REFUSED);
        leave(sam);

        assertThat(nora.await(new Commands.Release("sam")).fate()).isEqualTo(Receipt.Fate.FINAL);
        newcomer.take("sam");

        assertThat(newcomer.part().orElseThrow().secret()).isEqualTo(SAMS_SECRET);
        Actor back = troupe.join("player of sam", 1);
        assertThat(back.await(new Commands.Enter(back.part().orElseThrow().ticket()))
                        .fate())
                .isEqualTo(Receipt.Fate.REFUSED);
        assertThat(back.lines()).isEmpty();
    }

    @Test
    void whoeverGivesUpARoleGetsNoOtherButMayTakeItBack() {
        nora.await(new Commands.Release("nora"));
        sam.await(new Commands.Release("sam"));

        assertThat(sam.scene()).isEmpty();
        assertThat(nora.await(new Commands.Choose("sam")).detail()).isEqualTo("You have a role already.");
        newcomer.take("nora");
        sam.take("sam");
        assertThat(newcomer.wire()).contains("strongbox");
        assertThat(nora.wire()).doesNotContain(SAMS_SECRET);
    }

    private void leave(Actor actor) {
        actor.client.leave();
        troupe.settle();
    }
}
