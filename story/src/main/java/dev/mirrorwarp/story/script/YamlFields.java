package dev.mirrorwarp.story.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of one part of a story. A wrong value is noted as a mistake and read as if it were missing. */
final class YamlFields {
    static final int MAX_TEXT = 4_000;

    private static final Duration MAX_TIME = Duration.ofHours(24);
    private static final Pattern SPAN = Pattern.compile(
            "\\G ?(\\d{1,9}(?:\\.\\d{1,3})?) ?(ms|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])");

    /** A comment that reads like words: "#1", "# 5", "#winning". */
    private static final Pattern WORDLIKE = Pattern.compile("#([^\\s#]|\\s*\\p{N}).*");

    private static final Pattern FINISHED = Pattern.compile("(?s).*[\\p{P}&&[^,;،、，\\p{Pd}\\p{Ps}]]");
    private static final List<String> NAMING_KEYS = List.of("title", "name");

    private final Mistakes mistakes;
    private final String subject;
    private final int line;
    private final Map<String, YamlNode> values = new HashMap<>();

    /** Keys that are already named in a mistake. Their absence is not reported again. */
    private final Set<String> excused = new HashSet<>();

    /** {@code keys} are separated by spaces. */
    YamlFields(YamlNode node, int line, String subject, String keys, Mistakes mistakes) {
        this.mistakes = mistakes;
        this.subject = subject;
        this.line = line;
        List<String> known = List.of(keys.split(" "));
        if (!(node instanceof YamlNode.Mapping mapping)) {
            if (!node.isNothing()) {
                String found = node instanceof YamlNode.Text text ? Words.quote(text.value()) : "a list";
                mistakes.add(
                        node.line(),
                        subject + " needs keys with a colon and a space after each, not " + found + "; choose from: "
                                + String.join(", ", known));
                excused.addAll(known);
            }
            return;
        }
        warnOfCommas(mapping, mistakes);
        for (YamlNode.Entry entry : mapping.entries()) {
            String typed = entry.key().value();
            String key = Words.fold(typed).replace(' ', '_');
            if (!known.contains(key)) {
                Optional<String> meant = Words.closest(typed, known);
                meant.ifPresent(excused::add);
                boolean stray = entry.value().isNothing() && (meant.isEmpty() || typed.contains(" "));
                mistakes.add(
                        entry.key().line(),
                        "unknown key " + Words.quote(typed) + " in " + subject + "; "
                                + (typed.contains(":")
                                        ? "put a space after the colon, or "
                                        : stray ? "put text that has a comma in quotes, or " : "")
                                + Words.suggest(typed, known));
            } else if (values.put(key, entry.value()) != null) {
                excused.add(key);
                mistakes.add(entry.key().line(), Words.quote(typed) + " appears twice in " + subject + "; keep one");
            }
        }
    }

    static Optional<YamlNode.Text> text(YamlNode node, String subject, Mistakes mistakes) {
        if (!(node instanceof YamlNode.Text text)) {
            mistakes.add(
                    node.line(),
                    subject + " must be one piece of text; put it in quotes if it has a colon or brackets");
        } else if (text.value().length() > MAX_TEXT) {
            mistakes.add(node.line(), subject + " is longer than the limit of " + MAX_TEXT + " characters");
        } else if (!UTF_8.newEncoder().canEncode(text.value())) {
            mistakes.add(node.line(), subject + " has half of a character; type it in place of its \\u escape");
        } else {
            return Optional.of(new YamlNode.Text(text.line(), text.value().strip()));
        }
        return Optional.empty();
    }

    /** Warns if YAML has taken the end of a text for a comment. A comment after a finished sentence is meant as one. */
    static void warnIfCut(YamlNode node, String key, Mistakes mistakes) {
        if (node instanceof YamlNode.Text text && !text.cut().isEmpty()) {
            boolean unfinished = !NAMING_KEYS.contains(key)
                    && !text.value().isEmpty()
                    && !FINISHED.matcher(text.value()).matches();
            if (unfinished || WORDLIKE.matcher(text.cut()).matches()) {
                mistakes.warn(
                        text.line(),
                        Words.quote(text.cut())
                                + " is cut from the text, since # starts a comment; put the text in quotes");
            }
        }
    }

    /** In {@code {text: Come, in}}, the word after the comma is taken for a key. */
    static void warnOfCommas(YamlNode.Mapping mapping, Mistakes mistakes) {
        for (int i = 1; i < mapping.entries().size(); i++) {
            YamlNode.Entry entry = mapping.entries().get(i);
            if (entry.value().asList().isEmpty()
                    && mapping.entries().get(i - 1).value() instanceof YamlNode.Text before
                    && before.line() == entry.key().line()) {
                mistakes.warn(
                        before.line(),
                        Words.quote(entry.key().value()) + " has no value, and may be cut from the text before it;"
                                + " put text that has a comma in quotes");
            }
        }
    }

