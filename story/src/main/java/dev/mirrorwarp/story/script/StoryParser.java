package dev.mirrorwarp.story.script;

import dev.mirrorwarp.story.script.NameTable.Kind;
import dev.mirrorwarp.story.script.NameTable.Name;
import dev.mirrorwarp.story.script.Story.Hearers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns YAML into a story. All names are declared first, so the order of the file does not matter. */
final class StoryParser {
    private static final String AGENT = "pace patrol goals topics reactions";
    private static final String NOUN = "name gender plural forms ";
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration PACE = Duration.ofSeconds(5);
    private static final Duration PATROL = Duration.ofSeconds(30);
    private static final int MIN_NOTICEABLE_MILLIS = 100;

    private record Part(Name name, YamlFields fields) {
        String id() {
            return name.id();
        }
    }

    private final Mistakes mistakes;
    private final NameTable names;
    private final ConditionParser conditions;
    private final OutcomeParser outcomes;
    private final Source source;
    private final YamlFields top;
    private final LanguageParser language;

    StoryParser(YamlNode root, Mistakes mistakes) {
        this.mistakes = mistakes;
        names = new NameTable(mistakes);
        conditions = new ConditionParser(names, mistakes);
        outcomes = new OutcomeParser(names, mistakes);
        source = Source.of(root);
        top = new YamlFields(
                root,
                root.line(),
                "the story",
                "title intro language messages roles places items npcs flags counters actions beats endings too_late",
                mistakes);
        language = new LanguageParser(top, mistakes);
    }

    Story read() {
        Stream.of("title", "roles", "places", "endings").forEach(top::require);
        if (top.isInDoubt()) {
            // Every name in a misspelt or repeated section would be reported as unknown.
            mistakes.requireNone();
        }
        List<Part> people =
                new ArrayList<>(declare(top, names, Kind.ROLE, NOUN + "text start secret if_absent " + AGENT));
        people.addAll(declare(top, names, Kind.NPC, NOUN + "text start " + AGENT));
        List<Part> places = declare(top, names, Kind.PLACE, NOUN + "text exits needs locked");
        List<Part> items = declare(top, names, Kind.ITEM, NOUN + "text in held_by fixed too_late");
        List<Part> actions = declare(top, names, Kind.ACTION, "name when once do tell too_late");
        List<Part> beats = declare(top, names, Kind.BEAT, "when after wait do tell");
        List<Part> endings = declare(top, names, Kind.ENDING, "name when text");
        for (YamlNode flag : top.list("flags")) {
            YamlFields.text(flag, "a flag's name", mistakes).ifPresent(word -> names.declare(Kind.FLAG, word));
        }
        language.warnIfForeign(source);
        Map<String, Integer> counters = counters();
        Map<String, Story.Action> ownActions = byId(actions, this::action);
        Story story = new Story(
                top.text("title"),
                outcomes.plain(top, "intro"),
                source,
                language.messages(),
                byId(people, this::person),
                byId(places, this::place),
                byId(items, part -> item(part, ownActions.values())),
                counters,
                ownActions,
                byId(beats, this::beat),
                endings.stream().map(this::ending).toList(),
                conditions.awaited(),
                mistakes.warnings());
        return story.withWarnings(UnusedParts.find(story, names, outcomes.blanks()));
    }

    private List<Part> declare(YamlFields owner, NameTable scope, Kind kind, String keys) {
        List<Part> parts = new ArrayList<>();
        for (YamlNode.Entry entry : entries(owner, kind.label() + "s")) {
            String subject = kind.label() + " " + Words.quote(entry.key().value());
            boolean bareAnswer = kind == Kind.TOPIC && entry.value() instanceof YamlNode.Text;
            YamlNode value = bareAnswer
                    ? new YamlNode.Mapping(
                            entry.key().line(),
                            List.of(new YamlNode.Entry(
                                    new YamlNode.Text(entry.key().line(), "say"), entry.value())))
                    : entry.value();
            scope.declare(kind, entry.key())
                    .ifPresent(name ->
                            parts.add(new Part(name, new YamlFields(value, name.line(), subject, keys, mistakes))));
        }
        return parts;
    }

    /** Takes a mapping, or a list of mappings and bare names. */
    private List<YamlNode.Entry> entries(YamlFields owner, String key) {
        List<YamlNode.Entry> entries = new ArrayList<>();
        for (YamlNode node : owner.list(key)) {
            if (node instanceof YamlNode.Mapping mapping) {
                mapping.entries().stream()
                        .filter(entry ->
                                YamlFields.text(entry.key(), "a name", mistakes).isPresent())
                        .forEachOrdered(entries::add);
            } else {
                YamlFields.text(node, "a name in " + Words.quote(key), mistakes)
                        .ifPresent(word -> entries.add(new YamlNode.Entry(word, new YamlNode.Text(word.line(), ""))));
            }
        }
        return entries;
    }

    private static <T> Map<String, T> byId(List<Part> parts, Function<Part, T> read) {
        Map<String, T> all = new LinkedHashMap<>();
        parts.forEach(part -> all.put(part.id(), read.apply(part)));
        return Collections.unmodifiableMap(all);
    }

