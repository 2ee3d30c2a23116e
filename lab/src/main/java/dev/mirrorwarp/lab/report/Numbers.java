package dev.mirrorwarp.lab.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as reports write them, whatever the locale. */
public final class Numbers {
    private Numbers() {}

    /** To ten significant digits, without an exponent or trailing zeros. */
    public static String plain(double value) {
        return round(value, 10);
    }

    /** To three significant digits, or to a whole number if that has more. */
    public static String brief(double value) {
        return Math.abs(value) >= 100
                ? String.format(Locale.ROOT, "%,.0f", value)
                : new BigDecimal(value).round(new MathContext(3)).toPlainString();
    }

    /** A share from 0 to 1, as a percentage with its sign. */
    public static String percent(double share) {
        return plain(100 * share) + "%";
    }

    public static String round(double value, int digits) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }
}
