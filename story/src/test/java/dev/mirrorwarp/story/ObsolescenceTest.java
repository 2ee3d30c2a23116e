package dev.mirrorwarp.story;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.story.stage.Commands;
import dev.mirrorwarp.wire.client.Receipt;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The example in Ferretti and Roccetti's paper on cyberdrama (WWW 2004): Alice moves the diary twice. */
class ObsolescenceTest {
    private static final String HOUSE = """
            title: Two moves
            roles: {alice: {start: hall}, bob: {start: bedroom}, carol: {start: living room}}
            places:
              hall: {exits: [bedroom, living room]}
              bedroom: {exits: hall}
              living room: {exits: hall}
            items:
              diary: {in: bedroom, text: It is locked., too_late: It is not here.}
            actions:
              to the hall: {do: move diary to hall}
              to the bedroom: {when: you are alice, do: move diary to bedroom}
              to the living room: {do: move the diary to the living room, tell: {all: "{actor} shifts the diary."}}
              burn it: {when: you have diary, do: destroy diary}
            endings:
              burnt: {when: diary is destroyed, text: Smoke.}
            """;

    private final Troupe troupe = new Troupe(HOUSE);
    private final Actor alice = troupe.cast("alice", 0);
    private final Actor carol = troupe.cast("carol", 1);
    private final Actor bob = troupe.cast("bob", 2);

    @Test
    void theLostFirstMoveIsNeverRepaired() {
        loseTheMoveToTheBedroom();
        alice.click("To the living room");
        troupe.settle();

        assertThat(troupe.count(Counter.RETRANSMITS) + troupe.count(Counter.REPEATS))
                .isZero();
        assertThat(troupe.simulation.mirror(1).count(Counter.SKIPPED)).isEqualTo(1);
        assertThat(carol.choices()).containsKey("Take: The diary");
        assertThat(carol.lines()).containsOnlyOnce("Alice shifts the diary.");
    }

    @Test
    void theFirstMoveIsFetchedIfSomeoneLooksForTheDiaryInBetween() {
        loseTheMoveToTheBedroom();
        bob.client.send(new Commands.Act(Commands.Verb.LOOK, "diary", ""));
        troupe.run(10);
        alice.click("To the living room");
        troupe.settle();

        assertThat(troupe.simulation.mirror(0).count(Counter.RETRANSMITS)).isEqualTo(1);
        assertThat(troupe.simulation.mirror(1).count(Counter.SKIPPED)).isZero();
        assertThat(bob.lines()).contains("It is locked.").doesNotContain("It is not here.");
        assertThat(carol.choices()).containsKey("Take: The diary");
    }

    @Test
    void nobodyCanSendAMoveThatIsNotTheirs() {
        Actor onlooker = troupe.join("onlooker", 0);

        assertThat(List.of(
                        bob.await(new Commands.Move("action to the bedroom", "alice")),
                        bob.await(new Commands.Move("action burn it", "bob")),
                        bob.await(new Commands.Act(Commands.Verb.DO, "action to the bedroom", "")),
                        onlooker.await(new Commands.Move("action to the hall", "alice"))))
                .allMatch(receipt -> receipt.fate() == Receipt.Fate.REFUSED);
        bob.await(new Commands.Move("action to the living room", "alice"));
        troupe.settle();
        assertThat(carol.lines()).contains("Bob shifts the diary.");
    }

    /** Carol's mirror hears nothing of it. Both moves fall within one cut, and between two of the director's looks. */
    private void loseTheMoveToTheBedroom() {
        alice.play("To the hall");
        troupe.settle();
        while (true) {
            int told = alice.lines().size();
            alice.click("To the hall");
            troupe.runUntil(() -> alice.lines().size() > told);
            troupe.run(80);
            long now = troupe.simulation.mirror(0).mirror().gameMicros();
            if (Cuts.reachedAt(now) == Cuts.reachedAt(now + 80_000)) {
                break;
            }
        }
        troupe.simulation.tap((from, to, datagram) -> from != 0 || to != 1);
        alice.click("To the bedroom");
        troupe.run(10);
        troupe.simulation.tap((from, to, datagram) -> true);
    }
}
