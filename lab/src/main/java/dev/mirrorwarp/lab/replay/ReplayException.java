package dev.mirrorwarp.lab.replay;

import java.time.Duration;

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
}
