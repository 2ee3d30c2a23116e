package dev.mirrorwarp.story.script;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** A story that cannot be played. Its message has a line for each mistake: {@code FILE:LINE: message}. */
public final class StoryException extends RuntimeException {
    StoryException(String lines) {
        super(lines, null, false, false);
    }

    /** One line for each mistake. */
    public List<String> lines() {
        return requireNonNull(getMessage()).lines().toList();
    }
}
