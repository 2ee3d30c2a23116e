package dev.mirrorwarp.cli.serve;

/** A configuration cannot be served. The message is one line, which says where and why. */
public final class ConfigException extends RuntimeException {
    ConfigException(String message) {
        super(message.replaceAll("\\R|\\p{Cc}", " "));
    }
}
