package dev.mirrorwarp.core.rules;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where in a game's source a stack is. */
public final class SourceLine {
    private static final Pattern NOT_THE_GAME =
            Pattern.compile("(javax?|jdk|sun|com\\.sun|dev\\.mirrorwarp\\.(api|wire|core|workers))\\.");

    private SourceLine() {}

    /** The innermost line of the game's, such as {@code Rules.java:57}. */
    public static Optional<String> in(StackTraceElement[] stack) {
        return Stream.of(stack)
                .filter(frame -> frame.getFileName() != null
                        && !NOT_THE_GAME.matcher(frame.getClassName()).lookingAt())
                .findFirst()
                .map(frame -> frame.getFileName() + (frame.getLineNumber() < 0 ? "" : ":" + frame.getLineNumber()));
    }
}
