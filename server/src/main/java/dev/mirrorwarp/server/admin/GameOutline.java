package dev.mirrorwarp.server.admin;

import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.internal.Kind;
import dev.mirrorwarp.api.internal.Shape;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.KindRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code /v1/game} says: enough of the game for the console to offer its tables, and a form for each server command.
 *
 * @param records which rooms this mirror records
 */
record GameOutline(String records, List<KindOutline> kinds) {
    record KindOutline(String name, List<String> tables, List<CommandOutline> commands) {}

    record CommandOutline(String name, List<FieldOutline> fields) {}

    /**
     * A field of a server command.
     *
     * @param example a value of its type, as plain data
     * @param choices all its values, if they are few
     */
    record FieldOutline(String name, String type, @Nullable Object example, List<?> choices) {}

    static GameOutline of(GameRules rules, RecordingScope recording) {
        return new GameOutline(
                recording.name().toLowerCase(Locale.ROOT),
                rules.kinds().stream()
                        .filter(KindRules::hasRooms)
                        .map(kind -> outline(kind.kind()))
                        .toList());
    }

    private static KindOutline outline(Kind kind) {
        return new KindOutline(
                kind.name(),
                kind.tables().stream().map(Table::name).toList(),
                kind.serverCommands().stream()
                        .map(command -> outline(command.type()))
                        .toList());
    }

    private static CommandOutline outline(Class<?> command) {
        Shape.Struct struct = (Shape.Struct) Shape.of(command, "command");
        return new CommandOutline(
                command.getSimpleName(),
                struct.fields().stream()
                        .map(field -> new FieldOutline(
                                field.name(),
                                nameOf(field.shape()),
                                exampleOf(field.shape()),
                                choicesOf(field.shape())))
                        .toList());
    }

    /** A menu shows an enum's constants. */
    private static String nameOf(Shape shape) {
        return shape instanceof Shape.Choice choice ? choice.type().getSimpleName() : describe(shape);
    }

    /** As the shape's own text, but without the fields of what JSON has as a string. */
    private static String describe(Shape shape) {
        if (shape instanceof Shape.Struct struct) {
            List<String> fields = struct.fields().stream()
                    .map(field -> field.name() + ": " + describe(field.shape()))
                    .toList();
            return struct.type().getSimpleName() + (isText(struct) ? "" : fields.toString());
        } else if (shape instanceof Shape.Union union) {
            return union.type().getSimpleName()
                    + union.cases().stream().map(GameOutline::describe).toList();
        } else if (shape instanceof Shape.Maybe of) {
            return "Optional<" + describe(of.element()) + ">";
        } else if (shape instanceof Shape.ListOf of) {
            return "List<" + describe(of.element()) + ">";
        } else if (shape instanceof Shape.SetOf of) {
            return "Set<" + describe(of.element()) + ">";
        } else if (shape instanceof Shape.MapOf of) {
            return "Map<" + describe(of.key()) + ", " + describe(of.value()) + ">";
        }
        return shape.toString();
    }

    private static boolean isText(Shape.Named shape) {
        return shape.type() == PlayerId.class || shape.type() == Id.class;
    }

    private static List<?> choicesOf(Shape shape) {
        if (shape instanceof Shape.Choice choice) {
            return choice.constants();
        }
        return shape == Shape.Scalar.BOOLEAN ? List.of(false, true) : List.of();
    }

    private static @Nullable Object exampleOf(Shape shape) {
        if (!choicesOf(shape).isEmpty()) {
            return choicesOf(shape).get(0);
        } else if (shape == Shape.Scalar.TEXT || (shape instanceof Shape.Named named && isText(named))) {
            return "";
        } else if (shape instanceof Shape.Scalar) {
            return 0;
        } else if (shape instanceof Shape.Struct struct) {
            return withFields(struct, new LinkedHashMap<>());
        } else if (shape instanceof Shape.Union union) {
            Shape.Struct first = union.cases().get(0);
            return withFields(
                    first, new LinkedHashMap<>(Map.of("case", first.type().getSimpleName())));
        }
        return shape instanceof Shape.Maybe ? null : List.of();
    }

    private static Object withFields(Shape.Struct struct, Map<String, @Nullable Object> fields) {
        struct.fields().forEach(field -> fields.put(field.name(), exampleOf(field.shape())));
        return fields;
    }
}
