package dev.mirrorwarp.story.script;

import java.util.List;
import java.util.stream.Collectors;

/** A piece of YAML and its line. Every scalar is text, so {@code no} and {@code 1.10} stay as they were typed. */
sealed interface YamlNode {
    int line();

    /** A scalar. {@code cut} is a comment that follows it, and that may have been meant as more of the text. */
    record Text(int line, String value, String cut) implements YamlNode {
        Text(int line, String value) {
            this(line, value, "");
        }
    }

    record Sequence(int line, List<YamlNode> items) implements YamlNode {}

    record Mapping(int line, List<Entry> entries) implements YamlNode {}

    record Entry(Text key, YamlNode value) {}

    /** Whether this is a way of writing nothing, in a place where text is not meant. */
    default boolean isNothing() {
        return this instanceof Text text && List.of("", "~", "null").contains(text.value);
    }

    /** On one line, without quotes. */
    default String inline() {
        if (this instanceof Mapping mapping) {
            return mapping.entries.stream()
                    .map(entry -> entry.key.value + ": " + entry.value.inline())
                    .collect(Collectors.joining(", "));
        }
        return this instanceof Text text
                ? text.value.strip()
                : asList().stream().map(YamlNode::inline).collect(Collectors.joining(", ", "[", "]"));
    }

    /** A single value counts as a list of one. */
    default List<YamlNode> asList() {
        if (this instanceof Sequence sequence) {
            return sequence.items;
        }
        return this instanceof Text text && text.value.isBlank() ? List.of() : List.of(this);
    }
}
