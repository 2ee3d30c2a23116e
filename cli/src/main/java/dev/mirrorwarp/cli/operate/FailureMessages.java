package dev.mirrorwarp.cli.operate;

import java.net.ConnectException;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.concurrent.CompletionException;

/** Says in a few words what went wrong with a file or a connection. */
public final class FailureMessages {
    private FailureMessages() {}

    public static String causeOf(Throwable failure) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return causeOf(failure.getCause());
        } else if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder";
        } else if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof FileAlreadyExistsException) {
            return "it exists already";
        } else if (failure instanceof WebSocketHandshakeException refused) {
            return "HTTP status " + refused.getResponse().statusCode();
        } else if (failure instanceof ConnectException) {
            return "cannot connect";
        }
        return printable(Objects.requireNonNullElse(
                failure.getMessage(), failure.getClass().getSimpleName()));
    }

    /** Makes untrusted text safe to print on one line of a terminal. */
    public static String printable(String text) {
        return text.replaceAll("\\R|\\p{Cc}|\\p{Cf}", " ");
    }
}
