package dev.mirrorwarp.lab.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares and vets the names of regions, which become the names of folders. */
final class RegionNames {
    static final String RULE = "use at most " + Latencies.MAX_REGION_NAME_BYTES
            + " bytes, none of / \\ : * ? \" < > |, no final dot and no device name such as NUL";

    private static final Pattern SPACES = Pattern.compile("\\h+");

    /** What any of Linux, macOS and Windows refuses, so that results can be copied between them. */
    private static final Pattern UNSAFE = Pattern.compile(
            "(?i)[/\\\\:*?\"<>|\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]|\\.$|^(con|prn|aux|nul|com\\d|lpt\\d)(\\.|$)");

    private RegionNames() {}

    /** Gives names that look alike, or that some file systems take for one, the same text. */
    static String fold(String name) {
        String spaced = SPACES.matcher(CsvSheet.trim(name)).replaceAll(" ");
        return Normalizer.normalize(spaced, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    static boolean isSafeFolder(String name) {
        return name.getBytes(UTF_8).length <= Latencies.MAX_REGION_NAME_BYTES
                && !UNSAFE.matcher(name).find();
    }

    static String nearest(String name, List<String> known) {
        String folded = fold(name);
        // A prefix of a known name has a large edit distance, but is surely the name that was meant.
        return known.stream()
                .filter(each -> fold(each).contains(folded))
                .findFirst()
                .orElseGet(() -> Collections.min(known, Comparator.comparingInt(each -> edits(folded, fold(each)))));
    }

    /** The Levenshtein distance between the starts of two names. */
    private static int edits(String a, String b) {
        int length = Math.min(b.length(), Latencies.MAX_REGION_NAME_BYTES);
        int[] costs = IntStream.rangeClosed(0, length).toArray();
        for (int i = 0; i < Math.min(a.length(), Latencies.MAX_REGION_NAME_BYTES); i++) {
            int diagonal = costs[0]++;
            for (int j = 1; j <= length; j++) {
                int replace = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[length];
    }
}
