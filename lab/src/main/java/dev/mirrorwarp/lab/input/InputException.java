package dev.mirrorwarp.lab.input;

import java.util.regex.Pattern;

/** An input that is wrong or ambiguous. The message is one line for the user: {@code FILE:LINE: cause}. */
public final class InputException extends RuntimeException {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
    private static final int MAX_QUOTED_LENGTH = 60;

    /** For a fault of the whole file. */
    public InputException(String file, String cause) {
        super(UNPRINTABLE.matcher(file + ": " + cause).replaceAll("?"));
    }

    /** For a fault on one line, counted from 1. */
    public InputException(String file, long line, String cause) {
        this(file + ":" + line, cause);
    }

    /** Users' text, short enough for a message. */
    static String quote(String text) {
        return text.codePointCount(0, text.length()) <= MAX_QUOTED_LENGTH
                ? "'" + text + "'"
                : "'" + text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_LENGTH)) + "...'";
    }
}
