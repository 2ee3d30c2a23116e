package dev.mirrorwarp.story.script;

import static java.util.Objects.requireNonNull;

import com.ibm.icu.text.Bidi;
import com.ibm.icu.text.CaseMap;
import com.ibm.icu.text.ListFormatter;
import com.ibm.icu.util.ULocale;
import com.ibm.icu.util.VersionInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The engine's own words in one story's language. Any thread may use it.
 *
 * <p>Rules put these words in rows, so they must come out the same on every mirror. All locale data is therefore ICU's, which
 * comes with the engine, and never the JDK's. Nor may ICU fall back to the machine's locale: see {@link #withData}.
 */
public final class Phrasebook {
    /** Another release of ICU may have other rules. */
    public static final String DATA_VERSION =
            "ICU " + VersionInfo.ICU_VERSION.getMajor() + "." + VersionInfo.ICU_VERSION.getMinor();

    /** The prefix of the messages that inflect a name. */
    static final String FORM = "form.";

    /** The prefix of the messages that the page shows as they are. */
    static final String PAGE = "page.";

    /** A name such as "iPhone" or "eBay" has its capitals where its author wants them. */
    private static final Pattern NEEDS_CAPITAL =
            Pattern.compile("\\p{Ll}[^\\s\\p{Lu}'’-]*(?!\\p{L}).*", Pattern.DOTALL);

    private final String language;
    private final ULocale locale;
    private final boolean rightToLeft;
    private final ListFormatter lists;
    private final Map<String, MessageTemplate> templates;

    /** {@code language} is a BCP 47 tag, or empty if the story names none. */
    Phrasebook(String language, Map<String, MessageTemplate> templates) {
        this.language = language;
        this.templates = templates;
        locale = withData(language);
        rightToLeft = ULocale.forLanguageTag(language).isRightToLeft();
        lists = ListFormatter.getInstance(locale);
    }

    /** ICU would take the machine's default for a language that it has no data for, and mirrors may differ in that. */
    static ULocale withData(String language) {
        ULocale locale = ULocale.forLanguageTag(language.isEmpty() ? "en" : language);
        return Stream.iterate(locale, Objects::nonNull, ULocale::getFallback)
                .filter(List.of(ULocale.getAvailableLocales())::contains)
                .findFirst()
                .orElse(ULocale.ROOT);
    }

    /** The story's BCP 47 tag, or empty if it names none. */
    public String language() {
        return language;
    }

    public boolean isRightToLeft() {
        return rightToLeft;
    }

    /**
     * Words a message, and gives it a capital.
     *
     * @param arguments pairs of a name and its value: a {@link Noun}, a number or text
     */
    public String text(String key, Object... arguments) {
        return capitalize(format(key, arguments));
    }

    /** As {@link #text}, for words that start no sentence. */
    public String format(String key, Object... arguments) {
        MessageTemplate template = requireNonNull(templates.get(key), key);
        Map<String, Object> given = new HashMap<>();
        for (int i = 0; i < arguments.length; i += 2) {
            given.put((String) arguments[i], arguments[i + 1]);
        }
        Map<String, Object> values = new HashMap<>();
        for (MessageTemplate.Blank blank : template.blanks) {
            Object value = requireNonNull(given.get(blank.subject()), blank.name());
            values.put(blank.name(), value instanceof Noun noun ? aspect(noun, blank.aspect()) : value);
        }
        return template.format(values);
    }

    /** Joins names as the language does: "A, B and C". */
    public String list(List<String> names) {
        return lists.format(names);
    }

    /** For the start of a sentence, a heading or a button. */
    public String capitalize(String text) {
        if (!NEEDS_CAPITAL.matcher(text).matches()) {
            return text;
        }
        // Two letters, for the Dutch IJ.
        int head = text.offsetByCodePoints(0, Math.min(2, text.codePointCount(0, text.length())));
        return CaseMap.toTitle().wholeString().noLowercase().apply(locale.toLocale(), null, text.substring(0, head))
                + text.substring(head);
    }

    /** The words that the page shows as they are, by their keys without the prefix. */
    public Map<String, String> pageWords() {
        Map<String, String> words = new TreeMap<>();
        templates.keySet().stream()
                .filter(key -> key.startsWith(PAGE))
                .forEach(key -> words.put(key.substring(PAGE.length()), format(key)));
        return words;
    }

    /** Keeps two Latin names in an Arabic sentence from running together, and so changing places. */
    private String isolate(String name) {
        return rightToLeft && Bidi.getBaseDirection(name) == Bidi.LTR ? "\u2068" + name + "\u2069" : name;
    }

    /** What {@code {item_ASPECT}} stands for. A form that neither the author nor the language defines is the name itself. */
    private String aspect(Noun noun, String aspect) {
        if (aspect.equals("gender")) {
            return noun.gender();
        } else if (aspect.equals("number")) {
            return noun.plural() ? "plural" : "singular";
        } else if (noun.forms().containsKey(aspect) || !templates.containsKey(FORM + aspect)) {
            return isolate(noun.forms().getOrDefault(aspect, noun.name()));
        }
        // The first word may be an article that merges with a preposition, as in "le jardin" and "l'atelier".
        String[] words = noun.name().split(" |(?<=^l)['’]", 2);
        return format(
                FORM + aspect,
                "name",
                noun.name(),
                "article",
                words.length == 2 ? words[0] : "",
                "rest",
                words[words.length - 1],
                "gender",
                noun.gender(),
                "number",
                aspect(noun, "number"));
    }
}
