package dev.mirrorwarp.story.script;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Collects what is wrong with one file, so that its author hears of it all at once. A warning does not stop play. */
final class Mistakes {
    static final int MAX = 100;

    private record Mistake(int line, String message) {}

    private final String file;
    private final Set<Mistake> found = new LinkedHashSet<>();

    private final Set<Warning> warnings = new LinkedHashSet<>();

    /** Counts repeats too: an alias can repeat a mistake that is slow to explain thousands of times. */
    private int noted;

    Mistakes(String file) {
        this.file = file;
    }

    void add(int line, String message) {
        if (noted++ == MAX) {
            throw fatal(line, "stopped after " + MAX + " mistakes");
        }
        found.add(new Mistake(line, message));
    }

    void warn(int line, String message) {
        warnings.add(new Warning(line, message));
    }

    List<Warning> warnings() {
        return List.copyOf(warnings);
    }

    /** For a mistake after which nothing more can be read. */
    StoryException fatal(int line, String message) {
        found.add(new Mistake(line, message));
        return report();
    }

    void requireNone() {
        if (!found.isEmpty()) {
            throw report();
        }
    }

    private StoryException report() {
        return new StoryException(found.stream()
                .sorted(Comparator.comparingInt(Mistake::line))
                .map(each -> (file + ":" + each.line + ": " + each.message).replaceAll("\\R|\\p{Cc}", " "))
                .collect(Collectors.joining("\n")));
    }
}
