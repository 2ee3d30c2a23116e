package dev.mirrorwarp.story.script;

import dev.mirrorwarp.story.script.NameTable.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Matches sentences against forms such as {@code give|hand ITEM to PERSON}. A slot takes any run of words that is a name, so
 * a name may hold words of the forms themselves: "give key to the cellar to you".
 */
final class Grammar<T> {
    /** What may fill a slot, besides the names of its kinds. */
    @SuppressWarnings("ImmutableEnumChecker") // The lists come from List.of.
    enum Slot {
        ITEM(List.of(Kind.ITEM)),
        PLACE(List.of(Kind.PLACE)),
        NPC(List.of(Kind.NPC)),
        PERSON(List.of(Kind.ROLE, Kind.NPC), Story.YOU),
        NAMED(List.of(Kind.ROLE, Kind.NPC)),
        WHO(List.of(Kind.ROLE, Kind.NPC), Story.YOU, "someone", "nobody", "everyone", "player"),
        THING(List.of(Kind.ITEM, Kind.ROLE, Kind.NPC), Story.YOU, "someone", "nobody", "everyone", "player"),
        EVENT(List.of(Kind.BEAT, Kind.ACTION)),
        FLAG(List.of(Kind.FLAG)),
        COUNTER(List.of(Kind.COUNTER)),
        NUMBER(List.of());

        private final List<Kind> kinds;
        private final List<String> pronouns;

        Slot(List<Kind> kinds, String... pronouns) {
            this.kinds = kinds;
            this.pronouns = List.of(pronouns);
        }
    }

    /** Why a sentence fits no form. A higher score is a likelier reading. */
    record Miss(int score, Supplier<String> message) {}

    /** A slot, or else a choice of words. */
    private record Part(@Nullable Slot slot, List<String> words) {}

    private record Form<T>(List<Part> parts, Function<List<String>, T> meaning) {}

    private static final Map<String, String> SYNONYMS = Map.of(
            "anyone",
            "someone",
            "somebody",
            "someone",
            "anybody",
            "someone",
            "no one",
            "nobody",
            "everybody",
            "everyone");

    private final NameTable names;
    private final List<Form<T>> forms = new ArrayList<>();

    Grammar(NameTable names) {
        this.names = names;
    }

    /** Adds a form. Its meaning gets the ids in its slots. */
    void form(String form, Function<List<String>, T> meaning) {
        List<Part> parts = Stream.of(form.split(" "))
                .map(part -> part.matches("[A-Z]+")
                        ? new Part(Slot.valueOf(part), List.of())
                        : new Part(null, List.of(part.split("\\|"))))
                .toList();
        forms.add(new Form<>(parts, meaning));
    }

    /** The words that can start a sentence. */
    List<String> openings() {
        return forms.stream()
                .flatMap(form -> form.parts.get(0).words.stream())
                .distinct()
                .toList();
    }

    /** As {@link #openings}, without synonyms. */
    List<String> mainOpenings() {
        return forms.stream()
                .flatMap(form -> form.parts.get(0).words.stream().limit(1))
                .distinct()
                .toList();
    }

    /** The forms that can start with a word. */
    Grammar<T> openingWith(String word) {
        Grammar<T> some = new Grammar<>(names);
        forms.stream().filter(form -> form.parts.get(0).words.contains(word)).forEachOrdered(some.forms::add);
        return some;
    }

    String example() {
        return forms.get(0).parts.stream()
                .map(part -> part.slot == null ? part.words.get(0) : part.slot.name())
                .collect(Collectors.joining(" ", "\"", "\""));
    }

    Optional<T> parse(Sentence sentence) {
        for (Form<T> form : forms) {
            for (List<Sentence> spans : splits(form.parts, sentence, false)) {
                List<String> ids = new ArrayList<>();
                boolean known = true;
                for (int i = 0; known && i < spans.size(); i++) {
                    Slot slot = form.parts.get(i).slot;
                    if (slot != null) {
                        known = resolve(slot, spans.get(i)).map(ids::add).isPresent();
                    }
                }
                if (known) {
                    return Optional.of(form.meaning.apply(ids));
                }
            }
        }
        return Optional.empty();
    }