    /** For a key that takes several texts. In {@code [Hello, world]} they were meant as one, and {@code #1} alone is none. */
    void warnOfSplitText(String key) {
        if (values.get(key) instanceof YamlNode.Text text) {
            warnIfCut(text, key, mistakes);
        }
        List<YamlNode> parts = list(key);
        for (int i = 1; i < parts.size(); i++) {
            if (parts.get(i - 1) instanceof YamlNode.Text before
                    && parts.get(i) instanceof YamlNode.Text text
                    && before.line() == text.line()
                    && !FINISHED.matcher(before.value()).matches()
                    && text.value().matches("(?s)\\p{Ll}.*")) {
                mistakes.warn(
                        text.line(),
                        "the text is cut in two before " + Words.quote(text.value())
                                + "; put text that has a comma in quotes");
            }
        }
    }

    /** The line of a key's value, or of the part if it has no such key. */
    int lineOf(String key) {
        return find(key).map(YamlNode::line).orElse(line);
    }

    /** A key's value on one line, to show to its author. */
    String typed(String key) {
        return list(key).stream().map(YamlNode::inline).collect(Collectors.joining(", "));
    }

    /** Warns that a key has no effect, if it is there. */
    void warnOfIdle(String key, String reason) {
        if (has(key)) {
            mistakes.warn(lineOf(key), Words.quote(key) + " in " + subject + " has no effect: " + reason);
        }
    }

    /** Whether a key was probably misspelt, or was given twice. */
    boolean isInDoubt() {
        return !excused.isEmpty();
    }

    boolean has(String key) {
        return find(key).isPresent();
    }

    Optional<YamlNode> find(String key) {
        return Optional.ofNullable(values.get(key))
                .filter(node -> !node.asList().isEmpty())
                .filter(node -> !(node instanceof YamlNode.Mapping mapping
                        && mapping.entries().isEmpty()));
    }

    /** Notes a mistake unless one of the keys is there. */
    void require(String... keys) {
        if (Stream.of(keys).noneMatch(key -> has(key) || excused.contains(key))) {
            mistakes.add(
                    line,
                    subject + " needs " + Stream.of(keys).map(Words::quote).collect(Collectors.joining(" or ")));
        }
    }

    /** Notes a mistake if both keys are there. */
    void exclude(String key, String other) {
        if (has(key) && has(other)) {
            mistakes.add(line, subject + " has both \"" + key + "\" and \"" + other + "\"; keep one");
        }
    }

    List<YamlNode> list(String key) {
        return find(key).map(YamlNode::asList).orElse(List.of());
    }

    Optional<YamlNode.Text> word(String key) {
        return find(key)
                .map(node -> node.asList().size() == 1 ? node.asList().get(0) : node)
                .flatMap(node -> text(node, Words.quote(key), mistakes));
    }

    /** Reads text that players will see. */
    Optional<YamlNode.Text> prose(String key) {
        YamlNode node = values.get(key);
        if (node instanceof YamlNode.Sequence list
                && list.items().size() == 1
                && list.items().get(0).line() == list.line()) {
            mistakes.warn(list.line(), "the [ ] are cut from the text; put it in quotes to keep them");
        } else if (node != null) {
            warnIfCut(node, key, mistakes);
        }
        return word(key);
    }

    String text(String key) {
        return prose(key).map(YamlNode.Text::value).orElse("");
    }

    /** Returns one of {@code choices}, or nothing. */
    Optional<String> choice(String key, String... choices) {
        return word(key).flatMap(word -> {
            Optional<String> choice = Optional.of(Words.fold(word.value())).filter(List.of(choices)::contains);
            if (choice.isEmpty()) {
                mistakes.add(
                        word.line(),
                        Words.quote(key) + " cannot be " + Words.quote(word.value()) + "; "
                                + Words.suggest(word.value(), List.of(choices)));
            }
            return choice;
        });
    }

    boolean isYes(String key) {
        return choice(key, "yes", "no", "true", "false")
                .filter(List.of("yes", "true")::contains)
                .isPresent();
    }

    Duration time(String key, Duration least, Duration otherwise) {
        YamlNode.Text word = word(key).orElse(null);
        if (word == null) {
            return otherwise;
        }
        String typed = Words.fold(word.value());
        Matcher span = SPAN.matcher(typed);
        double millis = 0;
        int end = 0;
        while (span.find()) {
            String unit = span.group(2);
            int scale =
                    unit.equals("ms") ? 1 : unit.startsWith("s") ? 1_000 : unit.startsWith("m") ? 60_000 : 3_600_000;
            millis += Double.parseDouble(span.group(1)) * scale;
            end = span.end();
        }
        if (end < typed.length()) {
            mistakes.add(
                    word.line(),
                    Words.quote(word.value()) + " is not a length of time; write it like 40s, 5m or 1h 30m");
        } else if (millis < (double) least.toMillis() || millis > (double) MAX_TIME.toMillis()) {
            mistakes.add(
                    word.line(),
                    Words.quote(key) + " must be from " + least.toSeconds() + "s to 24h, not "
                            + Words.quote(word.value()));
        }
        return Duration.ofMillis(Math.round(millis));
    }
}
