package dev.mirrorwarp.lab.input;

import java.util.regex.Pattern;

/** An input that is wrong or ambiguous. The message is one line for the user: {@code FILE:LINE: cause}. */
public final class InputException extends RuntimeException {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
    private static final int MAX_QUOTED_LENGTH = 60;

    /** For a fault of the whole file. */
    public InputException(String file, String cause) {
        super(printable(file + ": " + cause));
    }

    /** For a fault on one line, counted from 1. */
    public InputException(String file, long line, String cause) {
        this(file + ":" + line, cause);
    }

    /** Users' text as one line, with nothing that a terminal would act on. */
    public static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("?");
    }

    /** Users' text, short enough for a message. */
    static String quote(String text) {
        return text.codePointCount(0, text.length()) <= MAX_QUOTED_LENGTH
                ? "'" + text + "'"
                : "'" + text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_LENGTH)) + "...'";
    }
}
