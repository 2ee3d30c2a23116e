package dev.mirrorwarp.story;

import static dev.mirrorwarp.story.Stories.LEDGER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Deed;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.StoryException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoryFileTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            places:                  | palces:                   | 5: unknown key "palces" in the story; did you mean "places"?
            secret: "You e           | secert: "You e            | 3: unknown key "secert" in role "nora"; did you mean "secret"?
            start: foyer             | start: foyar              | 3: unknown place "foyar"; did you mean "foyer"?
            if_absent: npc           | if_absent: ncp            | 4: "if_absent" cannot be "ncp"; did you mean "npc"?
            [office, vault]          | [office, attic]           | 6: unknown place "attic"; choose from: foyer, office, vault
            you have pass            | you have the pas          | 8: unknown item "pas"; did you mean "pass"?
            you have pass            | you hav pass              | 8: unknown verb "hav"; did you mean
            you have pass            | you juggle pass           | 8: unknown verb "juggle"; choose from: has, lacks
            you have pass            | you do not have pas       | 8: unknown item "pas"
            you have pass            | you have office           | 8: unknown item "office" (that is the place on line 7)
            you have pass            | it rains a lot today      | 8: cannot understand the condition "it rains a lot today"
            ledger is destroyed      | ledger is burnt           | 28: unknown word "burnt"; choose from: here, destroyed
            you have pass            | "you have pass, siren happened" | 8: "you have pass, siren happened" is several conditions
            start: foyer             | start:foyer               | 3: unknown key "start:foyer" in role "nora"; put a space after the colon
            held_by: porter          | held_by: potter           | 10: unknown role or npc "potter"; did you mean "porter"?
            every: 20s               | every: 20                 | 14: "20" is not a length of time
            every: 20s               | every: 0s                 | 14: "every" must be from 1s to 24h
            take: ledger             | take: leger               | 15: unknown item "leger"; did you mean "ledger"?
            give pass to you         | giev pass to you          | 17: unknown verb "giev"; did you mean "give"?
            give pass to you         | give pass to norah        | 17: unknown role or npc "norah"; did you mean "nora"?
            give pass to you         | give pas to you           | 17: unknown item "pas"; did you mean "pass"?
            give pass to you         | set alert                 | 17: unknown flag "alert"; add it under "flags"
            you are in office        | you are in ofice          | 20: unknown place "ofice"; did you mean "office"?
            you are in office        | you are in the attic      | 20: unknown place "attic"
            [destroy ledger]         | [eat ledger]              | 21: unknown verb "eat"; choose from: give, take
            {actor}                  | {acter}                   | 22: unknown blank "{acter}"; did you mean "{actor}"?
            here:                    | hear:                     | 22: unknown key "hear" in "tell"
            ledger leaves vault      | ledger levaes vault       | 25: unknown verb "levaes"; did you mean "leaves"?
            {all: "A siren           | {here: "A siren           | 25: "here" needs someone to be "you"
            after: siren             | after: sirens             | 26: unknown beat or action "sirens"; did you mean "siren"?
            ledger is destroyed      | ledger is destroid        | 28: unknown word "destroid"; did you mean "destroyed"?
            ledger is destroyed      | leger is destroyed        | 28: unknown item "leger"; did you mean "ledger"?
            sam has ledger           | pam has ledger            | 29: unknown role or npc "pam"; did you mean "sam"?
            when: auditors happened  | when: auditor happened    | 30: unknown beat or action "auditor"; did you mean "auditors"?
            baffled:                 | Caught:                   | 30: "Caught" already names the ending on line 29
            "Steel shelves."         | Steel shelves, all bare   | 8: unknown key "all bare" in place "vault"; put text that has a comma in quotes
            "The books stay shut."   | "The books stay shut.     | 30: cannot read
            "Steel shelves."         | "\\UFFFFFFFF"             | 8: cannot read "\\UFFFFFFFF"; inside double quotes, type each \\ twice
            "Steel shelves."         | !Danger ahead             | 8: "!Danger" would be left out; put text that starts with ! in quotes
            [office, vault]          | [office，vault]           | 6: "office，vault" is several names; where a list is allowed, write [office, vault]
            items:                   | roles:                    | 9: "roles" appears twice in the story
            ~take: ledger, ~         | ~~                        | 15: a goal needs "take"
            ledger is destroyed      | pass is destroyed         | 28: ending "ribbons" can never hold: "pass is destroyed" is never true
            sam has ledger           | siren has not happened    | 29: ending "caught" can never hold: "siren happened" and "not siren happened"
            auditors happened, sam   | nora has ledger, sam      | 29: ending "caught" can never hold: "nora has ledger" and "sam has ledger"
            ledger is destroyed      | siren happened            | 29: ending "caught" can never hold: ending "ribbons" always comes first
            [office, vault]          | [office]                  | 8: place "vault" is unreachable: add it to the exits
            you have pass            | you have ledger           | 8: place "vault" is unreachable: "you have ledger" is never true
            after: siren             | after: auditors           | 26: beat "auditors" can never happen
            """)
    void aMistakeIsNamedWithItsLineAndASuggestion(String right, String wrong, String message) {
        assertThat(LEDGER).contains(right);
        String report = refusal(LEDGER.replace(right, wrong));

        assertThat(report).startsWith("s.yaml:" + message);
        if (!message.matches(".*(never|unreachable).*")) {
            assertThat(report).hasLineCount(1);
        }
    }

    @Test
    void allMistakesAreReportedTogetherInOrder() {
        assertThat(refusal(LEDGER.replace("start: foyer", "start: x").replace("destroy ledger", "destroy y"))
                        .lines())
                .map(line -> line.substring(0, line.indexOf(": ")))
                .containsExactly("s.yaml:3", "s.yaml:21");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            You Have The PASS.                  | you have pass
            you carry a pass                    | you have pass
            the pass is held by you             | you have pass
            you don’t have the pass             | not you have pass
            you \u200F have pa\u00ADss\uFE0F\u200E | you have pass
            the ledger has not been destroyed   | not ledger is destroyed
            you have been to the office         | you visited office
            you have no pass                    | you lack pass
            Sam isn't at the office             | not sam is in office
            the siren hasn't happened           | siren did not happen
            sam has pass or nora has pass       | {any: [sam has pass, nora has pass]}
            sam has pass and nora is in foyer   | [sam has pass, nora is in foyer]
            """)
    void waysOfSayingOneThingMeanTheSame(String one, String other) {
        assertThat(needs(one)).isEqualTo(needs(other));
    }

    @Test
    void aTopicMayBeJustItsAnswer() {
        Story story = Stories.read(LEDGER.replace("    topics:\n", "    topics:\n      rain: It never stops.\n"));

        assertThat(story.person("porter")
                        .agent()
                        .orElseThrow()
                        .topics()
                        .get("rain")
                        .then()
                        .say())
                .isEqualTo("It never stops.");
    }

    @Test
    void namesMayHoldSpacesKeywordsAndAnyScript() {
        Story story = Stories.read("""
                title: 1.10
                roles: {Ольга: {start: 書斎, secret: no}, الطبيب: }
                places:
                  書斎: {exits: Room to Let, text: null}
                  room_to_let: {needs: you have the key to the cellar or ОЛЬГА has salt and pepper}
                items:
                  Key to the Cellar: {in: 書斎, text: 007}
                  salt and pepper:
                  do not disturb sign: {held by: الطبيب}
                  caf\u00e9 🕯: {in: 書斎}
                counters: {doubt: -1}
                actions:
                  season: {when: you have do not disturb sign, do: [give salt and pepper to ольга, move key to the cellar to room to let, add 2 to doubt]}
                endings:
                  no: {when: [doubt >= 1, someone has cafe\u0301 🕯], text: "Doubt: {doubt} {{7*7}}"}
                """);

        assertThat(List.of(
                        story.title(),
                        story.roles().get(0).secret(),
                        story.place("書斎").text(),
                        story.item("key to the cellar").text(),
                        story.endings().get(0).name()))
                .containsExactly("1.10", "no", "null", "007", "no");
        assertThat(story.actions().get("action season").then().deeds())
                .containsExactly(
                        new Deed.Give("salt and pepper", "ольга"),
                        new Deed.Put("key to the cellar", "room to let"),
                        new Deed.Add("doubt", 2));
    }

    @Test
    void aFileIsTheSameStoryHoweverItWasSaved() {
        assertThat(List.of(
                        Stories.read("\uFEFF" + LEDGER.replace("\n", "\r\n")),
                        Stories.read(LEDGER.replace("\n", "\r")),
                        Stories.read(("\uFEFF" + LEDGER).getBytes(UTF_16LE)),
                        Stories.read("---\n# " + "🕯".repeat(3_000) + "\n" + LEDGER + "---\n"),
                        Stories.read(LEDGER.replace("title: ", "title:\t").replace("\n", " \t\n")),
                        Stories.read(LEDGER.replace("  office: {", "  office: &plain {")
                                .replace(
                                        "exits: [foyer], needs: you have pass",
                                        "exits: [foyer], needs: you have pass, <<: *plain"))))
                .map(Story::digest)
                .containsOnly(Stories.read(LEDGER).digest());
    }

    @Test
    void whatCannotBeReadIsRefusedWithItsCause() {
        assertThat(refusal(LEDGER.replace("title: ", "title:\u00A0"))).contains("type a plain space");
        assertThat(refusal(LEDGER.replace("sam: ", "sam："))).contains("type a plain colon");
        assertThat(refusal(LEDGER.replace("Steel", "C:\\Users"))).endsWith("type each \\ twice");
        assertThat(refusal(LEDGER + "intro: \"\\x")).startsWith("s.yaml:31: cannot read \"\\x\"");
        assertThat(refusal("")).startsWith("s.yaml:1: the file is empty");
        assertThat(refusal(LEDGER.replace("  nora", "\tnora")))
                .startsWith("s.yaml:3:")
                .contains("not tabs");
        assertThat(refusal(LEDGER.replace("Steel", "St\0eel")))
                .startsWith("s.yaml:8:")
                .contains("U+0000");
        assertThatThrownBy(() -> Stories.read(LEDGER.replace("Steel", "Stéel").getBytes(ISO_8859_1)))
                .hasMessage("s.yaml:8: this is not UTF-8 text; save the file as UTF-8");
    }

    @Test
    void sizeNestingAndAliasesHaveLimits() {
        String laughs = IntStream.range(0, 12)
                .mapToObj(i -> "k%d: &k%d [%s]\n".formatted(i + 1, i + 1, ("*k" + i + " ,").repeat(9)))
                .collect(Collectors.joining("", "k0: &k0 ha\n", ""));

        assertThat(refusal(LEDGER + "#".repeat(512 * 1_024))).contains("limit of 512 KiB");
        assertThat(refusal("title: " + "[".repeat(100_000))).contains("limit of 20 levels");
        String crowd = "[&a [" + "someone is with someone, ".repeat(100) + "], " + "*a, ".repeat(100) + "]";
        assertThat(refusal(LEDGER.replace("you have pass", crowd))).contains("limit of 50000 conditions");
        String echo = "[&a " + "not is and not or ".repeat(8) + ", " + "*a, ".repeat(9_000) + "]";
        assertThat(refusal(LEDGER.replace("you have pass", echo))).endsWith("stopped after 100 mistakes");
        assertThat(refusal(laughs)).contains("limit of 2000000 characters");
        assertThat(refusal("title: &loop [*loop]")).contains("\"*loop\" repeats nothing");
    }

    private static List<Condition> needs(String condition) {
        String yaml = LEDGER.replace("needs: you have pass", "needs: " + condition);
        return Stories.read(yaml).place("vault").lock().needs().conjuncts().toList();
    }

    private static String refusal(String yaml) {
        return assertThrows(StoryException.class, () -> Stories.read(yaml)).getMessage();
    }
}
