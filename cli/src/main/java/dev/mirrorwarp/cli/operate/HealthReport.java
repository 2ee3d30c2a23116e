package dev.mirrorwarp.cli.operate;

import dev.mirrorwarp.server.admin.MirrorStatus;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statuses that some mirrors report, and the problems found in them. */
public record HealthReport(List<MirrorStatus> mirrors, double maxLagMs) {
    /** Empty if the mesh is healthy. */
    public List<String> problems() {
        Set<String> problems = new LinkedHashSet<>();
        for (MirrorStatus mirror : mirrors) {
            Double lag = mirror.finalityLagMs();
            if (!mirror.serving()) {
                problems.add(mirror.name() + " is not serving");
            } else if (lag != null && lag > maxLagMs) {
                problems.add(mirror.name() + " has a finality lag of " + millis(lag));
            }
            if (mirror.holdup() != null) {
                problems.add("finality is held up: " + mirror.holdup().describe());
            }
            mirror.problems().forEach(problem -> problems.add(mirror.name() + " " + problem));
            mirror.quarantineCauses()
                    .forEach((room, cause) -> problems.add("room \"" + room + "\" is quarantined: " + cause));
            if (mirror.serving()
                    && mirror.quarantinedRooms() > mirror.quarantineCauses().size()) {
                problems.add(mirror.quarantinedRooms() + (mirror.quarantinedRooms() == 1 ? " room is" : " rooms are")
                        + " quarantined"
                        + (mirror.quarantineCauses().isEmpty() ? " (--token-file shows which, and why)" : " in all"));
            }
            for (MirrorStatus.Peer peer : mirror.members()) {
                if (!peer.heard()) {
                    problems.add(mirror.name() + " does not hear " + peer.name());
                } else if (mirror.serving() && !peer.active()) {
                    problems.add(peer.name() + " is not active");
                }
                if (peer.troubled()
                        && mirrors.stream().noneMatch(asked -> asked.name().equals(peer.name()))) {
                    problems.add(peer.name()
                            + " has stuck effects, bad keys or a limit reached: name its admin port to see which");
                }
            }
        }
        if (mirrors.stream().map(MirrorStatus::game).distinct().count() > 1) {
            problems.add("the mirrors run different games or versions");
        } else if (serving().count() > 1) {
            Optional<Long> cut = commonCut();
            if (cut.isEmpty()) {
                problems.add("the mirrors have no recent final cut in common");
            } else if (serving()
                            .map(mirror -> mirror.hashes().get(cut.get()))
                            .distinct()
                            .count()
                    > 1) {
                problems.add("the hashes of cut " + cut.get() + " differ");
            }
        }
        return List.copyOf(problems);
    }

    public void print(PrintWriter out) {
        Optional<Long> cut = commonCut();
        List<List<String>> own = new ArrayList<>();
        List<List<String>> links = new ArrayList<>();
        own.add(List.of(
                "mirror",
                "game",
                "state",
                "epoch",
                "clients",
                "rooms",
                "awake",
                "finality lag",
                cut.map(number -> "hash of cut " + number).orElse("hash")));
        links.add(List.of("from", "to", "state", "round trip", "clock offset"));
        List<List<String>> backlogs = new ArrayList<>();
        backlogs.add(List.of("from", "to mesh", "messages waiting", "oldest"));
        for (MirrorStatus mirror : mirrors) {
            mirror.backlogs()
                    .forEach(backlog -> backlogs.add(List.of(
                            mirror.name(),
                            backlog.mesh(),
                            String.valueOf(backlog.messages()),
                            backlog.messages() == 0
                                    ? "-"
                                    : String.format(Locale.ROOT, "%.1f s", backlog.ageSeconds()))));
            own.add(List.of(
                    mirror.name(),
                    mirror.game(),
                    !mirror.serving()
                            ? "not serving"
                            : mirror.name().equals(mirror.leader()) ? "serving, leads" : "serving",
                    String.valueOf(mirror.epoch()),
                    String.valueOf(mirror.clients()),
                    String.valueOf(mirror.rooms()),
                    String.valueOf(mirror.awakeRooms()),
                    millis(mirror.finalityLagMs()),
                    cut.map(mirror.hashes()::get).orElse("-")));
            mirror.members().stream()
                    .filter(peer -> !peer.name().equals(mirror.name()))
                    .forEach(peer -> links.add(List.of(
                            mirror.name(),
                            peer.name(),
                            !peer.heard() ? "silent" : peer.active() ? "active" : "outside",
                            millis(peer.roundTripMs()),
                            millis(peer.clockOffsetMs()))));
        }
        print(own, out);
        print(links, out);
        print(backlogs, out);
    }

    private Stream<MirrorStatus> serving() {
        return mirrors.stream().filter(MirrorStatus::serving);
    }

    /** A cut's hash covers all before it, so the latest is the only one to compare. */
    private Optional<Long> commonCut() {
        return serving()
                .flatMap(mirror -> mirror.hashes().keySet().stream())
                .filter(cut -> serving().allMatch(mirror -> mirror.hashes().containsKey(cut)))
                .max(Comparator.naturalOrder());
    }

    private static String millis(@Nullable Double millis) {
        return millis == null ? "-" : String.format(Locale.ROOT, "%.1f ms", millis);
    }

    private static void print(List<List<String>> table, PrintWriter out) {
        if (table.size() == 1) {
            return;
        }
        String format = IntStream.range(0, table.get(0).size())
                .map(column -> table.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + width + "s")
                .collect(Collectors.joining("  "));
        table.forEach(row -> out.println(
                FailureMessages.printable(String.format(format, row.toArray())).stripTrailing()));
        out.println();
    }
}
