package dev.mirrorwarp.cli.dev;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first few faults of one kind. A fault recurs for each player, key and mirror, so each line of source gets one entry. */
final class Problems {
    private static final int MAX_COUNT = 20;
    private static final int MAX_LENGTH = 1_000;
    private static final Pattern LINE = Pattern.compile("[^\\s:]+\\.\\w+:[0-9]+");

    private final Map<String, String> byLine = new LinkedHashMap<>();
    private final Consumer<String> onNew;

    Problems(Consumer<String> onNew) {
        this.onNew = onNew;
    }

    /** Any thread may call it. The text may be a player's, so control characters other than line ends are dropped. */
    synchronized void add(String problem) {
        String text =
                problem.substring(0, Math.min(problem.length(), MAX_LENGTH)).replaceAll("[\\p{Cc}&&[^\\n]]", " ");
        Matcher line = LINE.matcher(text);
        if (byLine.size() < MAX_COUNT && byLine.putIfAbsent(line.find() ? line.group() : text, text) == null) {
            onNew.accept(text);
        }
    }

    synchronized List<String> list() {
        return List.copyOf(byLine.values());
    }
}
