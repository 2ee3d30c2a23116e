package dev.mirrorwarp.lab.input;

import static dev.mirrorwarp.lab.input.InputException.quote;

import dev.mirrorwarp.lab.input.CsvSheet.Line;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns a table of round trips into {@link Latencies}. Only the cells of the chosen regions need to be right. */
final class LatencyReader {
    private final CsvSheet sheet;

    // Both are by RegionNames.fold.
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final Map<String, Line> rows = new LinkedHashMap<>();

    LatencyReader(String name, byte[] bytes) {
        sheet = new CsvSheet(
                name, bytes, LatencyReader::isHeader, "expected the same region names in the header and first column");
        Line header = sheet.header();
        for (int i = 1; i < header.width(); i++) {
            if (!header.cell(i).isEmpty() && columns.put(RegionNames.fold(header.cell(i)), i) != null) {
                throw sheet.fault(header, "region " + quote(header.cell(i)) + " has two columns");
            }
        }
        sheet.rows().forEach(row -> {
            if (row.cell(0).isEmpty()) {
                throw sheet.fault(row, "the row has no region name");
            }
            Line earlier = rows.put(RegionNames.fold(row.cell(0)), row);
            if (earlier != null) {
                throw sheet.fault(
                        row, "region " + quote(row.cell(0)) + " already has a row, on line " + earlier.number());
            }
        });
    }

    Latencies read(List<String> wanted) {
        List<Integer> chosen = choose(wanted.isEmpty() ? allRegions() : wanted);
        List<String> regions = chosen.stream().map(sheet.header()::cell).toList();
        Millis roundTrips = new Millis(sheet, row -> row.cells().stream().skip(1), Latencies.MAX_ROUND_TRIP_MILLIS);
        long[][] oneWayMicros = new long[regions.size()][regions.size()];
        for (int from = 0; from < regions.size(); from++) {
            Line row = rows.get(RegionNames.fold(regions.get(from)));
            if (row == null) {
                throw sheet.fault(sheet.header(), "region " + quote(regions.get(from)) + " has a column but no row");
            }
            for (int to = 0; to < regions.size(); to++) {
                if (from != to) {
                    String subject = "the round trip from " + regions.get(from) + " to " + regions.get(to);
                    oneWayMicros[from][to] = Math.round(roundTrips.read(row, chosen.get(to), subject) * 1000 / 2);
                }
            }
        }
        return new Latencies(regions, oneWayMicros);
    }

    private static boolean isHeader(Line line, List<Line> below) {
        Set<String> headings =
                line.cells().stream().skip(1).map(RegionNames::fold).collect(Collectors.toSet());
        return below.stream()
                .map(row -> RegionNames.fold(row.cell(0)))
                .anyMatch(name -> !name.isEmpty() && headings.contains(name));
    }

    private List<String> allRegions() {
        List<String> all = new ArrayList<>(headings());
        all.removeIf(this::isRemarks);
        rows.forEach((name, row) -> {
            if (!columns.containsKey(name)) {
                all.add(row.cell(0));
            }
        });
        if (all.size() > Latencies.MAX_REGIONS) {
            throw sheet.fault("has " + all.size() + " regions: choose at most " + Latencies.MAX_REGIONS
                    + " with --regions, such as --regions " + quote(String.join(",", all.subList(0, 2))));
        }
        return all;
    }

    /** Whether a column holds remarks and not a region: it has no row of its own, and no numbers. */
    private boolean isRemarks(String heading) {
        int column = columnOf(heading);
        return !rows.containsKey(RegionNames.fold(heading))
                && rows.values().stream().noneMatch(row -> Millis.isNumber(row.cell(column)));
    }

    /** Returns the regions' columns. */
    private List<Integer> choose(List<String> regions) {
        if (regions.size() > Latencies.MAX_REGIONS) {
            throw sheet.fault("--regions names " + regions.size() + " regions: the limit is " + Latencies.MAX_REGIONS);
        }
        List<Integer> chosen = new ArrayList<>();
        for (String region : regions) {
            int column = columnOf(region);
            String spelt = sheet.header().cell(column);
            if (chosen.contains(column)) {
                throw sheet.fault("--regions names " + quote(spelt) + " twice");
            }
            if (!RegionNames.isSafeFolder(spelt)) {
                throw sheet.fault(
                        sheet.header(), "region " + quote(spelt) + " cannot name a folder: " + RegionNames.RULE);
            }
            chosen.add(column);
        }
        return chosen;
    }

    private int columnOf(String region) {
        String name = RegionNames.fold(region);
        Integer column = columns.get(name);
        if (column != null) {
            return column;
        }
        if (name.isEmpty()) {
            throw sheet.fault("--regions holds an empty name");
        }
        Line row = rows.get(name);
        if (row != null) {
            throw sheet.fault(row, "region " + quote(row.cell(0)) + " has a row but no column");
        }
        String nearest = RegionNames.nearest(region, headings());
        throw sheet.fault(
                sheet.header(), "unknown region " + quote(region) + ": the nearest name is " + quote(nearest));
    }

    List<String> headings() {
        return columns.values().stream().map(sheet.header()::cell).toList();
    }
}
