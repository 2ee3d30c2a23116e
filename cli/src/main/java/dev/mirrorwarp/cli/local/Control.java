package dev.mirrorwarp.cli.local;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * Something that the panel can set: by a menu if it has choices, and otherwise by a slider from 0.
 *
 * @param setter must not block, and throws {@link IllegalArgumentException} at a value that is not on offer
 */
public record Control(
        String name,
        String label,
        String hint,
        String unit,
        int max,
        int step,
        List<String> choices,
        Supplier<String> getter,
        Consumer<String> setter) {

    public static Control slider(String name, String unit, int max, int step, IntSupplier getter, IntConsumer setter) {
        return new Control(
                name, name, "", unit, max, step, List.of(), () -> String.valueOf(getter.getAsInt()), text -> {
                    if (!text.matches("[0-9]{1,9}") || Integer.parseInt(text) > max) {
                        throw new IllegalArgumentException(name + " is a whole number from 0 to " + max);
                    }
                    setter.accept(Integer.parseInt(text));
                });
    }

    public static Control menu(String name, List<String> choices, Supplier<String> getter, Consumer<String> setter) {
        return new Control(name, name, "", "", 0, 0, choices, getter, setter);
    }

    public Control described(String label, String hint) {
        return new Control(name, label, hint, unit, max, step, choices, getter, setter);
    }
}
