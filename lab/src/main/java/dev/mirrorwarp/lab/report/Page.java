package dev.mirrorwarp.lab.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** A report. Its script builds the page from this record and inserts every string as text, so none needs escaping. */
public record Page(String title, Verdict verdict, String lead, List<Tile> tiles, List<Section> sections) {
    public static final String FILE = "report.html";

    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    /**
     * What a reader who reads nothing else should know.
     *
     * @param good whether it is plainly good news
     */
    public record Verdict(String headline, String text, boolean good) {}

    /** A headline figure. */
    public record Tile(String value, String label) {}

    public record Section(String title, List<String> paragraphs, List<Chart> charts, List<Grid> grids) {}

    /**
     * A table.
     *
     * @param textColumns how many columns come before those that hold numbers
     */
    public record Grid(String title, List<String> header, int textColumns, List<List<String>> rows) {}

    /** One document, which loads nothing. */
    public String html() {
        // Without a "<", no string can end the script element that holds it.
        String json = JsonMapper.shared().writeValueAsString(this).replace("<", "\\u003c");
        return resource("page.html")
                .formatted(
                        resource(UPLOT + "dist/uPlot.min.css") + resource("page.css"),
                        json,
                        "/* " + resource(UPLOT + "LICENSE") + " */\n" + resource(UPLOT + "dist/uPlot.iife.min.js"),
                        resource("page.js"));
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
