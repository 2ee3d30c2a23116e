package dev.mirrorwarp.cli.web;

import java.util.List;

/** Reads the labels of charts. They are painted on canvases, so it notes where each one goes. */
public final class ChartLabels {
    private static final String RECORD = """
            const pen = CanvasRenderingContext2D.prototype;
            const { fillText, clearRect } = pen;
            pen.clearRect = function (...area) {
              this.canvas.labels = [];
              clearRect.apply(this, area);
            };
            pen.fillText = function (text, x, y) {
              const size = this.measureText(text);
              const { b: turn, e: dx, f: dy } = this.getTransform();
              if (turn === 0 && text !== "") this.canvas.labels?.push({
                text: `${text}`,
                left: dx + x - size.actualBoundingBoxLeft,
                right: dx + x + size.actualBoundingBoxRight,
                top: dy + y - size.actualBoundingBoxAscent,
                bottom: dy + y + size.actualBoundingBoxDescent,
              });
              fillText.call(this, text, x, y);
            };
            """;

    private static final String READ = """
            const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            return [...document.querySelectorAll(".uplot canvas")].flatMap(({ labels = [], width, height }) => labels
              .filter((it) => !arguments[0] || it.left < 0 || it.top < 0 || it.right > width || it.bottom > height
                || labels.some((other) => overlap(it, other)))
              .map((it) => it.text));
            """;

    private final Browser browser;

    /** For the pages that the browser's tab opens from now on. */
    public ChartLabels(Browser browser) {
        this.browser = browser;
        browser.preload("{" + RECORD + "}");
    }

    public List<String> all() {
        return read(false);
    }

    /** Those that are cut off, or lie on another. */
    public List<String> unreadable() {
        return read(true);
    }

    private List<String> read(boolean onlyUnreadable) {
        return ((List<?>) browser.script(READ, onlyUnreadable))
                .stream().map(String::valueOf).toList();
    }
}
