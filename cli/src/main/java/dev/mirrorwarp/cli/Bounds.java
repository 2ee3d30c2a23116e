package dev.mirrorwarp.cli;

import dev.mirrorwarp.lab.report.Numbers;
import java.time.Duration;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Refuses an option's value that is out of range, NaN included. */
record Bounds(CommandSpec spec) {
    double between(String option, double value, double min, double max) {
        if (!(value >= min && value <= max)) {
            throw refuse(option + " must be from " + Numbers.plain(min) + " to " + Numbers.plain(max));
        }
        return value;
    }

    /** Takes a whole number, from 1 up. */
    int count(String option, int value, int max) {
        return (int) between(option, value, 1, max);
    }

    /** Takes milliseconds, from 0 up. */
    long micros(String option, double millis, double maxMillis) {
        return Math.round(1_000 * between(option, millis, 0, maxMillis));
    }

    Duration deadline(double millis) {
        return Duration.ofNanos(1_000 * Math.round(1_000 * between("--deadline", millis, 1, 60_000)));
    }

    /** Whether the user gave this option. */
    boolean has(String option) {
        return spec.commandLine().getParseResult().hasMatchedOption(option);
    }

    ParameterException refuse(String cause) {
        return new ParameterException(spec.commandLine(), cause);
    }
}
