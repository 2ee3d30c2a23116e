package dev.mirrorwarp.story;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.ibm.icu.util.ULocale;
import dev.mirrorwarp.story.script.Catalogue;
import dev.mirrorwarp.story.script.Noun;
import dev.mirrorwarp.story.script.Phrasebook;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.StoryException;
import dev.mirrorwarp.story.script.Warning;
import dev.mirrorwarp.story.stage.Commands;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class LanguageTest {
    private static final String TINY = """
            title: T
            roles: ann
            places: porch
            actions: {stop: {}}
            endings: {e: {when: stop happened, text: E.}}
            """;
    private static final String ATELIER = """
            language: fr
            title: L’atelier
            roles:
              léa: {start: l'atelier, gender: feminine}
              les jumeaux: {start: l'atelier, plural: yes}
            places:
              l'atelier: {exits: le jardin}
              le jardin: {exits: l'atelier}
            items:
              la tarte: {in: l'atelier}
              iPhone: {in: l'atelier}
            npcs:
              le facteur: {start: l'atelier}
            messages:
              you.drop: "Vous voilà {actor_gender, select, feminine {débarrassée} other {débarrassé}} d'{item}."
            endings:
              goûter: {when: la tarte is in le jardin, text: Miam.}
            """;

    @Test
    void aFrenchStoryIsToldInFrenchWithItsNamesAsWritten() {
        Troupe troupe = new Troupe(ATELIER);
        Actor lea = troupe.cast("léa", 0);
        Actor twins = troupe.cast("les jumeaux", 1);

        lea.play("Prendre: iPhone", "Poser: iPhone", "Prendre: La tarte", "Donner au facteur: La tarte");
        assertThat(lea.await(new Commands.Say(" ")).detail()).isEqualTo("Écrivez ce que vous voulez dire.");
        twins.play("Réclamer la tarte: Le facteur", "Le jardin");
        troupe.settle();

        assertThat(lea.lines())
                .containsSubsequence(
                        "Les jumeaux arrivent.",
                        "Vous voilà débarrassée d'iPhone.",
                        "Vous prenez la tarte.",
                        "Le facteur donne la tarte aux jumeaux.");
        assertThat(lea.book())
                .contains("*Avec Léa et les jumeaux.*", "Les jumeaux arrivent de l’atelier.", "Fin\u00A0: Goûter");
    }

    /** As a story's own messages, they are checked for unknown keys and blanks. Japanese has none to fall back on. */
    @ParameterizedTest
    @FieldSource("dev.mirrorwarp.story.script.Catalogue#LANGUAGES")
    void eachCatalogueIsCompleteAndSound(String language) {
        String catalogue = Catalogue.text(language);
        Story story = Stories.read("language: ja\n" + TINY + catalogue);
        assertThat(story.warnings()).isEmpty();

        Phrasebook messages =
                Stories.read("language: " + language + "\n" + TINY).messages();
        for (String key : keysOf(Catalogue.text("en"))) {
            for (String gender : List.of("feminine", "masculine", "other")) {
                Noun noun = new Noun("١", gender, gender.equals("other"), Map.of());
                String text = messages.text(
                        key, "actor", noun, "person", noun, "item", noun, "place", noun, "topic", "١", "action", "١",
                        "names", "١", "ending", "١", "taken", 2, "roles", 3);
                assertThat(text).as(key).isNotBlank().doesNotContain("{", "}", "#", "  ");
                assertThat(language.equals("ar") && text.matches(".*[A-Za-z].*"))
                        .as(key)
                        .isFalse();
            }
        }
    }

    @Test
    void thePagesLastResortIsTheEnglishCatalogue() {
        Map<String, String> english = Stories.read(TINY).messages().pageWords();

        assertThat(Pattern.compile("(?m)^    \"(\\w+)\": \"(.*)\"")
                        .matcher(Stories.resource("public/words.json"))
                        .results())
                .isNotEmpty()
                .allSatisfy(entry -> assertThat(english).containsEntry(entry.group(1), entry.group(2)));
    }

    @Test
    void numbersAndNamesAreInflected() {
        Phrasebook arabic = Stories.read("language: ar\n" + TINY).messages();
        Story german = Stories.read("""
                language: de_AT
                items:
                  der Schlüssel: {in: porch}
                  der alte Hut: {in: porch, forms: {accusative: den alten Hut}}
                """ + TINY);

        assertThat(arabic.isRightToLeft()).isTrue();
        assertThat(arabic.text("role.count", "taken", 2, "roles", 3)).startsWith("دوران مشغولان");
        assertThat(german.messages().language()).isEqualTo("de-AT");
        assertThat(german.items().values())
                .map(item -> german.messages().text("you.take", "item", item.noun()))
                .containsExactly("Du nimmst den Schlüssel.", "Du nimmst den alten Hut.");
        assertThat(Stories.read("items: [la tarte, pie]\n" + TINY).items().values())
                .map(Story.Item::name)
                .containsExactly("la tarte", "the pie");
    }

    /** Rules put these words in rows, so mirrors on machines with different settings would diverge. */
    @ParameterizedTest
    @CsvSource({"en", "ar", "tlh", "ace-ID", "fr-JP"})
    void theMachinesLocaleChangesNoWord(String language) {
        String story = "language: " + language
                + "\nmessages: {role.count: \"ici {taken} {roles, plural, one {un} other {#}}\"}\n" + TINY;
        String before = count(story);
        Locale usual = Locale.getDefault();
        try {
            for (String tag : List.of("tr", "fa-IR", "de")) {
                ULocale.setDefault(ULocale.forLanguageTag(tag));
                assertThat(count(story)).isEqualTo(before);
            }
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void aLanguageWithoutACatalogueSetsTheDirectionAndIsWarnedOf() {
        Story story = Stories.read("language: he\nmessages: {page: {invite: הזמנה}}\n" + TINY);

        assertThat(story.messages().isRightToLeft()).isTrue();
        assertThat(story.messages().pageWords())
                .containsEntry("invite", "הזמנה")
                .containsEntry("say", "Say");
        assertThat(story.warnings())
                .map(Warning::message)
                .singleElement()
                .asString()
                .contains("stay in English");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            language: French                                   | unknown language "French"; write its code, "fr"
            language: العربية                                  | write its code, "ar"
            language: xx                                       | write a code such as
            messages: {choice.tkae: Grab}                      | did you mean "choice.take"?
            messages: {invite: Ask}                            | did you mean "page.invite"?
            messages: {you.take: "Got {itme}"}                 | unknown blank "{itme}"; did you mean "{item}"?
            messages: {page.say: "{actor}"}                    | this message has none
            messages: {you.take: "{item_gender, select, other {{thing}}}"} | unknown blank "{thing}"
            messages: {you.take: "Got {item"}                  | close each {
            messages: {you.take: "{item, select, a {b}}"}      | "other" case
            messages: {you.take: "{item, plural, other {b}}"}  | write {item}, or use select on it
            messages: {role.count: "{taken, date}"}            | write {taken}, or use plural on it
            messages: {page.say: ""}                           | it is empty
            messages: Grab                                     | needs keys
            items: {pie: {gender: female}}                     | "gender" cannot be "female"
            """)
    void aMistakeIsNamed(String line, String message) {
        assertThat(assertThrows(StoryException.class, () -> Stories.read(line + "\n" + TINY))
                        .getMessage())
                .startsWith("s.yaml:1: ")
                .contains(message)
                .hasLineCount(1);
    }

    private static String count(String story) {
        Phrasebook messages = Stories.read(story).messages();
        return messages.text("role.count", "taken", 1_234_567, "roles", 21) + messages.list(List.of("a", "b", "c"));
    }

    private static List<String> keysOf(String catalogue) {
        return Pattern.compile("(?m)^  ([a-z_.]+):")
                .matcher(catalogue)
                .results()
                .map(key -> key.group(1))
                .toList();
    }
}
