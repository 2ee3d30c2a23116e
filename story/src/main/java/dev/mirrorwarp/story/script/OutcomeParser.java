package dev.mirrorwarp.story.script;

import dev.mirrorwarp.story.script.NameTable.Kind;
import dev.mirrorwarp.story.script.Story.Hearers;
import dev.mirrorwarp.story.script.Story.Tell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The language of {@code do}, {@code tell} and {@code say}. */
final class OutcomeParser {
    private static final String MOVE = "move|put|send|place|bring ";
    private static final String TO = " to|in|into|on|at ";
    private static final String NO_ACTOR = " needs someone to be \"you\"; mention you under \"when\", or ";
    private static final Pattern BLANK = Pattern.compile("(?<![{$])\\{(\\p{L}[\\p{L}\\p{M}\\p{N} _-]*)}");

    private final NameTable names;
    private final Mistakes mistakes;
    private final Grammar<Deed> grammar;
    private final Set<String> blanks = new TreeSet<>();

    OutcomeParser(NameTable names, Mistakes mistakes) {
        this.names = names;
        this.mistakes = mistakes;
        grammar = new Grammar<>(names);
        grammar.form("give|hand ITEM to PERSON", ids -> new Deed.Give(ids.get(0), ids.get(1)));
        grammar.form("give|hand PERSON ITEM", ids -> new Deed.Give(ids.get(1), ids.get(0)));
        grammar.form("take|get ITEM", ids -> new Deed.Give(ids.get(0), Story.YOU));
        grammar.form("drop ITEM", ids -> new Deed.Bring(ids.get(0)));
        grammar.form(MOVE + "ITEM" + TO + "PLACE", ids -> new Deed.Put(ids.get(0), ids.get(1)));
        grammar.form(MOVE + "PERSON" + TO + "PLACE", ids -> new Deed.Send(ids.get(0), ids.get(1)));
        grammar.form(MOVE + "ITEM here", ids -> new Deed.Bring(ids.get(0)));
        grammar.form(MOVE + "NAMED here", ids -> new Deed.Bring(ids.get(0)));
        grammar.form("go to PLACE", ids -> new Deed.Send(Story.YOU, ids.get(0)));
        grammar.form("destroy|remove ITEM", ids -> new Deed.Destroy(ids.get(0)));
        grammar.form("dismiss|remove NPC", ids -> new Deed.Dismiss(ids.get(0)));
        grammar.form("set FLAG", ids -> new Deed.Flag(ids.get(0), true));
        grammar.form("clear|unset FLAG", ids -> new Deed.Flag(ids.get(0), false));
        grammar.form("set COUNTER to NUMBER", ids -> new Deed.Reset(ids.get(0), Integer.parseInt(ids.get(1))));
        grammar.form("add NUMBER to COUNTER", ids -> new Deed.Add(ids.get(1), Integer.parseInt(ids.get(0))));
        grammar.form("subtract NUMBER from COUNTER", ids -> new Deed.Add(ids.get(1), -Integer.parseInt(ids.get(0))));
        grammar.form("increase|raise COUNTER", ids -> new Deed.Add(ids.get(0), 1));
        grammar.form("decrease|lower COUNTER", ids -> new Deed.Add(ids.get(0), -1));
        grammar.form("increase|raise COUNTER by NUMBER", ids -> new Deed.Add(ids.get(0), Integer.parseInt(ids.get(1))));
        grammar.form(
                "decrease|lower COUNTER by NUMBER", ids -> new Deed.Add(ids.get(0), -Integer.parseInt(ids.get(1))));
    }

    /** {@code plain} hears a {@code tell} that names nobody. */
    Story.Outcome read(YamlFields fields, boolean hasActor, Hearers plain) {
        List<Tell> tells = new ArrayList<>();
        fields.warnOfSplitText("tell");
        for (YamlNode node : fields.list("tell")) {
            if (node instanceof YamlNode.Mapping mapping) {
                YamlFields.warnOfCommas(mapping, mistakes);
                mapping.entries().forEach(entry -> tell(entry, hasActor).ifPresent(tells::add));
            } else {
                tells.add(new Tell(plain, "", prose(node, "tell", hasActor)));
            }
        }
        List<Deed> deeds = new ArrayList<>();
        List<Integer> lines = new ArrayList<>();
        for (YamlNode node : fields.list("do")) {
            YamlFields.text(node, "a deed", mistakes)
                    .flatMap(text -> deed(text, hasActor))
                    .ifPresent(deed -> {
                        deeds.add(deed);
                        lines.add(node.line());
                    });
        }
        return new Story.Outcome(prose(fields, "say", hasActor), tells, deeds, lines);
    }

    /** Reads text in which {@code {actor}} and counters are filled in. */
    String prose(YamlFields fields, String key, boolean hasActor) {
        return fields.prose(key).map(word -> prose(word, key, hasActor)).orElse("");
    }

