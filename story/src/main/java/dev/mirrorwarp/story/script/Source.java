package dev.mirrorwarp.story.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.ListIterator;

/**
 * A story's YAML in a form that a table can hold. It is the same for files that differ only in comments, layout and encoding,
 * since mirrors may have such files and must store the same rows.
 *
 * @param digest a hash of the tokens
 * @param tokens the tree in order: a bracket that opens or closes a collection, or a text after its length and a colon
 */
public record Source(String digest, List<String> tokens) {
    static Source of(YamlNode root) {
        List<String> tokens = new ArrayList<>();
        flatten(root, tokens);
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256")
                    .digest(String.join("", tokens).getBytes(UTF_8));
            return new Source(HexFormat.of().formatHex(hash, 0, 8), List.copyOf(tokens));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    YamlNode root() {
        return node(tokens.listIterator());
    }

    private static void flatten(YamlNode node, List<String> tokens) {
        if (node instanceof YamlNode.Text text) {
            tokens.add(text.value().length() + ":" + text.value());
        } else if (node instanceof YamlNode.Mapping mapping) {
            tokens.add("{");
            for (YamlNode.Entry entry : mapping.entries()) {
                flatten(entry.key(), tokens);
                flatten(entry.value(), tokens);
            }
            tokens.add("}");
        } else {
            tokens.add("[");
            node.asList().forEach(item -> flatten(item, tokens));
            tokens.add("]");
        }
    }

    private static YamlNode node(ListIterator<String> tokens) {
        String token = tokens.next();
        if (token.equals("{")) {
            List<YamlNode.Entry> entries = new ArrayList<>();
            while (!skip("}", tokens)) {
                entries.add(new YamlNode.Entry((YamlNode.Text) node(tokens), node(tokens)));
            }
            return new YamlNode.Mapping(0, entries);
        } else if (token.equals("[")) {
            List<YamlNode> items = new ArrayList<>();
            while (!skip("]", tokens)) {
                items.add(node(tokens));
            }
            return new YamlNode.Sequence(0, items);
        }
        return new YamlNode.Text(0, token.substring(token.indexOf(':') + 1));
    }

    private static boolean skip(String bracket, ListIterator<String> tokens) {
        boolean found = tokens.next().equals(bracket);
        if (!found) {
            tokens.previous();
        }
        return found;
    }
}