    /** Finds the form that is nearest to a sentence, and blames the first word that does not fit it. */
    Optional<Miss> diagnose(Sentence sentence) {
        return forms.stream()
                .flatMap(form -> splits(form.parts, sentence, true).stream().map(spans -> judge(form, spans)))
                .filter(miss -> miss.score > 0)
                .max(Comparator.comparingInt(Miss::score));
    }

    private Miss judge(Form<T> form, List<Sentence> spans) {
        int fit = 0;
        int likeness = 0;
        int firstFault = -1;
        for (int i = 0; i < spans.size(); i++) {
            Part part = form.parts.get(i);
            Sentence span = spans.get(i);
            if (fits(part, span)) {
                fit += 4 * span.size();
                continue;
            }
            firstFault = firstFault < 0 ? i : firstFault;
            if (part.slot == null) {
                likeness += Words.closest(span.typed(), part.words).isPresent() ? 2 : -3;
            } else if (span.size() <= 3
                    && Words.closest(span.typed(), names.written(part.slot.kinds))
                            .isPresent()) {
                likeness++;
            }
        }
        int blamed = firstFault;
        boolean plausible = blamed >= 0 && (fit > 0 || spans.size() == 1);
        return new Miss(plausible ? fit + likeness : 0, () -> blame(form, spans, blamed));
    }

    private String blame(Form<T> form, List<Sentence> spans, int position) {
        Sentence span = spans.get(position);
        Part part = form.parts.get(position);
        String typed = span.typed();
        if (part.slot == Slot.NUMBER) {
            return Words.quote(typed) + " is not a whole number; write up to nine digits";
        } else if (part.slot != null) {
            return names.unknown(span.withoutArticle().typed(), part.slot.kinds, part.slot.pronouns);
        }
        boolean isVerb = form.parts.subList(0, position).stream().allMatch(before -> before.slot != null);
        List<String> others = alternatives(spans, position);
        boolean slip = others.isEmpty() || Words.closest(typed, part.words).isPresent();
        return (isVerb ? "unknown verb " : "unknown word ") + Words.quote(typed) + "; "
                + Words.suggest(typed, slip ? part.words : others);
    }

    /** The words that would make a whole sentence if they stood at one position. */
    private List<String> alternatives(List<Sentence> spans, int position) {
        return forms.stream()
                .filter(form -> form.parts.size() == spans.size())
                .filter(form -> IntStream.range(0, spans.size())
                        .allMatch(i -> i == position || fits(form.parts.get(i), spans.get(i))))
                .flatMap(form -> form.parts.get(position).words.stream().limit(1))
                .distinct()
                .toList();
    }

    private boolean fits(Part part, Sentence span) {
        return part.slot == null
                ? part.words.contains(span.folded())
                : resolve(part.slot, span).isPresent();
    }

    private Optional<String> resolve(Slot slot, Sentence span) {
        if (slot == Slot.NUMBER) {
            return Optional.of(span.folded()).filter(digits -> digits.matches("[-+]?\\p{Nd}{1,9}"));
        }
        String id = span.id();
        return names.find(id, slot.kinds)
                .map(NameTable.Name::id)
                .or(() -> Optional.of(SYNONYMS.getOrDefault(id, id)).filter(slot.pronouns::contains));
    }

    /** Every way to divide the words among the form's parts. If {@code lenient}, one fixed word may be wrong. */
    private static List<List<Sentence>> splits(List<Part> parts, Sentence sentence, boolean lenient) {
        if (parts.isEmpty() || sentence.size() < parts.size()) {
            return parts.isEmpty() && sentence.size() == 0 ? List.of(List.of()) : List.of();
        }
        Part part = parts.get(0);
        boolean fits = part.slot != null || part.words.contains(sentence.word(0));
        List<List<Sentence>> splits = new ArrayList<>();
        int longest = part.slot == null ? 1 : sentence.size();
        for (int length = 1; length <= longest && (fits || lenient); length++) {
            for (List<Sentence> rest : splits(parts.subList(1, parts.size()), sentence.from(length), lenient && fits)) {
                splits.add(Stream.concat(Stream.of(sentence.upTo(length)), rest.stream())
                        .toList());
            }
        }
        return splits;
    }
}
