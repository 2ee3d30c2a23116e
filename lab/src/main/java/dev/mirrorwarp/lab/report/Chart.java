package dev.mirrorwarp.lab.report;

import java.util.List;

/** Lines over a shared horizontal axis. */
public record Chart(String title, String note, String xLabel, Axis y, List<Series> series, List<Band> bands) {
    public Chart(String title, String note, String xLabel, Axis y, List<Series> series) {
        this(title, note, xLabel, y, series, List.of());
    }

    /** A stretch of the horizontal axis that is shaded, in a colour of the {@link Series}' palette. */
    public record Band(String label, int colour, double from, double to) {}

    /**
     * The vertical axis, which starts at 0 unless it is {@code cropped}.
     *
     * @param linearBelow above this the axis is logarithmic; 0 for one that is linear throughout
     */
    public record Axis(String label, double linearBelow, boolean cropped) {
        public static Axis linear(String label) {
            return new Axis(label, 0, false);
        }

        public static Axis logarithmic(String label, double linearBelow) {
            return new Axis(label, linearBelow, false);
        }
    }

    /**
     * One line.
     *
     * @param colour a place in the palette, so that one thing has one colour in every chart
     */
    public record Series(String label, int colour, boolean dashed, List<Point> points) {
        /** The colour of what is there for comparison only. */
        public static final int GREY = -1;
    }

    /** A point, with an error bar that reaches {@code margin} above and below it. */
    public record Point(double x, double y, double margin) {
        public Point(double x, double y) {
            this(x, y, 0);
        }

        /** Breaks a line, as does any point whose height is not a number. */
        public static Point gap(double x) {
            return new Point(x, Double.NaN);
        }
    }
}
