package dev.mirrorwarp.story.stage;

import com.ibm.icu.text.Bidi;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes blocks of Markdown in which text stays text. Each block ends with an empty line. */
final class Markdown {
    /** What could start markup, HTML, an entity or an automatic link, anywhere or at the start of a line. */
    private static final Pattern MARKUP =
            Pattern.compile("(?im)[\\\\`*_\\[\\]<>#|~&$@{}]|:(?=\\S)|(?<=www)\\.|^[-+=:]|(?<=^\\d{1,9})[.)]");

    private static final String RIGHT_TO_LEFT_MARK = "\u200F";

    private final boolean rightToLeft;

    Markdown(boolean rightToLeft) {
        this.rightToLeft = rightToLeft;
    }

    String heading(int level, String text) {
        return "#".repeat(level) + " " + inline(text) + "\n\n";
    }

    /** Nothing, for no text. */
    String paragraph(String text) {
        return text.isEmpty() ? "" : escape(text) + "\n\n";
    }

    String emphasis(String text) {
        return "*" + inline(text) + "*\n\n";
    }

    /** A paragraph that starts with a name in bold. */
    String attributed(String name, String text) {
        return "**" + inline(name) + ":** " + escape(text) + "\n\n";
    }

    String quotation(String text) {
        return text.isEmpty() ? "" : "> " + escape(text).replace("\n", "\n> ") + "\n\n";
    }

    /** Indentation goes, since it would make a block of code. */
    private String escape(String text) {
        return MARKUP.matcher(
                        text.lines().map(String::strip).map(this::directed).collect(Collectors.joining("\n")))
                .replaceAll("\\\\$0");
    }

    private String inline(String text) {
        return escape(text).replace('\n', ' ');
    }

    /** A reader takes a line's direction from its first letter, which may be of a foreign name. */
    private String directed(String line) {
        return rightToLeft && Bidi.getBaseDirection(line) == Bidi.LTR ? RIGHT_TO_LEFT_MARK + line : line;
    }
}
