package dev.mirrorwarp.story.script;

import java.util.Map;

/**
 * A name, with what a sentence must know to agree with it.
 *
 * @param gender {@code feminine}, {@code masculine} or {@code neuter}, or {@code other} if the author gave none
 * @param forms the author's own inflections of it, such as the accusative
 */
public record Noun(String name, String gender, boolean plural, Map<String, String> forms) {
    /** A name that nothing has to agree with. */
    public static Noun of(String name) {
        return new Noun(name, "other", false, Map.of());
    }
}
