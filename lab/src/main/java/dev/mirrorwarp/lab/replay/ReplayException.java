package dev.mirrorwarp.lab.replay;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A replay could not be finished. The message is one line for the user. */
public final class ReplayException extends RuntimeException {
    ReplayException(String message) {
        super(message);
    }

    static ReplayException noMesh(Duration limit) {
        return new ReplayException("the mesh was not up after " + limit.toSeconds() + " s: too little gets through");
    }

    static ReplayException stalled(Duration limit) {
        return new ReplayException("nothing became final for " + limit.toSeconds() + " s: too little gets through");
    }

    static ReplayException leftOut(List<String> mirrors, Duration limit) {
        return new ReplayException(String.join(" and ", mirrors) + " did not get back into the mesh in "
                + limit.toSeconds() + " s: too little gets through");
    }

    public static ReplayException cannotWrite(Path out, IOException cause) {
        // These two give a file's name for a message.
        String reason = cause.getMessage();
        if (cause instanceof FileAlreadyExistsException) {
            reason += " is not a folder";
        } else if (cause instanceof AccessDeniedException) {
            reason += " is not writable";
        }
        return new ReplayException("cannot write to " + out + ": " + reason);
    }
}
