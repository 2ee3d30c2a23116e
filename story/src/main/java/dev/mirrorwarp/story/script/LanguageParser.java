package dev.mirrorwarp.story.script;

import com.ibm.icu.util.IllformedLocaleException;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads what makes a story speak its language: {@code language}, {@code messages}, and the grammar of each name. */
final class LanguageParser {
    private static final double FOREIGN_SHARE = 0.02;
    private static final List<String> NOUNS = List.of("actor", "person", "item", "place");
    private static final List<String> NUMBERS = List.of("taken", "roles");
    private static final List<String> FORM_ARGUMENTS = List.of("name", "article", "rest", "gender", "number");

    /** An English noun without an article. A foreign article shows that it is not English. */
    private static final Pattern BARE_NOUN =
            Pattern.compile("(?!(the|an?|l[aeo]s?|il|el|gli|un[aeo]?|der|die|das|eine?) |l')[a-z][ -~]*");

    private final Mistakes mistakes;
    private final String language;
    private final Map<String, MessageTemplate> templates = new LinkedHashMap<>();

    /** The inflections that some message asks for. */
    private final Set<String> forms = new TreeSet<>();

    private final Phrasebook messages;

    LanguageParser(YamlFields top, Mistakes mistakes) {
        this.mistakes = mistakes;
        language = top.word("language").map(this::tag).orElse("");
        ULocale locale = Phrasebook.withData(language);
        Catalogue.patterns(baseLanguage())
                .forEach((key, pattern) -> templates.put(key, new MessageTemplate(pattern, locale)));
        Set<String> overridden = new TreeSet<>();
        top.list("messages").forEach(node -> override(node, "", locale, overridden));
        List<String> missing = Catalogue.ENGLISH.keySet().stream()
                .filter(key -> !templates.containsKey(key))
                .toList();
        missing.forEach(key ->
                templates.put(key, new MessageTemplate(Catalogue.ENGLISH.getOrDefault(key, ""), ULocale.ENGLISH)));
        if (!missing.isEmpty()) {
            mistakes.warn(
                    top.lineOf("language"),
                    missing.size() + " of the engine's messages stay in English, such as " + Words.quote(missing.get(0))
                            + "; \"mirrorwarp story messages\" prints them for you to translate");
        }
        templates.values().stream()
                .flatMap(template -> template.blanks.stream())
                .map(MessageTemplate.Blank::aspect)
                .forEach(forms::add);
        forms.removeAll(List.of("", "gender", "number"));
        messages = new Phrasebook(language, templates);
    }

    Phrasebook messages() {
        return messages;
    }

    /** Warns if a story that names no language has many letters that English lacks. */
    void warnIfForeign(Source source) {
        int[] letters = String.join("", source.tokens())
                .codePoints()
                .filter(Character::isLetter)
                .toArray();
        if (language.isEmpty()
                && IntStream.of(letters).filter(letter -> letter > 'z').count() > FOREIGN_SHARE * letters.length) {
            mistakes.warn(
                    1,
                    "the story does not seem to be in English, but the engine's words will be; add a line such as \"language: fr\"");
        }
    }

    /** Reads the grammar of a person, place or item that is {@code shown} under some name. */
    Noun noun(YamlFields fields, String shown, boolean isRole) {
        boolean isEnglish = baseLanguage().equals("en");
        String name = shown;
        if (isRole && !fields.has("name") && (isEnglish || !shown.matches(".*[ '’].*"))) {
            name = messages.capitalize(shown);
        } else if (isEnglish && !fields.has("name") && BARE_NOUN.matcher(shown).matches()) {
            name = "the " + shown;
        }
        return new Noun(
                name,
                fields.choice("gender", "feminine", "masculine", "neuter").orElse("other"),
                fields.isYes("plural"),
                fields.find("forms").map(this::forms).orElse(Map.of()));
    }

    private Map<String, String> forms(YamlNode node) {
        Map<String, String> own = new TreeMap<>();
        if (forms.isEmpty()) {
            mistakes.warn(node.line(), "\"forms\" has no effect: no message in this language inflects a name");
            return own;
        }
        YamlFields fields = new YamlFields(node, node.line(), "\"forms\"", String.join(" ", forms), mistakes);
        forms.forEach(form -> fields.word(form).ifPresent(word -> own.put(form, word.value())));
        return own;
    }

    private String baseLanguage() {
        return language.isEmpty() ? "en" : ULocale.forLanguageTag(language).getLanguage();
    }

