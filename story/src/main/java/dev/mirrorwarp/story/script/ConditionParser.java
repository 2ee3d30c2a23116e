package dev.mirrorwarp.story.script;

import dev.mirrorwarp.story.script.Condition.All;
import dev.mirrorwarp.story.script.Condition.Any;
import dev.mirrorwarp.story.script.Condition.Not;
import dev.mirrorwarp.story.script.NameTable.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The language of {@code when} and {@code needs}. */
final class ConditionParser {
    private static final int MAX_CLAIMS = 50_000;
    private static final String IS = " is|are|was|were ";
    private static final String HAS = " has|have|holds|hold|carries|carry ";
    private static final String IN = "in|at|on|inside ";

    /**
     * Stands in for a condition that could not be parsed. It mentions "you", so that a deed which needs an actor is not
     * reported as a second mistake.
     */
    private static final Condition UNREADABLE = new Condition.OnStage(Story.YOU);

    private final NameTable names;
    private final Mistakes mistakes;
    private final Grammar<Condition> grammar;
    private final Set<String> awaited = new TreeSet<>();
    private int claims;

    ConditionParser(NameTable names, Mistakes mistakes) {
        this.names = names;
        this.mistakes = mistakes;
        grammar = new Grammar<>(names);
        about("WHO" + HAS + "ITEM", Condition.Has::new);
        about("WHO lacks|lack ITEM", (who, item) -> new Not(new Condition.Has(who, item)));
        grammar.form(
                "ITEM" + IS + "held|carried by WHO",
                ids -> each(ids.get(1), who -> new Condition.Has(who, ids.get(0))));
        about("THING" + IS + IN + "PLACE", Condition.In::new);
        about("THING enters|enter|reaches|reach PLACE", Condition.In::new);
        about("THING leaves|leave|left PLACE", ConditionParser::left);
        about("THING has|have left PLACE", ConditionParser::left);
        about("THING visited|visit|visits|entered|reached PLACE", Condition.Been::new);
        about("THING has|have visited|entered|reached PLACE", Condition.Been::new);
        about("THING has|have been to|" + IN + "PLACE", Condition.Been::new);
        about("THING" + IS + "with THING", (thing, other) -> each(other, one -> new Condition.With(thing, one)));
        about("THING" + IS + "here", (thing, same) -> new Condition.With(thing, Story.YOU));
        about("WHO" + IS + "alone", (who, same) -> each("nobody", other -> new Condition.With(who, other)));
        about("WHO" + IS + "played", (who, same) -> new Condition.Played(who));
        grammar.form("you are NAMED", ids -> new Condition.YouAre(ids.get(0)));
        grammar.form("ITEM" + IS + "destroyed", ids -> new Condition.Destroyed(ids.get(0)));
        grammar.form("ITEM has|have been destroyed", ids -> new Condition.Destroyed(ids.get(0)));
        grammar.form("EVENT happened|happens|happen", ids -> happened(ids.get(0)));
        grammar.form("EVENT has|have happened", ids -> happened(ids.get(0)));
        grammar.form("FLAG" + IS + "set|true|on", ids -> new Condition.Flagged(ids.get(0)));
        grammar.form("FLAG" + IS + "clear|unset|false|off", ids -> new Not(new Condition.Flagged(ids.get(0))));
        grammar.form("FLAG", ids -> new Condition.Flagged(ids.get(0)));
        compare(0, 0, IS, " =|==|equals ");
        compare(0, Integer.MAX_VALUE, IS + "at least ", " >=|≥|reaches ");
        compare(1, Integer.MAX_VALUE, IS + "more|greater than ", IS + "above|over ", " > ");
        compare(Integer.MIN_VALUE, 0, IS + "at most ", " <=|≤ ");
        compare(Integer.MIN_VALUE, -1, IS + "less|fewer than ", IS + "below|under ", " < ");
    }

    /** Reads a sentence, a list that must all hold, or a mapping of {@code any}, {@code all} and {@code not}. */
    Condition read(YamlNode node) {
        if (node instanceof YamlNode.Text text) {
            return read(text);
        } else if (node instanceof YamlNode.Sequence sequence) {
            return new All(readEach(sequence.items()));
        }
        YamlFields fields = new YamlFields(node, node.line(), "a condition", "any all not", mistakes);
        List<Condition> parts = new ArrayList<>(readEach(fields.list("all")));
        readEach(fields.list("not")).forEach(part -> parts.add(new Not(part)));
        if (fields.has("any")) {
            parts.add(new Any(readEach(fields.list("any"))));
        }
        return new All(parts);
    }

    Condition happened(String event) {
        awaited.add(event);
        return new Condition.Happened(event);
    }

    /** The events that the conditions read so far ask about. */
    Set<String> awaited() {
        return Collections.unmodifiableSet(awaited);
    }

    private List<Condition> readEach(List<YamlNode> nodes) {
        return nodes.stream().map(this::read).toList();
    }

