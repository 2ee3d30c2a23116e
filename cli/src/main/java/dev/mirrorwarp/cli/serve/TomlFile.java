package dev.mirrorwarp.cli.serve;

import dev.mirrorwarp.server.runtime.TextFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** A parsed configuration file that has only known keys. */
final class TomlFile {
    private static final TomlMapper TOML = new TomlMapper();
    private static final String MARK = "_marked";
    private static final int MAX_LINES_TRIED = 100;

    /** Spaces, quotes and invisible marks that come with text pasted from a page. */
    private static final Pattern LOOKALIKE = Pattern.compile("[\\p{Zs}\\p{Cf}\\p{Pi}\\p{Pf}\\x00&&[^ ]]");

    final Path path;

    private final String text;
    private final JsonNode root;

    TomlFile(Path path) {
        this.path = path;
        try {
            text = TextFiles.read(path);
        } catch (IllegalArgumentException e) {
            throw new ConfigException(String.valueOf(e.getMessage()));
        }
        try {
            root = TOML.readTree(text);
        } catch (JacksonException e) {
            throw malformed(path, text, e);
        }
        requireKnown(List.of(), root);
    }

    /**
     * Explains a syntax error. The parser's own messages are vague, and some causes are invisible characters. The line
     * is not quoted, since it may hold a secret.
     */
    private static ConfigException malformed(Path path, String text, JacksonException e) {
        int number = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
        String line = Arrays.stream(text.split("\n", -1))
                .skip(Math.max(0, number - 1))
                .findFirst()
                .orElse("");
        Matcher odd = LOOKALIKE.matcher(line);
        String hint = "a line is [table] or key = value, with text in quotes, and backslashes in single quotes";
        if (line.strip().contains("\r")) {
            hint = "lines end in LF or CR LF, not CR alone";
        } else if (line.startsWith("```")) {
            hint = "remove the Markdown fence";
        } else if (odd.find()) {
            hint = "the line has a " + Character.getName(odd.group().codePointAt(0));
        }
        return new ConfigException(path + (number > 0 ? ":" + number : "") + ": not valid TOML: "
                + e.getOriginalMessage() + " (" + hint + ")");
    }

    private void requireKnown(List<String> table, JsonNode node) {
        for (Map.Entry<String, JsonNode> entry : node.properties()) {
            List<String> key =
                    Stream.concat(table.stream(), Stream.of(entry.getKey())).toList();
            String name = String.join(".", key);
            List<List<String>> settings = Keys.under(key);
            if (settings.isEmpty()) {
                throw new ConfigException(where(key) + ": unknown key " + name + " (" + Keys.advice(key) + ")");
            }
            List<String> example = settings.get(0);
            if (example.size() > key.size()) {
                if (!entry.getValue().isObject()) {
                    String heading = example.get(key.size()).equals(Keys.ANY) && example.size() > key.size() + 1
                            ? name + ".NAME"
                            : name;
                    throw new ConfigException(
                            where(key) + ": " + name + " is a table: write [" + heading + "], and its keys below");
                }
                requireKnown(key, entry.getValue());
            }
        }
    }

    /** A missing node, if the file does not have the key. */
    JsonNode at(List<String> key) {
        return at(root, key);
    }

    private static JsonNode at(JsonNode root, List<String> key) {
        JsonNode node = root;
        for (String step : key) {
            node = node.path(step);
        }
        return node;
    }

    /**
     * The file and line of a key. The parser keeps no positions, so this edits one line at a time and parses again,
     * until an edit renames the key.
     */
    String where(List<String> key) {
        String name = key.get(key.size() - 1);
        Matcher word = Pattern.compile("(?<![\\w-])" + Pattern.quote(name) + "(?=[\"']?[ \\t]*[=.\\]])")
                .matcher(text);
        for (int tried = 0; tried < MAX_LINES_TRIED && word.find(); tried++) {
            String before = text.substring(0, word.end());
            if (has(before + MARK + text.substring(word.end()), key.subList(0, key.size() - 1), name + MARK)) {
                return path + ":" + before.lines().count();
            }
        }
        return path.toString();
    }

    private static boolean has(String toml, List<String> table, String name) {
        try {
            return at(TOML.readTree(toml), table).has(name);
        } catch (JacksonException e) {
            return false;
        }
    }
}
