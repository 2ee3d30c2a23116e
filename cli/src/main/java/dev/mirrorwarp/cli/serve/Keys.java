package dev.mirrorwarp.cli.serve;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The settings that there are, and what a misspelt one may have meant. */
final class Keys {
    static final String PREFIX = "MIRRORWARP_";
    static final String ANY = "*";

    /** No key ends in "port" or "host", so none can clash with the variables that Kubernetes sets for each service. */
    static final List<String> ALL = List.of(
            "name",
            "listen",
            "game.builtin",
            "game.jar",
            "game.class",
            "game.file",
            "game.options.*",
            "mesh.secret",
            "mesh.secret_file",
            "mesh.listen",
            "datagrams.enabled",
            "datagrams.listen",
            "datagrams.address",
            "mirrors.*.address",
            "mirrors.*.url",
            "meshes.name",
            "meshes.secret",
            "meshes.secret_file",
            "meshes.urls.*",
            "meshes.trust",
            "meshes.abandon_rooms",
            "storage.directory",
            "storage.memory",
            "recordings.directory",
            "recordings.keep_days",
            "recordings.max_mb",
            "auth.guests",
            "auth.class",
            "auth.jwt.secret",
            "auth.jwt.secret_file",
            "auth.jwt.keys_file",
            "auth.jwt.keys_url",
            "auth.jwt.issuer",
            "auth.jwt.audience",
            "tls.certificate",
            "tls.key",
            "http.pages",
            "http.origins",
            "http.trusted_proxies",
            "admin.listen",
            "admin.token",
            "admin.token_file",
            "log.format",
            "limits.connections",
            "limits.connections_per_address",
            "limits.join_timeout_ms",
            "limits.idle_timeout_ms",
            "limits.updates_per_second",
            "limits.commands_per_second",
            "limits.rooms",
            "limits.room_mb",
            "limits.guest_mb",
            "limits.rule_timeout_ms",
            "limits.threads",
            "engine.scheme",
            "engine.shedding",
            "engine.deadline_ms",
            "engine.weight",
            "engine.min_obsolete_ms",
            "engine.max_obsolete_ms",
            "engine.pmax_obsolete",
            "engine.min_valid_ms",
            "engine.max_valid_ms",
            "engine.pmax_valid");

    static final List<List<String>> PATHS = ALL.stream().map(Keys::path).toList();

    private static final int MAX_COMPARED_LENGTH = 100;

    private Keys() {}

    static List<String> path(String key) {
        return List.of(key.split("\\.", -1));
    }

    /** The settings that are at or under a path. */
    static List<List<String>> under(List<String> path) {
        return PATHS.stream()
                .filter(key -> key.size() >= path.size()
                        && IntStream.range(0, path.size())
                                .allMatch(i ->
                                        key.get(i).equals(ANY) || key.get(i).equals(path.get(i))))
                .toList();
    }

    static String variable(List<String> path) {
        return PREFIX + String.join("_", path).toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
    }

    /**
     * Advice for a path whose last step is unknown. It suggests a similar name in the same table, or the same name in
     * another, or else lists the choices.
     */
    static String advice(List<String> path) {
        int last = path.size() - 1;
        List<String> siblings = under(path.subList(0, last)).stream()
                .map(key -> key.get(last))
                .distinct()
                .toList();
        Optional<String> elsewhere = Optional.of(ALL.stream()
                        .filter(key -> path(key).contains(path.get(last)))
                        .map(key -> key.replace(ANY, "NAME"))
                        .collect(Collectors.joining(" or ")))
                .filter(keys -> !keys.isEmpty());
        return closest(path.get(last), siblings)
                .or(() -> elsewhere)
                .map(meant -> "did you mean " + meant + "?")
                .orElse("choose among " + String.join(", ", siblings));
    }

    /**
     * The choice with the smallest edit distance, if that is small. Otherwise, a choice that adds words before or
     * after.
     */
    static Optional<String> closest(String word, Collection<String> choices) {
        String typed =
                word.substring(0, Math.min(word.length(), MAX_COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
        ToIntFunction<String> slips = choice -> distance(typed, choice.toLowerCase(Locale.ROOT));
        return choices.stream()
                .filter(choice -> slips.applyAsInt(choice) <= Math.min(3, 1 + choice.length() / 6))
                .min(Comparator.comparingInt(slips))
                .or(() -> choices.stream()
                        .filter(choice -> ("_" + choice.toLowerCase(Locale.ROOT) + "_").contains("_" + typed + "_"))
                        .findFirst());
    }

    /** Counts letters added, dropped, changed or swapped. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int changed = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(changed, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], 1 + cost[i - 2][j - 2]);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