    private Map<String, Integer> counters() {
        Map<String, Integer> counters = new LinkedHashMap<>();
        for (YamlNode.Entry entry : entries(top, "counters")) {
            String start =
                    entry.value() instanceof YamlNode.Text text ? text.value().strip() : "a list";
            boolean whole = start.matches("[-+]?\\p{Nd}{1,9}");
            if (!whole && !start.isEmpty()) {
                mistakes.add(entry.value().line(), "a counter starts at a whole number, not " + Words.quote(start));
            }
            names.declare(Kind.COUNTER, entry.key())
                    .ifPresent(name -> counters.put(name.id(), whole ? Integer.parseInt(start) : 0));
        }
        return counters;
    }

    private Story.Person person(Part part) {
        YamlFields fields = part.fields;
        boolean isRole = part.name.kind() == Kind.ROLE;
        Story.Agent agent = agent(fields);
        String start = id(fields, "start", Kind.PLACE);
        if (start.isEmpty() && !agent.patrol().isEmpty()) {
            start = agent.patrol().get(0);
        } else if (start.isEmpty() && isRole) {
            start = names.all(List.of(Kind.PLACE)).stream()
                    .map(Name::id)
                    .findFirst()
                    .orElse("");
        }
        boolean behaves = Stream.of(AGENT.split(" ")).anyMatch(fields::has);
        boolean hasAgent = !isRole
                || fields.choice("if_absent", "npc", "offstage")
                        .map("npc"::equals)
                        .orElse(behaves);
        if (!hasAgent) {
            Stream.of(AGENT.split(" ")).forEach(key -> fields.warnOfIdle(key, "\"if_absent\" keeps the role offstage"));
        } else if (agent.patrol().isEmpty() && agent.goals().isEmpty()) {
            fields.warnOfIdle("pace", "there is no patrol or goal to walk to");
        }
        return new Story.Person(
                part.id(),
                part.name.line(),
                language.noun(fields, shown(part), isRole),
                outcomes.plain(fields, "text"),
                isRole,
                start,
                outcomes.plain(fields, "secret"),
                hasAgent ? Optional.of(agent) : Optional.empty());
    }

    private Story.Agent agent(YamlFields fields) {
        List<YamlNode> stops = fields.list("patrol");
        Duration every = PATROL;
        if (fields.find("patrol").orElse(null) instanceof YamlNode.Mapping mapping) {
            YamlFields patrol = new YamlFields(mapping, mapping.line(), "the patrol", "places every", mistakes);
            patrol.require("places");
            stops = patrol.list("places");
            every = patrol.time("every", SECOND, PATROL);
        }
        List<Story.Action> reactions = new ArrayList<>();
        for (YamlNode node : fields.list("reactions")) {
            YamlFields reaction = new YamlFields(node, node.line(), "a reaction", "when say do tell", mistakes);
            reaction.require("say", "do", "tell");
            reactions.add(new Story.Action(
                    String.valueOf(reactions.size()),
                    node.line(),
                    "",
                    when(reaction, "when"),
                    true,
                    outcomes.read(reaction, true, Hearers.YOU),
                    ""));
        }
        return new Story.Agent(
                fields.time("pace", SECOND, every.compareTo(PACE) < 0 ? every : PACE),
                fields.lineOf("patrol"),
                stops.stream()
                        .flatMap(node -> YamlFields.text(node, "a place", mistakes).stream())
                        .flatMap(word -> names.require(word, Kind.PLACE).stream())
                        .map(Name::id)
                        .toList(),
                every,
                fields.list("goals").stream().map(this::goal).toList(),
                byId(
                        declare(fields, new NameTable(mistakes), Kind.TOPIC, "name when once say do tell too_late"),
                        this::action),
                reactions);
    }

    private Story.Goal goal(YamlNode node) {
        YamlFields fields =
                new YamlFields(node, node.line(), "a goal", "when take bring_to go_to follow say do tell", mistakes);
        if (fields.has("bring_to")) {
            fields.require("take");
        } else {
            fields.require("take", "go_to", "follow", "say", "do", "tell");
        }
        fields.exclude("take", "go_to");
        fields.exclude("take", "follow");
        fields.exclude("go_to", "follow");
        Optional<Name> target = fields.word("bring_to")
                .or(() -> fields.word("go_to"))
                .flatMap(word -> names.require(word, Kind.PLACE, Kind.ROLE, Kind.NPC))
                .or(() -> fields.word("follow").flatMap(word -> names.require(word, Kind.ROLE, Kind.NPC)));
        Story.Outcome then = outcomes.read(fields, true, Hearers.HERE);
        if (then.tells().stream().anyMatch(tell -> tell.hearers() == Hearers.YOU)) {
            mistakes.warn(
                    fields.lineOf("tell"),
                    "telling \"you\" has no effect in a goal, where that is the agent; tell \"here\"");
        }
        return new Story.Goal(
                node.line(),
                when(fields, "when"),
                id(fields, "take", Kind.ITEM),
                target.map(Name::id).orElse(""),
                target.filter(name -> name.kind() != Kind.PLACE).isPresent(),
                then);
    }

