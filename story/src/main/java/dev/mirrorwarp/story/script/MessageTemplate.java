package dev.mirrorwarp.story.script;

import com.ibm.icu.text.MessageFormat;
import com.ibm.icu.text.MessagePattern;
import com.ibm.icu.util.ULocale;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One message in ICU's MessageFormat, except that an apostrophe is always just an apostrophe. Any thread may use it. */
final class MessageTemplate {
    private static final int MAX_NESTING = 20;

    /** A blank, such as {@code {item}} or {@code {taken, plural, …}}. */
    record Blank(String name, MessagePattern.ArgType type) {
        /** What {@code {item_gender}} is about: the item. */
        String subject() {
            return name.split("_", 2)[0];
        }

        /** What it asks of its subject: the gender. Empty for the subject itself. */
        String aspect() {
            return name.contains("_") ? name.substring(name.indexOf('_') + 1) : "";
        }
    }

    /** With those inside others, which {@link MessageFormat#getArgumentNames} leaves out. */
    final List<Blank> blanks;

    private final MessageFormat format;

    /** Throws {@link IllegalArgumentException} for a malformed pattern. */
    MessageTemplate(String text, ULocale locale) {
        // To ICU, the apostrophe in l'{item} would start a quotation.
        String literal = text.replaceAll("''?", "''");
        if (depthOf(text) > MAX_NESTING) {
            throw new IllegalArgumentException("it passes the limit of " + MAX_NESTING + " nested braces");
        }
        MessagePattern pattern = new MessagePattern(literal);
        blanks = IntStream.range(0, pattern.countParts())
                .filter(i -> pattern.getPartType(i) == MessagePattern.Part.Type.ARG_START)
                .mapToObj(i -> new Blank(
                        pattern.getSubstring(pattern.getPart(i + 1)),
                        pattern.getPart(i).getArgType()))
                .distinct()
                .toList();
        format = new MessageFormat(literal, locale);
    }

    synchronized String format(Map<String, Object> values) {
        return format.format(values);
    }

    private static int depthOf(String text) {
        int deepest = 0;
        for (int i = 0, depth = 0; i < text.length(); i++) {
            depth += text.charAt(i) == '{' ? 1 : text.charAt(i) == '}' && depth > 0 ? -1 : 0;
            deepest = Math.max(deepest, depth);
        }
        return deepest;
    }
}
