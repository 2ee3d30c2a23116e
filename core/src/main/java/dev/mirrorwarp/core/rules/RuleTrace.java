package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which of a game's functions did what in one run, and at which line. It takes a stack trace for each write, so only a rule that
 * has been found at fault is traced. Each answer is like {@code Rules.java:57: onCreate}, or else names all functions that ran.
 */
final class RuleTrace {
    private final Set<String> functions = new LinkedHashSet<>();
    private final Map<Key, String> rowWriters = new HashMap<>();
    private final Map<Integer, String> tableWriters = new HashMap<>();
    private final List<String> emitters = new ArrayList<>();
    private @Nullable String rejecter;
    private @Nullable String running;

    void enter(String function) {
        functions.add(function);
        running = function;
    }

    void exit() {
        running = null;
    }

    void wrote(Key row) {
        if (running != null) {
            String site = here();
            rowWriters.put(row, site);
            tableWriters.put(row.table(), site);
        }
    }

    void emitted() {
        emitters.add(here());
    }

    void rejected() {
        rejecter = here();
    }

    /** The key itself may differ from run to run, and then its table has to do. */
    String writerOf(Key row) {
        return rowWriters.getOrDefault(row, tableWriters.getOrDefault(row.table(), all()));
    }

    String emitterOf(int index) {
        return index < emitters.size() ? emitters.get(index) : all();
    }

    String rejecter() {
        return rejecter == null ? all() : rejecter;
    }

    private String here() {
        String line = SourceLine.in(new Throwable().getStackTrace()).orElse(null);
        return running == null ? all() : line == null ? running : line + ": " + running;
    }

    private String all() {
        return functions.isEmpty() ? "a rule" : String.join(" or ", functions);
    }
}
