package dev.mirrorwarp.core.event;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds a choice by the name that a user wrote. */
public final class Labels {
    private Labels() {}

    /**
     * Ignores letter case and surrounding space, and takes {@code _} for {@code -}.
     *
     * @throws IllegalArgumentException with the choices, if none has that label
     */
    public static <T> T find(String kind, String name, List<T> choices, Function<T, String> label) {
        String wanted = name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        return choices.stream()
                .filter(choice -> label.apply(choice).equals(wanted))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("unknown " + kind + " '" + name + "': choose among "
                        + choices.stream().map(label).collect(Collectors.joining(", "))));
    }
}
