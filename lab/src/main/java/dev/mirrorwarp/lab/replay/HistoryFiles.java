package dev.mirrorwarp.lab.replay;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Writes one mirror's final history to a folder as it comes, so that a long match needs no more memory. */
final class HistoryFiles implements Recorder.History {
    static final String ORDER = "order.csv";
    static final String RESULTS = "results.csv";
    static final String STATE = "state.csv";

    private final CsvWriter order;
    private final CsvWriter results;
    private final CsvWriter state;

    HistoryFiles(Path folder) {
        try {
            Files.createDirectories(folder);
            order = open(folder.resolve(ORDER)).writeRecord("row");
            results = open(folder.resolve(RESULTS)).writeRecord("row", "result");
            state = open(folder.resolve(STATE)).writeRecord("key", "value");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static CsvWriter open(Path file) throws IOException {
        return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file);
    }

    @Override
    public void event(long row) {
        order.writeRecord(Long.toString(row));
    }

    @Override
    public void result(int row, long value) {
        results.writeRecord(Integer.toString(row), Long.toString(value));
    }

    @Override
    public void state(Map<String, Long> values) {
        values.forEach((key, value) -> state.writeRecord(key, value.toString()));
    }

    @Override
    public void close() {
        try {
            order.close();
            results.close();
            state.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
