package dev.mirrorwarp.cli.dev;

/** A game did not build. The message is what its author needs to see, on any number of lines. */
public final class BuildException extends Exception {
    BuildException(String message) {
        super(message);
    }
}
