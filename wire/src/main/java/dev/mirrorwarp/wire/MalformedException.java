package dev.mirrorwarp.wire;

/** Bytes that are not the encoding of what was expected. */
public final class MalformedException extends RuntimeException {
    public MalformedException(String cause) {
        // Anyone who can reach a socket can cause one, so it must be cheap.
        super(cause, null, false, false);
    }
}
