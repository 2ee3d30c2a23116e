package dev.mirrorwarp.cli;

import java.math.BigDecimal;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Refuses an option's value that is out of range, NaN included. */
record Bounds(CommandSpec spec) {
    double between(String option, double value, double min, double max) {
        if (!(value >= min && value <= max)) {
            throw refuse(option + " must be from " + plain(min) + " to " + plain(max));
        }
        return value;
    }

    /** Takes milliseconds, from 0 up. */
    long micros(String option, double millis, double maxMillis) {
        return Math.round(1_000 * between(option, millis, 0, maxMillis));
    }

    ParameterException refuse(String cause) {
        return new ParameterException(spec.commandLine(), cause);
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
