package dev.mirrorwarp.story.script;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How the author's words are compared: loosely. */
public final class Words {
    private static final Pattern GAP = Pattern.compile("(?U)[\\s_]+|(?<=\\p{L})-(?=\\p{L})");
    private static final Pattern TRIMMINGS = Pattern.compile("^(the|an?) |(?<=[^.])\\.$");

    /** Marks of direction, soft hyphens, joiners and variation selectors, which editors and keyboards add unseen. */
    private static final Pattern UNSEEN = Pattern.compile("[\\p{Cf}\\uFE00-\\uFE0F]");

    private static final int MAX_LISTED = 16;
    private static final int MAX_QUOTED = 80;

    private Words() {}

    /** Puts some of the author's words in a message, shortened if need be. */
    public static String quote(String words) {
        boolean fits = words.codePointCount(0, words.length()) <= MAX_QUOTED;
        return '"' + (fits ? words : words.substring(0, words.offsetByCodePoints(0, MAX_QUOTED)) + "…") + '"';
    }

    /** Drops the differences of case, spacing and Unicode form. */
    static String fold(String text) {
        String plain = Normalizer.normalize(UNSEEN.matcher(text).replaceAll(""), Normalizer.Form.NFKC)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT)
                .replace("i\u0307", "i")
                .replace('’', '\'');
        return GAP.matcher(plain).replaceAll(" ").strip();
    }

    /** The same for all ways of writing one name. */
    public static String id(String name) {
        return trim(fold(name));
    }

    /** Drops an article and a full stop from folded text. */
    static String trim(String folded) {
        return TRIMMINGS.matcher(folded).replaceAll("");
    }

    /** Ends a message about an unknown word. */
    static String suggest(String word, Collection<String> known) {
        return closest(word, known)
                .map(near -> "did you mean " + quote(near) + "?")
                .orElseGet(() -> "choose from: "
                        + known.stream().limit(MAX_LISTED).collect(Collectors.joining(", "))
                        + (known.size() > MAX_LISTED ? ", …" : ""));
    }

    /** Prefers a slip of the keyboard, and then a name that has the word in it or is in it. */
    static Optional<String> closest(String word, Collection<String> known) {
        String typed = id(word);
        int tolerance = Math.max(1, (typed.length() + 1) / 3);
        return known.stream()
                .filter(each -> Math.abs(id(each).length() - typed.length()) <= tolerance)
                .filter(each -> distance(typed, id(each)) <= tolerance)
                .min(Comparator.comparingInt(each -> distance(typed, id(each))))
                .or(() -> known.stream()
                        .filter(each -> contains(id(each), typed) || contains(typed, id(each)))
                        .findFirst());
    }

    private static boolean contains(String whole, String words) {
        return (" " + whole + " ").contains(" " + words + " ");
    }

    /** Counts insertions, deletions, changes and swaps of neighbours. */
    static int distance(String from, String to) {
        int[][] cost = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int change = from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1;
                cost[i][j] = Math.min(cost[i - 1][j - 1] + change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[from.length()][to.length()];
    }
}
