package dev.mirrorwarp.cli.story;

import dev.mirrorwarp.story.check.CheckReport;
import dev.mirrorwarp.story.check.Way;
import dev.mirrorwarp.story.script.Story;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Words what {@code story check} has found, for a terminal and for the author's page. Each text is one line. */
public record CheckPrinter(Path file, Story story, CheckReport report) {
    public static String oneLine(String text) {
        return text.replaceAll("\\R|\\p{Cc}", " ");
    }

    public List<String> warnings() {
        return report.warnings().stream()
                .map(warning -> oneLine(file + ":" + warning.line() + ": warning: " + warning.message()))
                .toList();
    }

    /** All but the warnings. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(summary()));
        for (CheckReport.EndingRoute route : report.routes()) {
            lines.add("");
            lines.add(oneLine("Ending \"" + route.ending().name() + "\": " + verdict(route)));
            List<String> steps = steps(route);
            for (int i = 0; i < steps.size(); i++) {
                lines.add(String.format(Locale.ROOT, "%4d. %s", i + 1, steps.get(i)));
            }
        }
        lines.add("");
        lines.addAll(notes());
        return lines;
    }

    String summary() {
        int roles = story.roles().size();
        return oneLine("%s: %s in \"%s\" (%s, %s, %s, %s, %s)"
                .formatted(
                        file,
                        report.warnings().isEmpty()
                                ? "no mistakes"
                                : count(report.warnings().size(), "warning"),
                        story.title(),
                        count(roles, "role"),
                        count(story.people().size() - roles, "npc"),
                        count(story.places().size(), "place"),
                        count(story.items().size(), "item"),
                        count(story.endings().size(), "ending")));
    }

    String verdict(CheckReport.EndingRoute route) {
        return route.way()
                .map(way -> (route.isShortest() ? "a shortest way has " : "the shortest way found has ")
                        + count(way.legs().size(), "step"))
                .orElse(report.isProof() ? "there is no way" : "no way was found");
    }

    static List<String> steps(CheckReport.EndingRoute route) {
        return route.way().map(CheckPrinter::steps).orElse(List.of());
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>();
        report.sabotage()
                .ifPresent(way -> notes.add(
                        "Players can spoil every ending, if they try: " + String.join("; ", steps(way)) + "."));
        if (report.unchecked() > 0) {
            notes.add("The search did not get to " + count(report.unchecked(), "part")
                    + " of the story, which it has not checked.");
        }
        notes.add(
                report.isComplete()
                        ? "The search played all " + count(report.states(), "state") + " of the story."
                        : "The bound stopped the search after " + count(report.states(), "state")
                                + ", so it may have missed shorter ways, and traps. Raise it with \"story check --bound\".");
        return notes;
    }

    private static List<String> steps(Way way) {
        return way.legs().stream().map(leg -> oneLine(leg.text())).toList();
    }

    private static String count(int number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
