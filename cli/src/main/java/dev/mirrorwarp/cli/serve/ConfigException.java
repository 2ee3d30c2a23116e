package dev.mirrorwarp.cli.serve;

import dev.mirrorwarp.story.script.StoryException;

/** A configuration cannot be served. The message is one line, which says where and why. */
public final class ConfigException extends RuntimeException {
    ConfigException(String message) {
        super(message.replaceAll("\\R|\\p{Cc}", " "));
    }

    /** Keeps a line for each of a story's mistakes. */
    ConfigException(StoryException mistakes) {
        super(mistakes.getMessage());
    }
}