    private Condition read(YamlNode.Text text) {
        if (claims > MAX_CLAIMS) {
            throw mistakes.fatal(
                    text.line(),
                    "with \"someone\" and its like spelt out, the story passes the limit of " + MAX_CLAIMS
                            + " conditions");
        }
        claims++;
        Sentence sentence = Sentence.of(text.value());
        if (sentence.size() > Sentence.MAX_WORDS || text.value().length() > YamlFields.MAX_TEXT) {
            mistakes.add(text.line(), "a condition has at most " + Sentence.MAX_WORDS + " words; make it a list");
            return UNREADABLE;
        }
        return joined(sentence, "or", part -> joined(part, "and", this::simple, All::new), Any::new)
                .orElseGet(() -> {
                    mistakes.add(text.line(), explain(sentence));
                    return UNREADABLE;
                });
    }

    /**
     * Splits at a joining word. It takes the shortest first part that parses, since the word may also occur in a name.
     */
    private static Optional<Condition> joined(
            Sentence sentence,
            String joint,
            Function<Sentence, Optional<Condition>> parse,
            Function<List<Condition>, Condition> join) {
        List<Condition> parts = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= sentence.size(); end++) {
            if (end > start && (end == sentence.size() || sentence.word(end).equals(joint))) {
                Optional<Condition> part = parse.apply(sentence.upTo(end).from(start));
                if (part.isPresent()) {
                    parts.add(part.get());
                    start = end + 1;
                }
            }
        }
        if (start <= sentence.size()) {
            return parts.isEmpty() ? Optional.empty() : parse.apply(sentence);
        }
        return Optional.of(parts.size() == 1 ? parts.get(0) : join.apply(parts));
    }

    private Optional<Condition> simple(Sentence sentence) {
        return grammar.parse(sentence)
                .or(() -> affirmations(sentence).stream()
                        .flatMap(plain -> grammar.parse(plain).stream())
                        .<Condition>map(Not::new)
                        .findFirst());
    }

    /** The sentence without each of its negations in turn. */
    private static List<Sentence> affirmations(Sentence sentence) {
        List<Sentence> found = new ArrayList<>();
        for (int i = 0; i < sentence.size(); i++) {
            String word = sentence.word(i);
            if (word.matches("not|no|never")) {
                boolean helped = i > 0 && sentence.word(i - 1).matches("do|does|did");
                found.add(sentence.splice(helped ? i - 1 : i, i + 1, ""));
            } else if (word.endsWith("n't")) {
                found.add(sentence.splice(i, i + 1, word.replaceFirst("(do|does|did)?n't$", "")));
            }
        }
        return found;
    }

    private String explain(Sentence whole) {
        int comma = whole.typed().indexOf(',');
        if (comma > 0 && simple(Sentence.of(whole.typed().substring(0, comma))).isPresent()) {
            return Words.quote(whole.typed()) + " is several conditions; list them in [ ]";
        }
        Sentence sentence = Stream.of(whole.typed().split("(?i) (and|or) "))
                .map(Sentence::of)
                .filter(part -> simple(part).isEmpty())
                .findFirst()
                .orElse(whole);
        return Stream.concat(affirmations(sentence).stream(), Stream.of(sentence))
                .flatMap(reading -> grammar.diagnose(reading).stream())
                .max(Comparator.comparingInt(Grammar.Miss::score))
                .map(miss -> miss.message().get())
                .orElse("cannot understand the condition " + Words.quote(sentence.typed())
                        + "; write it like \"you have ITEM\", \"NAME is in PLACE\", \"BEAT happened\","
                        + " \"FLAG is set\" or \"COUNTER is at least 2\"");
    }

    private void about(String form, BiFunction<String, String, Condition> meaning) {
        grammar.form(form, ids -> each(ids.get(0), one -> meaning.apply(one, ids.get(ids.size() - 1))));
    }

    private static Condition left(String thing, String place) {
        return new All(List.of(new Condition.Been(thing, place), new Not(new Condition.In(thing, place))));
    }

    private void compare(long below, long above, String... verbs) {
        for (String verb : verbs) {
            grammar.form("COUNTER" + verb + "NUMBER", ids -> {
                long number = Long.parseLong(ids.get(1));
                return new Condition.Between(
                        ids.get(0),
                        below == Integer.MIN_VALUE ? Long.MIN_VALUE : number + below,
                        above == Integer.MAX_VALUE ? Long.MAX_VALUE : number + above);
            });
        }
    }

    /** Spells out "someone" and its like. */
    private Condition each(String subject, Function<String, Condition> claim) {
        List<Kind> people = List.of(Kind.ROLE, Kind.NPC);
        if (names.find(subject, List.of(Kind.ROLE, Kind.NPC, Kind.ITEM)).isPresent()) {
            return claim.apply(subject);
        }
        return switch (subject) {
            case "someone" -> new Any(forAll(people, claim));
            case "nobody" -> new Not(new Any(forAll(people, claim)));
            case "player" ->
                new Any(forAll(
                        List.of(Kind.ROLE), role -> new All(List.of(new Condition.Played(role), claim.apply(role)))));
            case "everyone" ->
                new All(forAll(
                        List.of(Kind.ROLE),
                        role -> new Any(List.of(new Not(new Condition.OnStage(role)), claim.apply(role)))));
            default -> claim.apply(subject);
        };
    }

    private List<Condition> forAll(List<Kind> kinds, Function<String, Condition> claim) {
        claims += names.all(kinds).size();
        return names.all(kinds).stream().map(NameTable.Name::id).map(claim).toList();
    }
}
