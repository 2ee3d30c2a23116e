package dev.mirrorwarp.lab.input;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** A recorded match: its players' commands, in time order. */
public final class Trace {
    public static final int MAX_FILE_BYTES = 128 << 20;
    public static final long MAX_TIME_MILLIS = Duration.ofDays(7).toMillis();

    /** A row's keys, in UTF-8 and with a space after each, stay under this, so that the row fits in an event. */
    public static final int KEY_BYTES_LIMIT = 32 << 10;

    private final List<TraceRow> rows;

    /** Each row's time as the file gave it, which may be finer than {@link TraceRow#micros()}. */
    private final double[] timesMillis;

    /** Makes a trace of rows that are in time order. */
    public Trace(List<TraceRow> rows) {
        this(rows, rows.stream().mapToDouble(row -> row.micros() / 1000.0).toArray());
    }

    Trace(List<TraceRow> rows, double[] timesMillis) {
        this.rows = List.copyOf(rows);
        this.timesMillis = timesMillis;
    }

    /**
     * Reads a CSV file. Its rows are sorted stably by time, and then numbered from 1.
     *
     * @throws InputException if it is unreadable, wrong, ambiguous or past a limit
     */
    public static Trace read(Path file) {
        return new TraceReader(file).read();
    }

    public List<TraceRow> rows() {
        return rows;
    }

    /** Returns the rows whose time is less than {@code millis}. They keep their numbers. */
    public Trace until(double millis) {
        int count = 0;
        while (count < rows.size() && timesMillis[count] < millis) {
            count++;
        }
        return new Trace(rows.subList(0, count), Arrays.copyOf(timesMillis, count));
    }

    /** Returns the players in order of first appearance. */
    public List<String> players() {
        return rows.stream().map(TraceRow::player).distinct().toList();
    }
}
