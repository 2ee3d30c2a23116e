package dev.mirrorwarp.lab.input;

import static dev.mirrorwarp.lab.input.InputException.quote;

import dev.mirrorwarp.lab.input.CsvSheet.Line;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a sheet's milliseconds, written with a decimal point or a decimal comma. Most numbers have one reading. For one
 * like 1,234, which has two, the sheet's other numbers decide; if they do not, it is refused.
 */
final class Millis {
    private static final int MAX_LENGTH = 64;

    private enum Notation {
        POINT('.', ','),
        COMMA(',', '.');

        private final char mark;
        private final Pattern number;
        private final Pattern grouping;

        Notation(char mark, char thousands) {
            String gap = "[\\h'’" + thousands + "]";
            String whole = "(?:\\d*|[1-9]\\d{0,2}(?:" + gap + "\\d{3})+)";
            this.mark = mark;
            this.grouping = Pattern.compile(gap);
            this.number = Pattern.compile(
                    "(?i)([+-]?(?=[.,]?\\d)" + whole + "(?:[" + mark + "]\\d*)?(?:e[+-]?\\d+)?)\\h*(?:ms)?");
        }

        /** Returns NaN for text that is no number in this notation. */
        double read(String text) {
            Matcher match = number.matcher(text);
            return text.length() <= MAX_LENGTH && match.matches()
                    ? Double.parseDouble(
                            grouping.matcher(match.group(1)).replaceAll("").replace(mark, '.'))
                    : Double.NaN;
        }
    }

    private final CsvSheet sheet;
    private final Function<Line, Stream<String>> numbers;
    private final long max;
    private @Nullable Set<Notation> notations;

    /** {@code numbers} gives those of a row's cells that should hold one. */
    Millis(CsvSheet sheet, Function<Line, Stream<String>> numbers, long max) {
        this.sheet = sheet;
        this.numbers = numbers;
        this.max = max;
    }

    static boolean isNumber(String text) {
        return Stream.of(Notation.values()).anyMatch(each -> !Double.isNaN(each.read(text)));
    }

    /** Returns the cell's number, from 0 to the maximum. */
    double read(Line line, int column, String subject) {
        String text = line.cell(column);
        if (text.isEmpty()) {
            throw sheet.fault(line, subject + " is empty");
        }
        double value = Notation.POINT.read(text);
        double other = Notation.COMMA.read(text);
        if (Double.isNaN(value)) {
            value = other;
        } else if (!Double.isNaN(other) && other != value) {
            value = choose(line, text, subject).read(text);
        }
        if (Double.isNaN(value)) {
            throw sheet.fault(line, subject + " is " + quote(text) + ", not a number of milliseconds");
        }
        if (value < 0 || value > max) {
            throw sheet.fault(line, subject + " is " + quote(text) + ", outside the range of 0 to " + max + " ms");
        }
        return Math.abs(value); // Negative zero would sort first.
    }

    private Notation choose(Line line, String text, String subject) {
        if (notations == null) {
            notations =
                    sheet.rows().flatMap(numbers).flatMap(Millis::onlyNotation).collect(Collectors.toSet());
        }
        if (notations.size() == 1) {
            return notations.iterator().next();
        }
        // Spreadsheets separate by semicolons where the comma is the decimal mark, and the point groups thousands.
        if (notations.isEmpty() && text.contains(".") && sheet.separator() != ';') {
            return Notation.POINT;
        }
        throw sheet.fault(
                line,
                subject + " is " + quote(text) + ", which could be decimals or thousands: write "
                        + text.replaceAll("[.,](\\d{3})", ".$10") + " or " + text.replaceAll("[.,]", ""));
    }

    private static Stream<Notation> onlyNotation(String text) {
        List<Notation> fitting = Stream.of(Notation.values())
                .filter(each -> !Double.isNaN(each.read(text)))
                .toList();
        return fitting.size() == 1 ? fitting.stream() : Stream.empty();
    }
}
