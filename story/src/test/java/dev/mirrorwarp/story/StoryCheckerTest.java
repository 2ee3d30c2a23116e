package dev.mirrorwarp.story;

import static dev.mirrorwarp.story.Stories.LEDGER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.story.check.CheckReport;
import dev.mirrorwarp.story.check.CheckReport.EndingRoute;
import dev.mirrorwarp.story.check.PlayStep;
import dev.mirrorwarp.story.check.StoryChecker;
import dev.mirrorwarp.story.check.Way;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.PageModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoryCheckerTest {
    private static final String MILL = """
            title: The Mill
            roles:
              ida: {start: lane}
            places:
              lane: {exits: [mill, pond]}
              pond: {exits: lane}
              mill: {exits: lane, needs: you have key}
            items:
              key: {held_by: miller}
              sack: {in: mill}
            npcs:
              miller:
                start: pond
                topics:
                  work: {say: Help yourself., do: give key to you}
            flags: [rung]
            counters: {tries: 0}
            actions:
              ring: {when: you are in lane, once: yes, do: [set rung, increase tries], tell: Dong.}
            beats:
              echo: {when: rung is set, wait: 10s, tell: A crow leaves.}
            endings:
              fed:
                when: [sack is in lane, tries is at least 1]
                text: Bread for all.
            """;

    @Test
    void aSmallStoryIsPlayedToItsLastState() {
        CheckReport report = check(MILL);

        assertThat(report.warnings()).isEmpty();
        assertThat(report.isComplete()).isTrue();
        assertThat(report.routes().get(0).isShortest()).isTrue();
        assertThat(report.routes().get(0).way().orElseThrow().legs()).hasSize(8);
        assertThat(report.sabotage()).isEmpty();
    }

    @Test
    void aWayThatNeedsOneClockToRunOutJustBeforeAnotherIsFound() {
        String race = """
                title: The Bell
                roles: {ann: {start: hall}}
                places: {hall: {}}
                actions:
                  push: {once: yes, tell: Creak.}
                beats:
                  slam: {after: push, wait: 30s, tell: Slam.}
                  echo: {after: slam, wait: 30s, tell: Echo.}
                  bell: {wait: 2m, tell: Bong.}
                endings:
                  win: {when: [bell happened, slam happened, {not: echo happened}], text: Just in time.}
                  lose: {when: bell happened, text: No.}
                """;

        assertThat(warnings(race)).isEmpty();
        replay(Stories.read(race), check(race).routes().get(0));
        assertThat(warnings(race.replace("beats:", "beats:\n  late: {wait: 3m, tell: Too late.}")))
                .singleElement()
                .asString()
                .endsWith("(with the timings that the search tried)");
    }

    @Test
    void whatWaitsForAPlayerToLeaveIsCountedAsUnchecked() {
        CheckReport report = check(MILL.replace(
                "beats:", "beats:\n  missed: {when: [rung is set, {not: ida is played}], tell: She has gone.}"));

        assertThat(report.warnings()).isEmpty();
        assertThat(report.unchecked()).isEqualTo(1);
    }

    @Test
    void addingNothingToACounterThatIsOnlyShownHasNoEffect() {
        String story = MILL.replace("{tries: 0}", "{tries: 0, shown: 0}")
                .replace("increase tries]", "increase tries, add 0 to shown]")
                .replace("tell: Dong.", "tell: 'Dong {shown}.'");

        assertThat(warnings(story)).singleElement().asString().contains("deed 3 of this list has no effect");
    }

    @Test
    void lockingTheKeyInOnPurposeIsNotedWithoutAWarning() {
        CheckReport report = check(MILL.replace("say: Help yourself.,", "say: Help yourself., once: yes,"));

        assertThat(report.warnings()).isEmpty();
        assertThat(report.sabotage().orElseThrow().legs())
                .map(Way.Leg::text)
                .endsWith("Ida puts down the key", "Ida goes to the lane");
    }

    /** Each slip leaves a story that can be played. A {@code ¶} starts a new line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            start: pond               | goals: {go_to: pond}                  | 12: npc "the miller" never comes on stage
            start: pond               | goals: {go_to: pond}                  | 7: no player ever gets into place "mill"
            at least 1                | at least 2                            | 23: ending "fed" is never reached
            give key to you           | [give key to you, destroy key]        | 7: no player ever gets into place "mill"
            sack: {in: mill}          | sack: {in: mill}¶  hat: {text: Felt.} | 11: item "hat" never appears
            ring: {                   | chat: {when: [you are in mill, miller is here], tell: Hm.}¶  ring: { | 19: action "Chat" is never offered
            work: {                   | fee: {when: tries is 2, say: No.}¶      work: { | 15: "the miller" can never be asked about "fee"
            start: pond               | start: pond¶    reactions: {when: tries is 2, say: Hm.} | 14: this reaction of "the miller" never happens
            start: pond               | start: pond¶    goals: [{go_to: pond}, {go_to: lane}] | 14: "the miller" never works on this goal
            echo: {                   | late: {when: [sack is in lane, rung is set], wait: 1s, tell: Oh.}¶  echo: { | 21: beat "late" never happens
            pond: {exits: lane}       | pond: {exits: [lane, {mill: {needs: tries is 2}}]} | 6: the exit from "pond" to "mill" never opens
            mill: {exits: lane,       | mill: {                               | 7: place "mill" traps a player: it has no "exits"
            pond: {exits: lane}       | pond: {exits: {lane: {needs: rung}}}  | 6: place "pond" traps a player: its exits stay barred
            pond: {exits: lane}       | pond: {exits: [lane, pit]}¶  pit: {exits: cave}¶  cave: {exits: pit} | 7: place "pit" traps a player: its exits do not lead back
            ring: {                   | sink: {when: you have key, do: destroy key, tell: Plop.}¶  ring: { | 19: this leaves the story with no way to end
            tell: A crow              | do: dismiss miller, tell: A crow      | 21: this leaves the story with no way to end
            sack is in lane, tries is at least 1 | rung is not set, tries is 0 | 23: ending "fed" holds at once
            when: rung is set         | when: rung is not set                 | 21: beat "echo" is set off at once
            wait: 10s                 | wait: 10ms                            | 21: a wait of 10 milliseconds is over at once
            when: rung is set         | after: ring                           | 16: flag "rung" has no effect
            , tries is at least 1     | ~~                                    | 17: counter "tries" has no effect
            start: pond               | start: pond¶    goals: {tell: {you: Psst.}} | 14: telling "you" has no effect in a goal
            ring: {                   | hum: {}¶  ring: {                     | 19: action "hum" has no effect
            [set rung,                | [clear rung, set rung,                | 19: deed 1 of this list has no effect
            pond: {exits: lane}       | pond: {exits: lane, locked: Shut.}    | 6: "locked" in place "pond" has no effect
            pond: {exits: lane}       | pond: {exits: lane, needs: tries < 5} | 6: "needs" has no effect
            [mill, pond]              | [mill, pond, {pond: {needs: rung}}]   | 5: the exit to "pond" has no effect
            {start: lane}             | {start: lane, if_absent: offstage, patrol: pond} | 3: "patrol" in role "ida" has no effect
            pond: {exits: lane}       | pond: {exits: lane, text: "Hi {actor}"} | 6: "{actor}" has no effect here
            Bread for all.            | Bread is #1 here.                     | 25: "#1 here." is cut from the text
            Bread for all.            | Bread for table # five                | 25: "# five" is cut from the text
            Bread for all.            | Bread for all. #blessed               | 25: "#blessed" is cut from the text
            Bread for all.            | Bread for¶      #1 and all.           | 25: "#1 and all." is cut from the text
            Bread for all.            | &co get bread.                        | 25: "&co" is cut from the text
            Bread for all.            | [Applause]                            | 25: the [ ] are cut from the text
            The Mill                  | Mill #9                               | 1: "#9" is cut from the text
            title: The Mill           | title: The Mill¶intro: #1 mill        | 2: "#1 mill" is cut from the text
            {in: mill}                | {in: mill, text: Torn, fixed}         | 10: "fixed" has no value
            tell: Dong.               | tell: [Ding, dong.]                   | 19: the text is cut in two before "dong."
            Bread for all.            | Хлеб для всех, и досыта, и даром, и каждый день. | 1: the story does not seem to be in English
            """)
    void aSlipIsNamedWithItsLine(String right, String wrong, String warning) {
        assertThat(MILL).contains(right);

        assertThat(warnings(MILL.replace(right, wrong.replace('¶', '\n')))).anyMatch(line -> line.startsWith(warning));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Bread for all.       | Bread for all.  # the happy one
            Bread for all.       | "Bread is #1"  # quoted
            Bread for all.       | Bread for all¶    #wait: 5m
            Bread for all.       | C# for all.
            The Mill             | The Mill  # working title
            start: pond          | start: pond #1
            tell: Dong.          | tell: [Ding., Dong.]
            echo: {              | hello: {when: you are ida, tell: Hello.}¶  echo: {
            """)
    void whatIsMeantIsNoSlip(String one, String other) {
        assertThat(MILL).contains(one);

        assertThat(warnings(MILL.replace(one, other.replace('¶', '\n')))).isEmpty();
    }

    @Test
    void aOneWayDoorIsNoTrapIfTheStoryGoesOnOrAnotherPlayerCanHelp() {
        assertThat(warnings("""
                title: Onward
                roles: {ida: {start: quay}, jon: {start: quay}}
                places:
                  quay: {exits: [ship, cell]}
                  cell: {exits: {quay: {needs: bribed}}, needs: you are ida}
                  ship: {exits: isle}
                  isle: {}
                flags: [bribed]
                actions:
                  bribe: {when: you are in quay, do: set bribed, tell: Clink.}
                  dig: {when: you are in isle, tell: Thud.}
                beats:
                  glint: {after: dig, wait: 5s, tell: Gold.}
                endings:
                  rich: {when: glint happened, text: Rich.}
                """)).isEmpty();
    }

    @Test
    void aTrapIsFoundThoughTimeEndsTheStory() {
        assertThat(warnings(LEDGER.replace("\"Steel shelves.\", exits: [foyer],", "\"Steel shelves.\", exits: pit,")
                        .replace("items:", "  pit: {}\nitems:")
                        .replace("when: ledger leaves vault", "wait: 1m")))
                .anyMatch(line -> line.startsWith("9: place \"pit\" traps a player"));
    }

    @Test
    void aRaceBetweenTwoClocksIsTriedFromBothSides() {
        assertThat(warnings("""
                title: Fuse
                roles: ida
                places: quarry
                actions:
                  light: {once: yes, when: whistle has not happened, tell: Hiss.}
                beats:
                  whistle: {wait: 1m, tell: Toot.}
                  bang: {after: light, wait: 10s, tell: Bang.}
                  dusk: {wait: 5m, tell: Dark.}
                endings:
                  safe: {when: [bang happened, whistle happened], text: All clear.}
                  early: {when: bang happened, text: Too soon.}
                  idle: {when: dusk happened, text: Nothing.}
                """)).isEmpty();
    }

    @Test
    void theBoundStopsAnEndlessSearchAndTheWarningSaysSo() {
        Story story =
                Stories.read(MILL.replace("once: yes, do: [set rung, increase tries]", "do: [set rung, add 2 to tries]")
                        .replace("ring: {", "hush: {do: subtract 2 from tries, tell: Shh.}\n  ring: {")
                        .replace("is at least 1", "is 1"));

        CheckReport report = StoryChecker.check(story, 1);

        assertThat(report.isComplete()).isFalse();
        assertThat(report.warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.message()).contains("\"fed\"", "before its bound"));
        assertThat(StoryChecker.check(story, 1)).isEqualTo(report);
    }

    @Test
    void whatTheSearchHadNoTimeForIsCountedAndNotWarnedOf() {
        String wishes = IntStream.range(0, 200)
                .mapToObj(i -> "  wish %d: {when: tries is %d, tell: Oh.}\n".formatted(i, 2 * i + 1))
                .collect(Collectors.joining(
                        "", "actions:\n  more: {do: add 2 to tries}\n  less: {do: subtract 2 from tries}\n", ""));

        CheckReport report = StoryChecker.check(
                Stories.read(
                        "title: T\nroles: ida\nplaces: well\ncounters: tries\nendings: {e: {when: tries is 4, text: E.}}\n"
                                + wishes),
                1);

        assertThat(report.unchecked()).isPositive();
        assertThat(report.warnings()).hasSize(200 - report.unchecked());
    }

    @Test
    void aLongChainOfLocksIsFollowedToItsEnd() {
        int rooms = 30;
        String places = IntStream.range(1, rooms)
                .mapToObj(i -> "  r%d: {exits: [r%d, r%d], needs: you have k%d}\n".formatted(i, i - 1, i + 1, i - 1))
                .collect(Collectors.joining("", "places:\n  r0: {exits: r1}\n", "  r" + rooms + ": {}\n"));
        String items = IntStream.range(0, rooms - 1)
                .mapToObj(i -> "  k%d: {in: r%d}\n".formatted(i, i))
                .collect(Collectors.joining("", "items:\n", ""));

        CheckReport report = StoryChecker.check(
                Stories.read("title: Chain\nroles: ida\nendings: {out: {when: ida is in r30, text: Out.}}\n" + places
                        + items),
                5);

        assertThat(report.warnings()).isEmpty();
        assertThat(report.routes().get(0).isShortest()).isFalse();
        assertThat(report.routes().get(0).way().orElseThrow().legs()).hasSize(1 + rooms + rooms - 1);
    }

    @Test
    void eachWayThroughTheLedgerWorksOnMirrors() {
        Story story = Stories.read(LEDGER);

        CheckReport report = StoryChecker.check(story, 3);

        assertThat(report.routes()).allSatisfy(route -> replay(story, route));
    }

    @Test
    void theBundledStoryHasNoWarningAndAWayToEachEnding() {
        Story story = Cyberdrama.bundled();

        CheckReport report = StoryChecker.check(story, StoryChecker.DEFAULT_BOUND);

        assertThat(report.warnings()).isEmpty();
        assertThat(report.routes()).allMatch(route -> route.way().isPresent());
        // The others wait for the flood, which takes the simulator long.
        assertThat(report.routes())
                .filteredOn(route -> route.way().orElseThrow().legs().stream()
                        .allMatch(leg -> leg.waited().toMinutes() < 2))
                .hasSizeGreaterThan(3)
                .allSatisfy(route -> replay(story, route));
    }

    private static void replay(Story story, EndingRoute route) {
        Troupe troupe = new Troupe(story, 1);
        Map<String, Actor> actors = new HashMap<>();
        for (Way.Leg leg : route.way().orElseThrow().legs()) {
            if (leg.step() instanceof PlayStep.StepIn entrance) {
                actors.put(entrance.role(), troupe.cast(entrance.role(), actors.size() % Troupe.MIRRORS.size()));
            } else if (leg.step() instanceof PlayStep.Click click) {
                actors.get(click.role()).play(click.act());
            }
            troupe.run(leg.waited().toMillis());
        }
        Actor anyone = actors.values().iterator().next();
        troupe.runUntil(() -> anyone.find(PageModel.ENDING).isPresent());
        assertThat(anyone.find(PageModel.ENDING).orElseThrow().name())
                .isEqualToIgnoringCase(route.ending().name());
    }

    private static CheckReport check(String yaml) {
        return StoryChecker.check(Stories.read(yaml), 2);
    }

    private static List<String> warnings(String yaml) {
        return check(yaml).warnings().stream()
                .map(warning -> warning.line() + ": " + warning.message())
                .toList();
    }
}
