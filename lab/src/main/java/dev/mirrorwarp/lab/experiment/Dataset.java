package dev.mirrorwarp.lab.experiment;

import dev.mirrorwarp.lab.report.Numbers;
import java.util.List;
import java.util.stream.Stream;

/**
 * One CSV file of results.
 *
 * @param keys the columns that say what was played
 * @param costMicros of a rule run, in every row
 */
record Dataset(String file, List<String> keys, long costMicros) {
    /** One row's keys. */
    record Setting(Dataset dataset, List<String> values) {}

    /** Takes a string or a number for each key. */
    Setting row(Object... values) {
        return new Setting(
                this,
                Stream.of(values)
                        .map(value ->
                                value instanceof Number number ? Numbers.plain(number.doubleValue()) : value.toString())
                        .toList());
    }
}
