package dev.mirrorwarp.cli.serve;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;

/** Finds the lines of a game's own source in a stack trace. */
public final class GameLines {
    private static final int MAX_LINES = 5;
    private static final int MAX_CAUSES = 10;

    private GameLines() {}

    /** Such as {@code Rules.java:57}, innermost first. They are those of the deepest cause that has any. */
    public static List<String> of(Throwable thrown) {
        return Stream.iterate(thrown, cause -> cause != null, Throwable::getCause)
                .limit(MAX_CAUSES)
                .map(cause -> Stream.of(cause.getStackTrace())
                        .filter(GameLines::isInGamesJar)
                        .map(frame -> requireNonNull(frame.getFileName()) + ":" + frame.getLineNumber())
                        .distinct()
                        .limit(MAX_LINES)
                        .toList())
                .reduce(List.of(), (outer, inner) -> inner.isEmpty() ? outer : inner);
    }

    /** The JDK's classes are in modules, and ours have a loader with a name. */
    private static boolean isInGamesJar(StackTraceElement frame) {
        return frame.getModuleName() == null
                && frame.getClassLoaderName() == null
                && frame.getFileName() != null
                && frame.getLineNumber() > 0;
    }
}
