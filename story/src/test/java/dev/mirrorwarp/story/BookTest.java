package dev.mirrorwarp.story;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BookTest {
    private static final String WILL = """
            title: The Will
            intro: Uncle has died.
            roles:
              ada: {start: hall, text: The niece., secret: You swapped the pages.}
              bo: {start: hall}
            places:
              hall: {text: Cold tiles., exits: [study, yard]}
              study: {text: Embers., exits: hall}
              yard: {text: Nettles., exits: hall}
            items:
              will: {in: study, text: "All to the cat."}
              poker: {in: study, text: Bent., fixed: yes}
            actions:
              listen: {when: you are in yard, tell: You hear Ada rummage.}
              burn it: {when: [you have will, you are in study], do: destroy will, tell: {you: It curls., here: "{actor} burns it."}}
            endings:
              ashes: {when: will is destroyed, text: Nobody inherits.}
            """;

    @Test
    void eachPlayersBookHasThePlacesTheTextsAndWhatOnlyTheyWereTold() {
        Troupe troupe = new Troupe(WILL);
        Actor ada = troupe.cast("ada", 0);
        Actor bo = troupe.cast("bo", 1);
        Actor onlooker = troupe.join("onlooker", 2);

        bo.play("The yard");
        ada.play("The study", "The hall", "The study", "Look: The poker", "Look: The poker");
        bo.play("Listen", "Listen");
        ada.play("Take: The will", "Look: The will", "Burn it");
        troupe.settle();

        String opening = """
                # The Will

                Uncle has died.

                *With Ada and Bo.*

                **Ada:** The niece.

                ## The hall

                Cold tiles.

                Ada arrives.

                Bo arrives.

                ## The yard

                Nettles.

                Bo arrives from the hall.

                ## The study

                Embers.

                Ada arrives from the hall.

                Ada looks at the poker.

                > Bent.

                """;
        String taking = "Ada takes the will.\n\n> All to the cat.\n\n";
        String ending = "Ada burns it.\n\n## The end: Ashes\n\nNobody inherits.\n";
        assertThat(onlooker.book()).isEqualTo(opening + taking + ending);
        assertThat(ada.book()).isEqualTo(opening + taking + "*It curls.*\n\n" + ending);
        assertThat(bo.book())
                .isEqualTo(opening + "## The yard\n\n*You hear Ada rummage.*\n\n## The study\n\n" + taking + ending);
        assertThat(ada.wire() + onlooker.wire()).doesNotContain("rummage");
        assertThat(bo.wire() + onlooker.wire()).doesNotContain("curls", "swapped");
    }
}
