package dev.mirrorwarp.wire.protocol;

import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.internal.Shape;
import dev.mirrorwarp.api.internal.Stepping;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a client may see and send, each with its number and its type as {@link #describe} gives it.
 *
 * @param finalOnly the names of the tables whose rows change only once that is final
 * @param step null unless the room steps
 */
public record Schema(
        String game,
        int version,
        List<Table> tables,
        List<Type> commands,
        List<Type> effects,
        List<String> finalOnly,
        @Nullable Step step) {
    public record Table(int number, String name, Bytes key, Bytes value) {}

    public record Type(int number, String name, Bytes shape) {}

    /** {@code table} names the one that holds the inputs, which need not be shown. */
    public record Step(int perSecond, String table, Bytes input) {}

    /** Describes a type's encoding, so that a client can decode it, or check that its own type has the same. */
    public static Bytes describe(Class<?> type) {
        return write(Shape.of(type, type.getSimpleName()), new ByteWriter()).toBytes();
    }

    private static ByteWriter write(Shape shape, ByteWriter out) {
        if (shape instanceof Shape.Scalar scalar) {
            out.choice(
                    switch (scalar) {
                        case BOOLEAN -> TypeTag.BOOLEAN;
                        case INT -> TypeTag.INT;
                        case LONG -> TypeTag.LONG;
                        case FLOAT -> TypeTag.FLOAT;
                        case DOUBLE -> TypeTag.DOUBLE;
                        case TEXT -> TypeTag.TEXT;
                    });
        } else if (shape instanceof Shape.Choice choice) {
            out.choice(TypeTag.ENUM).list(choice.constants(), out::text);
        } else if (shape instanceof Shape.Struct struct) {
            // Browsers get a PlayerId and an Id as strings, which can be compared and serve as keys.
            if (struct.type() == PlayerId.class) {
                out.choice(TypeTag.PLAYER);
            } else if (struct.type() == Id.class) {
                out.choice(TypeTag.ID);
            } else {
                out.choice(TypeTag.RECORD).list(struct.fields(), field -> write(field.shape(), out.text(field.name())));
            }
        } else if (shape instanceof Shape.Union union) {
            out.choice(TypeTag.UNION)
                    .list(
                            union.cases(),
                            each -> write(each, out.text(each.type().getSimpleName())));
        } else if (shape instanceof Shape.Maybe maybe) {
            write(maybe.element(), out.choice(TypeTag.OPTIONAL));
        } else if (shape instanceof Shape.ListOf list) {
            write(list.element(), out.choice(TypeTag.LIST));
        } else if (shape instanceof Shape.SetOf set) {
            write(set.element(), out.choice(TypeTag.SET));
        } else if (shape instanceof Shape.MapOf map) {
            write(map.value(), write(map.key(), out.choice(TypeTag.MAP)));
        }
        return out;
    }

    void write(ByteWriter out) {
        out.text(game).signed(version);
        out.list(
                tables,
                table -> out.unsigned(table.number)
                        .text(table.name)
                        .bytes(table.key)
                        .bytes(table.value));
        for (List<Type> types : List.of(commands, effects)) {
            out.list(types, type -> out.unsigned(type.number).text(type.name).bytes(type.shape));
        }
        out.list(finalOnly, out::text).unsigned(step == null ? 0 : step.perSecond);
        if (step != null) {
            out.text(step.table).bytes(step.input);
        }
    }

    static Schema read(ByteReader in) {
        Supplier<Type> type = () -> new Type(in.below(Integer.MAX_VALUE), in.text(), in.bytes());
        return new Schema(
                in.text(),
                (int) in.signed(),
                in.list(() -> new Table(in.below(Integer.MAX_VALUE), in.text(), in.bytes(), in.bytes())),
                in.list(type),
                in.list(type),
                in.list(in::text),
                readStep(in));
    }

    private static @Nullable Step readStep(ByteReader in) {
        int perSecond = in.below(Stepping.MAX_PER_SECOND + 1);
        return perSecond == 0 ? null : new Step(perSecond, in.text(), in.bytes());
    }
}
