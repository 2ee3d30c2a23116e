package dev.mirrorwarp.story.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds nodes from the parser's events, so that a file past a limit is refused before it has cost anything. */
final class YamlReader {
    static final int MAX_BYTES = 512 * 1_024;
    static final int MAX_DEPTH = 20;

    /** In characters, with every alias written out and each value counting ten more than its text. */
    static final int MAX_EXPANDED = 2_000_000;

    private static final int VALUE_COST = 10;
    private static final int MAX_COMMENT = 200;
    private static final String BACKSLASH = "inside double quotes, type each \\ twice";
    private static final Pattern UNREADABLE_ESCAPE = Pattern.compile("\\\\(U[89a-fA-F]\\p{XDigit}{7}|[xuU]\\z)");
    private static final Pattern STANDARD_TAG = Pattern.compile("tag:yaml\\.org,2002:(str|int|float|bool|null)");

    private static final Pattern COMMENT = Pattern.compile("[ \\t]*(#.*)|[ \\t]*\\R( +)(#\\S.*)");

    private record Anchored(YamlNode node, long size, int height) {}

    private final Mistakes mistakes;
    private final Iterator<Event> events;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final Map<String, Integer> unusedAnchors = new TreeMap<>();
    private final int[] codePoints;
    private long size;

    /** The column of the key whose value is being read. */
    private int keyColumn;

    private int deepest;

    private YamlReader(String text, Mistakes mistakes) {
        this.mistakes = mistakes;
        codePoints = text.codePoints().toArray();
        events = new Parse(
                        LoadSettings.builder().setBufferSize(text.length() + 2).build())
                .parseString(text)
                .iterator();
    }

    static YamlNode read(byte[] bytes, Mistakes mistakes) {
        if (bytes.length > MAX_BYTES) {
            throw mistakes.fatal(1, "the file is larger than the limit of " + MAX_BYTES / 1_024 + " KiB");
        }
        String text = decode(bytes, mistakes);
        try {
            return new YamlReader(text, mistakes).document();
        } catch (NumberFormatException e) {
            // For some bad escapes the parser throws this exception, which has no position, so search for the escape.
            Matcher escape = UNREADABLE_ESCAPE.matcher(text);
            boolean found = escape.find();
            throw mistakes.fatal(
                    found ? lineAt(text, escape.start()) : 1,
                    "cannot read " + (found ? Words.quote(escape.group()) : "an escape") + "; " + BACKSLASH);
        } catch (MarkedYamlEngineException e) {
            throw explain(e, text.lines().toList(), mistakes);
        } catch (ReaderException e) {
            throw mistakes.fatal(
                    lineAt(text, text.indexOf(e.getCodePoint())),
                    "the invisible character U+%04X is not allowed; delete it, or save the file as UTF-8"
                            .formatted(e.getCodePoint()));
        } catch (YamlEngineException e) {
            throw mistakes.fatal(1, "this is not YAML: " + e.getMessage());
        }
    }