    private Story.Place place(Part part) {
        List<Story.Exit> exits = new ArrayList<>();
        for (YamlNode.Entry entry : entries(part.fields, "exits")) {
            String subject = "the exit to " + Words.quote(entry.key().value());
            Story.Lock lock =
                    lock(new YamlFields(entry.value(), entry.key().line(), subject, "needs locked", mistakes));
            names.require(entry.key(), Kind.PLACE).ifPresent(to -> {
                if (exits.stream().anyMatch(exit -> exit.to().equals(to.id()))) {
                    mistakes.warn(entry.key().line(), subject + " has no effect: it is listed already");
                    return;
                }
                if (to.id().equals(part.id())) {
                    mistakes.warn(entry.key().line(), subject + " has no effect: it leads to the place itself");
                }
                exits.add(new Story.Exit(to.id(), lock));
            });
        }
        return new Story.Place(
                part.id(),
                part.name.line(),
                language.noun(part.fields, shown(part), false),
                outcomes.plain(part.fields, "text"),
                exits,
                lock(part.fields));
    }

    private Story.Lock lock(YamlFields fields) {
        if (!fields.has("needs")) {
            fields.warnOfIdle("locked", "add \"needs\" to say what it takes to pass");
        }
        return new Story.Lock(
                fields.lineOf("needs"),
                when(fields, "needs"),
                fields.typed("needs"),
                outcomes.prose(fields, "locked", true));
    }

    private Story.Item item(Part part, Collection<Story.Action> actions) {
        YamlFields fields = part.fields;
        fields.exclude("in", "held_by");
        // An item without its own too_late text borrows one from an action on it, such as "The diary is gone".
        Stream<String> borrowed = actions.stream()
                .filter(action -> action.when().conjuncts().anyMatch(new Condition.Has(Story.YOU, part.id())::equals))
                .map(Story.Action::tooLate)
                .filter(line -> Words.fold(line).contains(part.id()));
        String tooLate = fields.has("too_late")
                ? outcomes.prose(fields, "too_late", true)
                : borrowed.findFirst().orElseGet(() -> outcomes.prose(top, "too_late", true));
        return new Story.Item(
                part.id(),
                part.name.line(),
                language.noun(fields, shown(part), false),
                outcomes.plain(fields, "text"),
                id(fields, "in", Kind.PLACE),
                id(fields, "held_by", Kind.ROLE, Kind.NPC),
                fields.isYes("fixed"),
                tooLate);
    }

    private Story.Action action(Part part) {
        YamlFields fields = part.fields;
        if (part.name.kind() == Kind.TOPIC) {
            fields.require("say", "do", "tell");
        }
        return new Story.Action(
                part.id(),
                part.name.line(),
                part.name.kind() == Kind.TOPIC
                        ? shown(part)
                        : language.messages().capitalize(shown(part)),
                when(fields, "when"),
                fields.isYes("once"),
                outcomes.read(fields, true, Hearers.YOU),
                outcomes.prose(fields.has("too_late") ? fields : top, "too_late", true));
    }

    private Story.Beat beat(Part part) {
        YamlFields fields = part.fields;
        List<Condition> parts = new ArrayList<>(List.of(when(fields, "when")));
        fields.list("after").stream()
                .flatMap(node -> YamlFields.text(node, "\"after\"", mistakes).stream())
                .flatMap(word -> names.require(word, Kind.BEAT, Kind.ACTION).stream())
                .forEachOrdered(event -> parts.add(conditions.happened(event.id())));
        Condition when = new Condition.All(parts);
        Duration delay = fields.time("wait", Duration.ZERO, Duration.ZERO);
        if (!delay.isZero() && delay.toMillis() < MIN_NOTICEABLE_MILLIS) {
            mistakes.warn(
                    fields.lineOf("wait"),
                    "a wait of " + delay.toMillis() + " milliseconds is over at once; minutes are written like 5m");
        }
        return new Story.Beat(
                part.id(),
                part.name.line(),
                part.name.written(),
                when,
                Stream.of("when", "after", "wait")
                        .filter(fields::has)
                        .map(key -> key + ": " + fields.typed(key))
                        .collect(Collectors.joining("; ")),
                delay,
                outcomes.read(fields, when.mentionsYou(), Hearers.ALL));
    }

    private Story.Ending ending(Part part) {
        part.fields.require("when");
        part.fields.require("text");
        Condition when = when(part.fields, "when");
        return new Story.Ending(
                part.name.line(),
                shown(part),
                when,
                part.fields.typed("when"),
                outcomes.prose(part.fields, "text", when.mentionsYou()));
    }

    private Condition when(YamlFields fields, String key) {
        return fields.find(key).map(conditions::read).orElseGet(() -> new Condition.All(List.of()));
    }

    private String id(YamlFields fields, String key, Kind... kinds) {
        return fields.word(key)
                .flatMap(word -> names.require(word, kinds))
                .map(Name::id)
                .orElse("");
    }

    private static String shown(Part part) {
        return part.fields.has("name")
                ? part.fields.text("name")
                : part.name.written().replace('_', ' ');
    }
}