    private String tag(YamlNode.Text word) {
        try {
            ULocale locale = new ULocale.Builder()
                    .setLanguageTag(word.value().replace('_', '-'))
                    .clearExtensions()
                    .build();
            if (List.of(ULocale.getISOLanguages()).contains(locale.getLanguage())) {
                return locale.toLanguageTag();
            }
        } catch (IllformedLocaleException e) {
            // It may be a language's name.
        }
        String typed = Words.fold(word.value());
        Optional<ULocale> meant = Stream.of(ULocale.getAvailableLocales())
                .filter(each -> each.getName().equals(each.getLanguage()))
                .filter(each -> Stream.of(ULocale.ENGLISH, each)
                        .anyMatch(in -> Words.fold(each.getDisplayLanguage(in)).equals(typed)))
                .findFirst();
        mistakes.add(
                word.line(),
                "unknown language " + Words.quote(word.value()) + "; "
                        + meant.map(each -> "write its code, \"" + each.getLanguage() + "\"")
                                .orElse("write a code such as fr, ar or pt-BR"));
        return "";
    }

    /** Takes {@code page.invite: …} and {@code page: {invite: …}} alike. */
    private void override(YamlNode node, String prefix, ULocale locale, Set<String> seen) {
        if (!(node instanceof YamlNode.Mapping mapping)) {
            mistakes.add(
                    node.line(),
                    "\"messages\" needs keys with a colon and a space after each, such as \"choice.take: Grab\"");
            return;
        }
        for (YamlNode.Entry entry : mapping.entries()) {
            String key = prefix + Words.fold(entry.key().value()).replace(' ', '_');
            int line = entry.key().line();
            if (entry.value() instanceof YamlNode.Mapping && !key.contains(".")) {
                override(entry.value(), key + ".", locale, seen);
            } else if (!Catalogue.ENGLISH.containsKey(key) && !key.startsWith(Phrasebook.FORM)) {
                mistakes.add(line, "unknown message " + Words.quote(key) + "; " + suggest(key, entry));
            } else if (!seen.add(key)) {
                mistakes.add(line, Words.quote(key) + " appears twice in \"messages\"; keep one");
            } else {
                YamlFields.warnIfCut(entry.value(), "name", mistakes);
                YamlFields.text(entry.value(), Words.quote(key), mistakes)
                        .flatMap(text -> template(key, text, locale))
                        .ifPresent(template -> templates.put(key, template));
            }
        }
    }

    private static String suggest(String key, YamlNode.Entry entry) {
        return Words.closest(key, Catalogue.ENGLISH.keySet())
                .or(() -> Catalogue.ENGLISH.keySet().stream()
                        .filter(each -> each.endsWith("." + key))
                        .findFirst())
                .map(near -> "did you mean " + Words.quote(near) + "?")
                .orElse((entry.value().isNothing() ? "put text that has a comma in quotes, or " : "")
                        + "see the list that \"mirrorwarp story messages\" prints");
    }

    /** Notes a mistake unless the message can be worded for any values that it will be given. */
    private Optional<MessageTemplate> template(String key, YamlNode.Text text, ULocale locale) {
        String fault;
        try {
            MessageTemplate template = new MessageTemplate(text.value(), locale);
            List<String> allowed = argumentsOf(key);
            fault = template.blanks.stream()
                    .flatMap(blank -> fault(blank, allowed).stream())
                    .findFirst()
                    .orElse(text.value().isEmpty() ? "it is empty" : "");
            if (fault.isEmpty()) {
                return Optional.of(template);
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            fault = "close each {, and give each plural and select an \"other\" case (" + e.getMessage() + ")";
        }
        mistakes.add(text.line(), "cannot use the message " + Words.quote(key) + ": " + fault);
        return Optional.empty();
    }

    private static Optional<String> fault(MessageTemplate.Blank blank, List<String> allowed) {
        String typed = "{" + blank.name() + "}";
        if (!allowed.contains(NOUNS.contains(blank.subject()) ? blank.subject() : blank.name())) {
            List<String> known = allowed.stream().map(each -> "{" + each + "}").toList();
            return Optional.of("unknown blank " + Words.quote(typed) + "; "
                    + (known.isEmpty() ? "this message has none" : Words.suggest(typed, known)));
        }
        boolean isNumber = NUMBERS.contains(blank.name());
        // Dates and currencies would depend on the machine.
        boolean fits = switch (blank.type()) {
            case NONE, SELECT -> true;
            case PLURAL, SELECTORDINAL -> isNumber;
            case SIMPLE, CHOICE -> false;
        };
        return fits
                ? Optional.empty()
                : Optional.of("write " + typed + ", or use " + (isNumber ? "plural" : "select") + " on it");
    }

    /** What the English message mentions. Narration and choices may also mention whoever acts. */
    private static List<String> argumentsOf(String key) {
        if (key.startsWith(Phrasebook.FORM)) {
            return FORM_ARGUMENTS;
        }
        List<String> arguments = new ArrayList<>(key.matches("(you|other|choice)\\..*") ? List.of("actor") : List.of());
        new MessageTemplate(Catalogue.ENGLISH.getOrDefault(key, ""), ULocale.ENGLISH)
                .blanks.forEach(blank -> arguments.add(blank.subject()));
        return arguments.stream().distinct().sorted().toList();
    }
}
