package dev.mirrorwarp.story.script;

import java.util.List;

/** A piece of YAML and its line. Every scalar is text, so {@code no} and {@code 1.10} stay as they were typed. */
sealed interface YamlNode {
    int line();

    record Text(int line, String value) implements YamlNode {}

    record Sequence(int line, List<YamlNode> items) implements YamlNode {}

    record Mapping(int line, List<Entry> entries) implements YamlNode {}

    record Entry(Text key, YamlNode value) {}

    /** Whether this is a way of writing nothing, in a place where text is not meant. */
    default boolean isNothing() {
        return this instanceof Text text && List.of("", "~", "null").contains(text.value);
    }

    /** A single value counts as a list of one. */
    default List<YamlNode> asList() {
        if (this instanceof Sequence sequence) {
            return sequence.items;
        }
        return this instanceof Text text && text.value.isBlank() ? List.of() : List.of(this);
    }
}