    private static String decode(byte[] bytes, Mistakes mistakes) {
        try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.toString();
        } catch (IOException e) {
            String damaged = new String(bytes, UTF_8);
            throw mistakes.fatal(
                    lineAt(damaged, damaged.indexOf('\uFFFD')), "this is not UTF-8 text; save the file as UTF-8");
        }
    }

    private static int lineAt(String text, int index) {
        return Math.max(1, (int) text.substring(0, index + 1).lines().count());
    }

    private static StoryException explain(MarkedYamlEngineException e, List<String> lines, Mistakes mistakes) {
        String context = String.valueOf(e.getContext());
        // An unclosed quote or bracket is noticed long after the line that opened it.
        boolean unclosed = context.matches(".*(quoted scalar|flow mapping|flow sequence|simple key).*");
        int line = 1
                + (unclosed ? e.getContextMark() : e.getProblemMark())
                        .map(Mark::getLine)
                        .orElse(0);
        String source = line <= lines.size() ? lines.get(line - 1) : "";
        String advice;
        if (source.matches(" *[\\t\\u00A0\\u3000].*")) {
            advice = "indent with plain spaces, not tabs or other blanks";
        } else if (source.startsWith("```")) {
            advice = "remove the lines of backticks around the story";
        } else if (lines.subList(Math.max(0, line - 2), Math.min(line, lines.size())).stream()
                .anyMatch(near -> near.matches(".*:[\\u00A0\\u3000].*"))) {
            advice = "a colon here or on the line above is followed by a special blank: type a plain space";
        } else if (String.valueOf(e.getProblem()).matches("(?s)(found unknown|expected) escape .*")) {
            advice = BACKSLASH;
        } else if (source.matches("[^:]*：.*")) {
            advice = "after a key, type a plain colon and a space in place of ：";
        } else if (context.contains("simple key")) {
            advice = "put a colon and a space after the key";
        } else if (unclosed) {
            advice = "close each quote and bracket, and put text that has , : { or } in quotes";
        } else {
            advice = "check the indentation, and put text in quotes if it has a colon or starts with a symbol";
        }
        return mistakes.fatal(
                line, "cannot read " + Words.quote(source.strip()) + " (" + e.getProblem() + "); " + advice);
    }

    private YamlNode document() {
        YamlNode root = null;
        while (events.hasNext()) {
            if (events.next() instanceof NodeEvent start) {
                YamlNode node = node(start, 1);
                if (root != null && !node.isNothing()) {
                    throw mistakes.fatal(node.line(), "a file holds one story; remove the --- above this line");
                }
                root = node.isNothing() ? root : node;
            }
        }
        if (root == null) {
            throw mistakes.fatal(1, "the file is empty; a story needs a title, roles, places and endings");
        }
        unusedAnchors.forEach((name, line) -> mistakes.warn(
                line, Words.quote("&" + name) + " is cut from the text; put text that starts with & in quotes"));
        return root;
    }

    private YamlNode node(NodeEvent event, int depth) {
        int line = event.getStartMark().map(Mark::getLine).orElse(0) + 1;
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias().getValue());
            if (anchored == null) {
                throw mistakes.fatal(
                        line,
                        Words.quote("*" + alias.getAlias().getValue())
                                + " repeats nothing that is complete above it; put text that starts with * in quotes");
            }
            unusedAnchors.remove(alias.getAlias().getValue());
            grow(line, anchored.size, depth + anchored.height);
            return anchored.node;
        }
        if (event instanceof ScalarEvent scalar) {
            requireNoTag(scalar, line);
            scalar.getAnchor().ifPresent(name -> unusedAnchors.put(name.getValue(), line));
        }
        long sizeBefore = size;
        int deepestBefore = deepest;
        deepest = 0;
        grow(
                line,
                VALUE_COST
                        + (event instanceof ScalarEvent scalar
                                ? scalar.getValue().length()
                                : 0),
                depth);
        YamlNode node = event instanceof ScalarEvent scalar
                ? new YamlNode.Text(line, scalar.getValue(), commentAfter(scalar))
                : collection(event, line, depth);
        event.getAnchor()
                .ifPresent(
                        name -> anchors.put(name.getValue(), new Anchored(node, size - sizeBefore, deepest - depth)));
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    /** The comment that ends a text without quotes: on its last line, or on the next if that looks like more of it. */
    private String commentAfter(ScalarEvent scalar) {
        int end = scalar.getEndMark().map(Mark::getIndex).orElse(codePoints.length);
        Matcher comment = COMMENT.matcher(new String(codePoints, end, Math.min(MAX_COMMENT, codePoints.length - end)));
        if (!scalar.isPlain() || !comment.lookingAt()) {
            return "";
        } else if (comment.group(1) != null) {
            return comment.group(1).strip();
        }
        return comment.group(2).length() > keyColumn ? comment.group(3).strip() : "";
    }

    /** YAML would take the first word of "!Help me" for a tag, and drop it. */
    private void requireNoTag(ScalarEvent scalar, int line) {
        scalar.getTag()
                .filter(STANDARD_TAG.asMatchPredicate().negate())
                .ifPresent(tag -> mistakes.add(
                        line,
                        Words.quote(tag.replace("tag:yaml.org,2002:", "!!"))
                                + " would be left out; put text that starts with ! in quotes"));
    }

    private YamlNode collection(Event start, int line, int depth) {
        List<YamlNode> children = new ArrayList<>();
        for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
            if (start instanceof MappingStartEvent && children.size() % 2 == 0) {
                keyColumn = next.getStartMark().map(Mark::getColumn).orElse(0);
            }
            children.add(node((NodeEvent) next, depth + 1));
        }
        return start instanceof MappingStartEvent ? mapping(line, children) : new YamlNode.Sequence(line, children);
    }

    private YamlNode mapping(int line, List<YamlNode> children) {
        List<YamlNode.Entry> entries = new ArrayList<>();
        List<YamlNode.Entry> merged = new ArrayList<>();
        for (int i = 0; i < children.size(); i += 2) {
            YamlNode value = children.get(i + 1);
            if (!(children.get(i) instanceof YamlNode.Text key)) {
                throw mistakes.fatal(
                        children.get(i).line(), "expected a name; put text that starts with { or [ in quotes");
            }
            if (key.value().equals("<<") && value.asList().stream().allMatch(YamlNode.Mapping.class::isInstance)) {
                value.asList().forEach(each -> merged.addAll(((YamlNode.Mapping) each).entries()));
            } else {
                entries.add(new YamlNode.Entry(key, value));
            }
        }
        Set<String> keys = new HashSet<>();
        entries.forEach(entry -> keys.add(entry.key().value()));
        merged.stream().filter(entry -> keys.add(entry.key().value())).forEachOrdered(entries::add);
        return new YamlNode.Mapping(line, entries);
    }

    private void grow(int line, long amount, int depth) {
        size += amount;
        deepest = Math.max(deepest, depth);
        if (depth > MAX_DEPTH) {
            throw mistakes.fatal(line, "this is nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
        if (size > MAX_EXPANDED) {
            throw mistakes.fatal(
                    line,
                    "with its aliases written out, the story passes the limit of " + MAX_EXPANDED + " characters");
        }
    }
}
