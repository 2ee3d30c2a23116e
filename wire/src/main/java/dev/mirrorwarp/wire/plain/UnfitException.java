package dev.mirrorwarp.wire.plain;

/** Plain data does not fit the type that it is meant for. The message names the place and the cause. */
public final class UnfitException extends IllegalArgumentException {
    public UnfitException(String message) {
        super(message);
    }
}
