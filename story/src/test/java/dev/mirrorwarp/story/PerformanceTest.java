package dev.mirrorwarp.story;

import static dev.mirrorwarp.story.Stories.LEDGER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.story.stage.Commands;
import dev.mirrorwarp.wire.client.Receipt;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class PerformanceTest {
    private static final String ASK = "Ask about vault: The porter";
    private static final String TAKE = "Take: The ledger";
    private static final String LEDGER_IN_FOYER = LEDGER.replace("start: office", "start: foyer")
            .replace("in: vault", "in: foyer")
            .replace("leaves vault", "leaves foyer");

    @Test
    void aStoryIsPlayedToItsEndAndBecomesABook() {
        Troupe troupe = new Troupe(LEDGER);
        Actor nora = troupe.cast("nora", 0);

        nora.play("The vault", ASK, "The vault", TAKE, "The foyer", "The office", "Shred ledger");
        troupe.settle();

        assertThat(nora.lines()).contains("The way to the vault is barred.", "It comes out as ribbons.");
        assertThat(nora.book()).isEqualTo("""
                # The Ledger

                *With Nora and Sam.*

                ## The foyer

                A dripping umbrella stand.

                Nora arrives.

                Nora asks the porter about vault.

                **The porter:** Shut the door behind you.

                The porter gives the pass to Nora.

                ## The vault

                Steel shelves.

                Nora arrives from the foyer.

                Nora takes the ledger.

                > The sums do not add up.

                A siren starts.

                ## The office

                Two desks, one chair.

                Nora arrives from the foyer.

                *It comes out as ribbons.*

                Nora feeds the shredder.

                ## The end: Ribbons

                Nora is promoted.
                """);
    }

    @Test
    void beatsThatFallDueTogetherAreEachToldWhole() {
        Troupe troupe = new Troupe("""
                title: Storm
                roles: ann
                places: porch
                beats:
                  flash: {wait: 2s, tell: [Lightning., Thunder.]}
                  rain: {wait: 2s, tell: [Drops., A flood.]}
                endings:
                  wet: {when: [flash happened, rain happened], text: Soaked.}
                """);
        Actor ann = troupe.cast("ann", 0);

        troupe.runUntil(() -> !ann.book().isEmpty());

        assertThat(ann.book()).contains("Lightning.\n\nThunder.", "Drops.\n\nA flood.");
        assertThat(ann.lines()).containsSequence("Lightning.", "Thunder.").containsSequence("Drops.", "A flood.");
    }

    @Test
    void theLoserOfARaceSeesTheAuthorsLineInPlaceOfTheirOwn() {
        Troupe troupe = new Troupe(LEDGER_IN_FOYER);
        Actor nora = troupe.cast("nora", 0);
        Actor sam = troupe.cast("sam", 1);

        nora.click(TAKE);
        troupe.run(5);
        sam.click(TAKE);
        troupe.run(25);
        assertThat(sam.lines()).contains("You take the ledger.");
        troupe.settle();

        assertThat(nora.lines()).endsWith("You take the ledger.");
        assertThat(sam.lines())
                .endsWith("Nora takes the ledger.", "The ledger has vanished.")
                .doesNotContain("You take the ledger.");
    }

    @Test
    void askingAgainDoesNotRobWhoeverGotTheGift() {
        Troupe troupe = new Troupe(LEDGER_IN_FOYER);
        Actor nora = troupe.cast("nora", 0);
        Actor sam = troupe.cast("sam", 1);

        nora.play(ASK);
        sam.play(ASK);

        assertThat(nora.choices()).containsKey("Put down: The pass");
        assertThat(sam.lines()).endsWith("The porter no longer has the pass.");
    }

    @Test
    void theLoserOfARaceForARoleNeverReceivesItsSecret() {
        Troupe troupe = new Troupe(LEDGER);
        Actor first = troupe.join("first", 0);
        Actor second = troupe.join("second", 1);

        first.client.send(new Commands.Choose("nora"));
        troupe.run(5);
        List<Receipt> claim = second.client.send(new Commands.Choose("nora"));
        second.client.send(new Commands.Enter(0));
        troupe.settle();

        assertThat(claim).map(Receipt::fate).containsExactly(Receipt.Fate.TENTATIVE, Receipt.Fate.REFUSED);
        assertThat(first.wire()).contains("strongbox");
        assertThat(second.wire()).doesNotContain("strongbox", "umbrella");
        assertThat(first.await(new Commands.Choose("sam")).detail()).isEqualTo("You have a role already.");
    }

    @Test
    void anEndingThatIsRolledBackIsNeverSent() {
        Troupe troupe = new Troupe(
                LEDGER_IN_FOYER.replace("ledger is destroyed", "sam has ledger and auditors has not happened"));
        Actor nora = troupe.cast("nora", 0);
        Actor sam = troupe.cast("sam", 1);

        nora.click(TAKE);
        troupe.run(5);
        sam.click(TAKE);
        troupe.runUntil(() -> sam.scene().isEmpty());
        troupe.settle();

        assertThat(sam.scene()).isPresent();
        assertThat(sam.wire()).doesNotContain("promoted", "Ribbons");
    }

    @Test
    void guessingAtNamesRevealsNothing() {
        Actor nora = new Troupe(LEDGER).cast("nora", 0);

        for (Commands.Verb verb : Commands.Verb.values()) {
            for (String what : List.of("ledger", "action shred ledger", "nonsense")) {
                assertThat(nora.await(new Commands.Act(verb, what, "")).detail())
                        .isEqualTo("You cannot do that now.");
            }
        }
        assertThat(nora.wire()).doesNotContain("vanished", "sums", "ledger");
    }

    @Test
    void anAgentPatrolsAndThenFindsItsWayToAGoal() {
        Troupe troupe = new Troupe(LEDGER);
        Actor nora = troupe.cast("nora", 0);

        troupe.runUntil(() -> nora.lines().contains("The porter goes to the office."));
        troupe.runUntil(() -> !nora.choices().containsKey(ASK));
        nora.play(ASK, "The vault", TAKE, "The foyer", "Put down: The ledger");
        troupe.runUntil(() -> nora.lines().contains("The porter takes the ledger."));
        nora.play("The office");

        troupe.runUntil(() -> nora.lines().contains("The porter puts down the ledger."));
    }

    @Test
    void anAgentTakesOverALeaversRoleAndPartsWithWhatTheyCarried() {
        Troupe troupe =
                new Troupe(LEDGER_IN_FOYER.replace("if_absent: npc", "reactions: {say: \"Evening, {actor}.\"}"));
        Actor sam = troupe.cast("sam", 1);
        Actor nora = troupe.cast("nora", 0);
        sam.play(TAKE);
        assertThat(nora.lines()).doesNotContain("Sam: Evening, Nora.");

        sam.client.leave();
        nora.play("Ask for the ledger: Sam");

        assertThat(nora.lines()).containsOnlyOnce("Sam: Evening, Nora.").endsWith("Sam gives you the ledger.");
    }

    @Test
    void narrationSurvivesTheLossOfTheHome() {
        Troupe troupe = new Troupe(LEDGER);
        Actor nora = troupe.cast("nora", 2);
        nora.play(ASK);
        List<String> before = nora.lines();

        troupe.simulation.mirror(2).crash();
        nora.play("The vault", TAKE);

        assertThat(nora.lines()).startsWith(before.toArray(String[]::new)).endsWith("You take the ledger.");
    }

    @Test
    void chatIsLimitedHeardOnlyByThosePresentAndStaysTextInTheBook() {
        Troupe troupe = new Troupe(LEDGER);
        Actor nora = troupe.cast("nora", 0);
        Actor sam = troupe.cast("sam", 1);

        assertThat(nora.await(new Commands.Say("x".repeat(281))).fate()).isEqualTo(Receipt.Fate.REFUSED);
        for (int i = 0; i < 5; i++) {
            nora.client.send(new Commands.Say("<b>hi</b>\n# [a](http://b) &amp; {actor} www.c.d"));
        }
        assertThat(nora.await(new Commands.Say("more")).detail()).contains("too fast");
        nora.play(ASK, "The vault", TAKE, "The foyer", "The office");
        assertThat(sam.wire()).doesNotContain("hi</b>");
        nora.play("Shred ledger");
        troupe.settle();

        assertThat(sam.book())
                .contains("\n**Nora:** \\<b\\>hi\\</b\\> \\# \\[a\\](http\\://b) \\&amp; \\{actor\\} www\\.c.d\n");
    }

    @Test
    void mirrorsWithDifferentStoriesRefuseEachOther() {
        List<String> texts = List.of(LEDGER, LEDGER.replace("promoted", "demoted"));
        Simulation simulation = Simulation.of(Cyberdrama.game(Stories.read(LEDGER)), List.of("a", "b"))
                .games(mirror -> Cyberdrama.game(Stories.read(texts.get(mirror))))
                .build();

        assertThat(simulation.runUntilInSync(Duration.ofSeconds(20))).isFalse();
    }
}
