package dev.mirrorwarp.lab.experiment;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.mirrorwarp.lab.experiment.Dataset.Setting;
import dev.mirrorwarp.lab.report.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What was measured, by setting and measure, in the order in which they were first added. */
final class Results {
    /** The options left out a setting that was asked for. */
    static final class Missing extends RuntimeException {}

    private final Map<Setting, Map<String, List<Double>>> samples = new LinkedHashMap<>();

    /** Adds the next seed's sample. */
    Results add(Setting setting, String measure, double value) {
        samples.computeIfAbsent(setting, key -> new LinkedHashMap<>())
                .computeIfAbsent(measure, key -> new ArrayList<>())
                .add(value);
        return this;
    }

    void addAll(Results later) {
        later.samples.forEach((setting, measures) ->
                measures.forEach((measure, values) -> values.forEach(value -> add(setting, measure, value))));
    }

    /** Throws {@link Missing} if the setting was not played. */
    Estimate get(Setting setting, String measure) {
        Map<String, List<Double>> measures = samples.get(setting);
        if (measures == null) {
            throw new Missing();
        }
        return new Estimate(requireNonNull(measures.get(measure), measure));
    }

    /** Writes each dataset: its keys, the measures' means, their margins, the cost and the number of seeds. */
    void write(Path folder, int seeds) throws IOException {
        for (Dataset dataset :
                samples.keySet().stream().map(Setting::dataset).distinct().toList()) {
            List<Setting> rows = samples.keySet().stream()
                    .filter(row -> row.dataset().equals(dataset))
                    .toList();
            List<String> measures =
                    List.copyOf(requireNonNull(samples.get(rows.get(0))).keySet());
            try (CsvWriter csv = open(folder.resolve(dataset.file()))) {
                List<String> header = new ArrayList<>(dataset.keys());
                header.addAll(measures);
                measures.forEach(measure -> header.add(measure + "_ci95"));
                header.addAll(List.of("cost_ms", "seeds"));
                csv.writeRecord(header);
                for (Setting row : rows) {
                    List<String> cells = new ArrayList<>();
                    row.values().forEach(value -> cells.add(asText(value)));
                    measures.forEach(measure -> cells.add(cell(get(row, measure).mean())));
                    measures.forEach(measure -> cells.add(cell(get(row, measure).margin())));
                    cells.addAll(List.of(cell((double) dataset.costMicros() / 1_000), Integer.toString(seeds)));
                    csv.writeRecord(cells);
                }
            }
        }
    }

    static CsvWriter open(Path file) throws IOException {
        return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file);
    }

    /** Keeps a spreadsheet from taking a region's name for a formula. */
    static String asText(String value) {
        return value.matches("(?s)\\s*[=+@-].*") ? "'" + value : value;
    }

    private static String cell(double value) {
        return Double.isNaN(value) ? "" : Numbers.round(value, 6);
    }
}
