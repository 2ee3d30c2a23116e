package dev.mirrorwarp.lab.input;

import static dev.mirrorwarp.lab.input.InputException.quote;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A CSV file as a header and rows of trimmed cells. Titles above the header, empty rows and comments are left out. */
final class CsvSheet {
    private static final int MAX_CELL_LENGTH = 1 << 20;
    private static final int MAX_TITLE_LINES = 20;
    private static final char UNDECODABLE = 0xFFFD;
    private static final char BYTE_ORDER_MARK = 0xFEFF;
    private static final char ZERO_WIDTH_SPACE = 0x200B;

    record Line(long number, List<String> cells) {
        String cell(int column) {
            return cells.get(column);
        }

        /** The count of cells up to the last that holds something. */
        int width() {
            int width = cells.size();
            while (width > 0 && cell(width - 1).isEmpty()) {
                width--;
            }
            return width;
        }

        boolean isBlankOrComment() {
            return width() == 0 || (cells.size() == 1 && cell(0).startsWith("#"));
        }
    }

    private final String name;
    private final byte[] bytes;
    private final char separator;
    private final Line header;

    /**
     * Finds the header, and with it the separator.
     *
     * @param isHeader judges a line, given some of those below it
     * @param noHeader the cause to give if no line passes
     */
    CsvSheet(String name, byte[] bytes, BiPredicate<Line, List<Line>> isHeader, String noHeader) {
        this.name = name;
        this.bytes = bytes;
        InputException fault = null;
        for (char candidate : new char[] {',', ';', '\t', '|'}) {
            List<Line> top = new ArrayList<>();
            try {
                lines(candidate).limit(MAX_TITLE_LINES + 2).forEach(top::add);
            } catch (InputException e) {
                // A wrong separator makes quotes look misplaced, so this is no error yet. If the separator is right,
                // rows() reports it.
                fault = fault == null ? e : fault;
            }
            for (int i = 0; i < top.size(); i++) {
                if (isHeader.test(top.get(i), top.subList(i + 1, top.size()))) {
                    separator = candidate;
                    header = top.get(i);
                    return;
                }
            }
        }
        throw fault != null
                ? fault
                : lines(',')
                        .findFirst()
                        .map(first -> fault(first, noHeader))
                        .orElseGet(() -> new InputException(name, "the file is empty"));
    }

    static byte[] load(Path file, int maxBytes) {
        String name = file.toString();
        if (Files.isDirectory(file)) {
            throw new InputException(name, "is a folder, not a file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            // A pipe has no size, so the read is bounded too.
            if (Files.size(file) <= maxBytes) {
                byte[] bytes = in.readNBytes(maxBytes + 1);
                if (bytes.length <= maxBytes) {
                    return bytes;
                }
            }
            throw new InputException(name, "is larger than the limit of " + (maxBytes >> 20) + " MiB");
        } catch (NoSuchFileException e) {
            throw new InputException(name, "no such file");
        } catch (AccessDeniedException e) {
            throw new InputException(name, "permission denied");
        } catch (IOException e) {
            throw new InputException(name, "cannot be read: " + e.getMessage());
        }
    }

    char separator() {
        return separator;
    }

    Line header() {
        return header;
    }

    /** The lines below the header. Each has a cell under every heading. */
    Stream<Line> rows() {
        return lines(separator).filter(line -> line.number() > header.number()).map(this::requireAligned);
    }

    InputException fault(Line line, String cause) {
        return new InputException(name, line.number(), cause);
    }

    InputException fault(String cause) {
        return new InputException(name, cause);
    }

    /**
     * Refuses a line with too many cells, even empty ones: an extra cell may be the only sign of an unquoted decimal
     * comma.
     */
    private Line requireAligned(Line line) {
        int count = line.cells().size();
        if (count < header.width() || count > header.cells().size()) {
            String advice = count < header.width()
                    ? "keep the separators of empty cells"
                    : "remove the extra ones, or quote a cell that holds the separator";
            throw fault(line, "expected " + header.width() + " cells as in the header, found " + count + ": " + advice);
        }
        if (line.width() > header.width()) {
            throw fault(line, quote(line.cell(line.width() - 1)) + " is in a column that has no heading");
        }
        return line;
    }

    private Stream<Line> lines(char separator) {
        Iterator<CsvRecord> records = CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(MAX_CELL_LENGTH)
                .ofCsvRecord(new ByteArrayInputStream(bytes))
                .iterator();
        return Stream.generate(() -> next(records))
                .takeWhile(Optional::isPresent)
                .map(record -> line(record.orElseThrow()))
                .filter(line -> !line.isBlankOrComment());
    }

    private Optional<CsvRecord> next(Iterator<CsvRecord> records) {
        try {
            return records.hasNext() ? Optional.of(records.next()) : Optional.empty();
        } catch (CsvParseException e) {
            throw unparsable(e);
        }
    }

    /** FastCSV gives the line and the cause only as text. */
    private InputException unparsable(CsvParseException e) {
        String detail = String.valueOf(e.getCause() == null ? e : e.getCause());
        String cause = detail.contains("maximum")
                ? "a cell or row is too long: is a quote left open?"
                : "a quote is misplaced or left open: write a quote inside a quoted cell twice";
        Matcher line = Pattern.compile("line (\\d+)").matcher(String.valueOf(e.getMessage()));
        return new InputException(name, line.find() ? Long.parseLong(line.group(1)) : 1, cause);
    }

    private Line line(CsvRecord record) {
        List<String> cells = new ArrayList<>(record.getFieldCount());
        for (String cell : record.getFields()) {
            if (cell.indexOf(UNDECODABLE) >= 0 || cell.indexOf(0) >= 0) {
                throw new InputException(name, record.getStartingLineNumber(), "not UTF-8 text: save it as CSV UTF-8");
            }
            cells.add(trim(cell));
        }
        return new Line(record.getStartingLineNumber(), cells);
    }

    /** Unlike {@link String#strip}, also drops the invisible characters that come with text pasted from a page. */
    static String trim(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isInvisible(text.charAt(from))) {
            from++;
        }
        while (from < to && isInvisible(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    private static boolean isInvisible(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == BYTE_ORDER_MARK || c == ZERO_WIDTH_SPACE;
    }
}
