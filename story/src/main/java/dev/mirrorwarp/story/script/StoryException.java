package dev.mirrorwarp.story.script;

/** A story that cannot be played. Its message has a line for each mistake: {@code FILE:LINE: message}. */
public final class StoryException extends RuntimeException {
    StoryException(String lines) {
        super(lines, null, false, false);
    }
}