    /** Reads text that is shown as it is. */
    String plain(YamlFields fields, String key) {
        String text = fields.text(key);
        for (Matcher blank = BLANK.matcher(text); blank.find(); ) {
            String id = Words.id(blank.group(1));
            if (id.equals("actor") || names.find(id, List.of(Kind.COUNTER)).isPresent()) {
                mistakes.warn(
                        fields.lineOf(key),
                        Words.quote(blank.group()) + " has no effect here, and players see it as it is typed");
            }
        }
        return text;
    }

    /** The names in the blanks that were read so far. */
    Set<String> blanks() {
        return Collections.unmodifiableSet(blanks);
    }

    private String prose(YamlNode node, String key, boolean hasActor) {
        YamlFields.warnIfCut(node, key, mistakes);
        String text = YamlFields.text(node, Words.quote(key), mistakes)
                .map(YamlNode.Text::value)
                .orElse("");
        for (Matcher blank = BLANK.matcher(text); blank.find(); ) {
            String id = Words.id(blank.group(1));
            blanks.add(id);
            if (id.equals("actor") && !hasActor) {
                mistakes.add(node.line(), Words.quote(blank.group()) + NO_ACTOR + "write a name");
            } else if (!id.equals("actor")
                    && names.find(id, List.of(Kind.COUNTER)).isEmpty()) {
                List<String> known = new ArrayList<>(List.of("{actor}"));
                names.all(List.of(Kind.COUNTER)).forEach(name -> known.add("{" + name.written() + "}"));
                mistakes.add(
                        node.line(),
                        "unknown blank " + Words.quote(blank.group()) + "; " + Words.suggest(blank.group(), known));
            }
        }
        return text;
    }

    private Optional<Tell> tell(YamlNode.Entry entry, boolean hasActor) {
        String typed = entry.key().value();
        String text = prose(entry.value(), typed, hasActor);
        Hearers hearers = switch (Words.id(typed)) {
            case Story.YOU -> Hearers.YOU;
            case "here" -> Hearers.HERE;
            case "all", "everyone" -> Hearers.ALL;
            default -> null;
        };
        if (hearers != null) {
            if (hearers != Hearers.ALL && !hasActor) {
                mistakes.add(entry.key().line(), Words.quote(typed) + NO_ACTOR + "tell all, a role or a place");
            }
            return Optional.of(new Tell(hearers, "", text));
        }
        List<Kind> kinds = List.of(Kind.ROLE, Kind.PLACE);
        Optional<NameTable.Name> name = names.find(Words.id(typed), kinds);
        if (name.isEmpty()) {
            List<String> known = new ArrayList<>(List.of("you", "here", "all"));
            names.all(kinds).forEach(each -> known.add(each.written()));
            mistakes.add(
                    entry.key().line(),
                    "unknown key " + Words.quote(typed) + " in \"tell\"; "
                            + (text.isEmpty() ? "put text that has a comma or braces in quotes, or " : "")
                            + Words.suggest(typed, known));
        }
        return name.map(found -> new Tell(found.kind() == Kind.ROLE ? Hearers.ROLE : Hearers.PLACE, found.id(), text));
    }

    private Optional<Deed> deed(YamlNode.Text text, boolean hasActor) {
        Sentence sentence = Sentence.of(text.value());
        if (sentence.size() > Sentence.MAX_WORDS || sentence.size() == 0) {
            mistakes.add(text.line(), "a deed has 1 to " + Sentence.MAX_WORDS + " words");
            return Optional.empty();
        }
        Optional<Deed> deed = grammar.parse(sentence);
        if (deed.isEmpty()) {
            mistakes.add(text.line(), explain(sentence));
        } else if (deed.get().mentionsYou() && !hasActor) {
            mistakes.add(text.line(), Words.quote(text.value()) + NO_ACTOR + "name a person or a place");
        }
        return deed;
    }

    private String explain(Sentence sentence) {
        String verb = sentence.word(0);
        List<String> verbs = grammar.openings();
        if (!verbs.contains(verb)) {
            return "unknown verb " + Words.quote(sentence.upTo(1).typed()) + "; "
                    + Words.suggest(verb, Words.closest(verb, verbs).isPresent() ? verbs : grammar.mainOpenings());
        }
        if (sentence.folded().matches(".*(,| and) (" + String.join("|", verbs) + ") .*")) {
            return Words.quote(sentence.typed()) + " is several deeds; list them in [ ], with commas between";
        }
        Grammar<Deed> forms = grammar.openingWith(verb);
        return forms.diagnose(sentence)
                .map(miss -> miss.message().get())
                .orElse("cannot understand " + Words.quote(sentence.typed()) + "; write it like " + forms.example());
    }
}
