package dev.mirrorwarp.story.script;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that a story has named, by kind. */
final class NameTable {
    static final int MAX_LENGTH = 80;

    enum Kind {
        ROLE(12),
        NPC(24),
        PLACE(200),
        ITEM(200),
        FLAG(500),
        COUNTER(100),
        ACTION(500),
        BEAT(500),
        ENDING(100),
        TOPIC(100);

        final int limit;

        Kind(int limit) {
            this.limit = limit;
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** @param written as in its declaration */
    record Name(Kind kind, String id, String written, int line) {}

    private static final List<Kind> THINGS = List.of(Kind.ROLE, Kind.NPC, Kind.ITEM);
    private static final List<String> RESERVED =
            List.of(Story.YOU, "someone", "anyone", "somebody", "anybody", "nobody", "no one", "everyone", "everybody");

    private final Mistakes mistakes;
    private final Map<Kind, Map<String, Name>> byKind = new EnumMap<>(Kind.class);

    NameTable(Mistakes mistakes) {
        this.mistakes = mistakes;
    }

    /** Returns nothing if the name cannot be used. */
    Optional<Name> declare(Kind kind, YamlNode.Text word) {
        String written = word.value().strip();
        String id = Words.id(written);
        // One sentence can be about a role, an npc or an item, so those cannot share a name.
        Optional<Name> rival = find(id, THINGS.contains(kind) ? THINGS : List.of(kind));
        if (id.isEmpty() || written.length() > MAX_LENGTH) {
            mistakes.add(word.line(), "a name has 1 to " + MAX_LENGTH + " characters, unlike " + Words.quote(written));
        } else if (THINGS.contains(kind) && RESERVED.contains(id)) {
            mistakes.add(word.line(), Words.quote(written) + " has a meaning of its own; choose another name");
        } else if (rival.isPresent()) {
            mistakes.add(
                    word.line(),
                    Words.quote(written) + " already names the "
                            + rival.get().kind.label() + " on line " + rival.get().line + "; rename one");
        } else if (of(kind).size() == kind.limit) {
            throw mistakes.fatal(word.line(), "this passes the limit of " + kind.limit + " " + kind.label() + "s");
        } else {
            // An action and a beat may share a name, and are then still two events.
            String unique = kind == Kind.ACTION || kind == Kind.BEAT ? kind.label() + " " + id : id;
            Name name = new Name(kind, unique, written, word.line());
            of(kind).put(id, name);
            return Optional.of(name);
        }
        return Optional.empty();
    }

    Optional<Name> find(String id, List<Kind> kinds) {
        for (Kind kind : kinds) {
            Name name = of(kind).get(id);
            if (name != null) {
                return Optional.of(name);
            }
        }
        return Optional.empty();
    }

    /** As {@link #find}, and notes a mistake if there is no such name. */
    Optional<Name> require(YamlNode.Text word, Kind... kinds) {
        Optional<Name> name = find(Words.id(word.value()), List.of(kinds));
        if (name.isEmpty()) {
            mistakes.add(word.line(), unknown(word.value(), List.of(kinds), List.of()));
        }
        return name;
    }

    List<Name> all(List<Kind> kinds) {
        return kinds.stream().flatMap(kind -> of(kind).values().stream()).toList();
    }

    List<String> written(List<Kind> kinds) {
        return all(kinds).stream().map(Name::written).toList();
    }

    /** Says that a word names nothing of these kinds, nor is one of the {@code others} that would do. */
    String unknown(String word, List<Kind> kinds, List<String> others) {
        List<String> listed = List.of(word.split("[,，、،]"));
        if (listed.size() > 1
                && listed.stream().allMatch(each -> find(Words.id(each), kinds).isPresent())) {
            return Words.quote(word) + " is several names; where a list is allowed, write ["
                    + listed.stream().map(String::strip).collect(Collectors.joining(", ")) + "]";
        }
        String wanted = kinds.stream().map(Kind::label).collect(Collectors.joining(" or "));
        List<String> known =
                Stream.concat(written(kinds).stream(), others.stream()).toList();
        String aside = find(Words.id(word), List.of(Kind.values()))
                .map(name -> " (that is the " + name.kind.label() + " on line " + name.line + ")")
                .orElse("");
        String advice = known.isEmpty() ? "add it under \"" + kinds.get(0).label() + "s\"" : Words.suggest(word, known);
        return "unknown " + wanted + " " + Words.quote(word) + aside + "; " + advice;
    }

    private Map<String, Name> of(Kind kind) {
        return byKind.computeIfAbsent(kind, any -> new LinkedHashMap<>());
    }
}
