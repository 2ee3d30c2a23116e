package dev.mirrorwarp.lab.replay;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.lab.input.Latencies;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.report.Numbers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What is done to the mirrors during a match, in time order. */
public record Faults(List<Fault> schedule) {
    public static final Faults NONE = new Faults(List.of());

    private static final String MS = "\\s*(\\d+(?:\\.\\d+)?)\\s*";
    private static final Pattern MOMENT = Pattern.compile("(.+)@" + MS);
    private static final Pattern PERIOD = Pattern.compile("(.+)@" + MS + "-" + MS);

    public enum Kind {
        CRASH,
        RESTART,
        ISOLATE,
        RECONNECT
    }

    /** {@code micros} is in the trace's time. */
    public record Fault(long micros, Kind kind, int mirror) {}

    /**
     * Reads the values of {@code --crash}, {@code --restart} and {@code --isolate}.
     *
     * @throws IllegalArgumentException with one line for the user, if one is wrong or they leave no majority for good
     */
    public static Faults parse(Latencies table, List<String> crashes, List<String> restarts, List<String> isolations) {
        List<Fault> downs = moments("--crash", Kind.CRASH, crashes, table);
        List<Fault> ups = moments("--restart", Kind.RESTART, restarts, table);
        List<Fault> schedule = new ArrayList<>();
        List<String> dead = new ArrayList<>();
        for (int mirror = 0; mirror < table.regions().size(); mirror++) {
            String region = table.regions().get(mirror);
            List<Fault> own = inTurn(region, of(mirror, downs), of(mirror, ups));
            schedule.addAll(own);
            if (own.size() % 2 == 1) {
                dead.add(region);
            }
        }
        for (String text : isolations) {
            Matcher parts = match("--isolate", text, PERIOD, "REGION@MS-MS, such as milan@5000-9000");
            int mirror = mirror("--isolate", parts, table);
            long from = micros("--isolate", parts.group(2));
            long to = micros("--isolate", parts.group(3));
            if (to <= from) {
                throw new IllegalArgumentException("--isolate " + text + " must end after it starts");
            }
            schedule.add(new Fault(from, Kind.ISOLATE, mirror));
            schedule.add(new Fault(to, Kind.RECONNECT, mirror));
        }
        if (2 * dead.size() >= table.regions().size()) {
            throw new IllegalArgumentException("--crash leaves no majority for good, so the match could not end: add a"
                    + " --restart for " + String.join(" or ", dead));
        }
        schedule.sort(Comparator.comparingLong(Fault::micros));
        return new Faults(List.copyOf(schedule));
    }

    boolean hasCrashes() {
        return schedule.stream().anyMatch(fault -> fault.kind == Kind.CRASH);
    }

    /** One mirror's crashes and restarts, which must alternate. */
    private static List<Fault> inTurn(String region, Queue<Fault> crashes, Queue<Fault> restarts) {
        List<Fault> turns = new ArrayList<>();
        for (boolean up = true; !crashes.isEmpty() || !restarts.isEmpty(); up = !up) {
            Fault next = (up ? crashes : restarts).poll();
            Fault other = (up ? restarts : crashes).peek();
            if (next == null || (other != null && other.micros < next.micros)) {
                String at = region + "@" + Numbers.plain((double) requireNonNull(other).micros / 1_000);
                throw new IllegalArgumentException(
                        up
                                ? "--restart " + at + " needs a --crash at that time or before: the mirror is running"
                                : "--crash " + at + " needs a --restart before it: the mirror is down already");
            }
            turns.add(next);
        }
        return turns;
    }

    private static Queue<Fault> of(int mirror, List<Fault> faults) {
        return faults.stream()
                .filter(fault -> fault.mirror == mirror)
                .sorted(Comparator.comparingLong(Fault::micros))
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    private static List<Fault> moments(String option, Kind kind, List<String> texts, Latencies table) {
        return texts.stream()
                .map(text -> match(option, text, MOMENT, "REGION@MS, such as milan@5000"))
                .map(parts -> new Fault(micros(option, parts.group(2)), kind, mirror(option, parts, table)))
                .toList();
    }

    private static Matcher match(String option, String text, Pattern form, String example) {
        Matcher parts = form.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(option + " takes " + example + ", not '" + text + "'");
        }
        return parts;
    }

    private static int mirror(String option, Matcher parts, Latencies table) {
        int mirror = table.indexOf(parts.group(1));
        if (mirror < 0) {
            throw new IllegalArgumentException(option + " names '" + parts.group(1) + "', but the mirrors are "
                    + String.join(", ", table.regions()));
        }
        return mirror;
    }

    private static long micros(String option, String text) {
        double millis = Double.parseDouble(text);
        if (millis > Trace.MAX_TIME_MILLIS) {
            throw new IllegalArgumentException(option + " takes times up to " + Trace.MAX_TIME_MILLIS + " ms");
        }
        return Math.round(1_000 * millis);
    }
}
