package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.PageModel.Line;
import dev.mirrorwarp.story.stage.PageModel.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes the finished story as Markdown. A rule does it, so it is the same on every mirror. */
final class TranscriptWriter {
    private static final int PIECE = 8_000;

    /** What could start markup, HTML, an entity or an automatic link, anywhere or at the start of a line. */
    private static final Pattern MARKUP =
            Pattern.compile("(?im)[\\\\`*_\\[\\]<>#|~&$@{}]|:(?=\\S)|(?<=www)\\.|^[-+=:]|(?<=^\\d{1,9})[.)]");

    private TranscriptWriter() {}

    static void publish(Story story, PageModel.Ending ending, World world) {
        List<String> blocks = new ArrayList<>(List.of("# " + inline(story.title()), escape(story.intro())));
        blocks.add("*With "
                + story.roles().stream().map(role -> inline(role.name())).collect(Collectors.joining(", ")) + ".*");
        StringBuilder text = new StringBuilder(
                blocks.stream().filter(block -> !block.isEmpty()).collect(Collectors.joining("\n\n")));
        Tone previous = Tone.PROSE;
        for (Line line : world.scan(Narrator.CHRONICLE).values()) {
            text.append(line.tone() == Tone.STEP && previous == Tone.STEP ? "\n" : "\n\n")
                    .append(line.heading().isEmpty() ? "" : "**" + inline(line.heading()) + ":** ")
                    .append(escape(line.text()));
            previous = line.tone();
        }
        text.append("\n\n## ")
                .append(inline(ending.name()))
                .append("\n\n")
                .append(escape(ending.text()))
                .append('\n');
        for (int start = 0, number = 0; start < text.length(); number++) {
            int end = Math.min(start + PIECE, text.length());
            end += Character.isHighSurrogate(text.charAt(end - 1)) ? 1 : 0;
            world.put(PageModel.BOOK, number, text.substring(start, end));
            start = end;
        }
    }

    /** Indentation goes, since it would make a block of code. */
    private static String escape(String text) {
        return MARKUP.matcher(text.lines().map(String::strip).collect(Collectors.joining("\n")))
                .replaceAll("\\\\$0");
    }

    private static String inline(String text) {
        return escape(text).replace('\n', ' ');
    }
}
