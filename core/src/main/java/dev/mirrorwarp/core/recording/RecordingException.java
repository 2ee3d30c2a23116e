package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.wire.plain.UnfitException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A recording cannot be read or written. The message is one line for the user, and names no file. */
public final class RecordingException extends RuntimeException {
    public RecordingException(String message) {
        super(message);
    }

    public RecordingException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Whatever goes wrong with bytes that passed their checksum, they are not what a mirror wrote. */
    static <T extends @Nullable Object> T reading(Supplier<T> work) {
        try {
            return work.get();
        } catch (RecordingException e) {
            throw e;
        } catch (UnfitException e) {
            throw new RecordingException("it does not fit this game: " + e.getMessage(), e);
        } catch (RuntimeException e) {
            throw new RecordingException("it is damaged: its contents make no sense", e);
        }
    }
}
