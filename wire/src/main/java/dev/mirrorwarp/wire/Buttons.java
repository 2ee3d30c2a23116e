package dev.mirrorwarp.wire;

import dev.mirrorwarp.api.internal.Shape;
import java.util.List;

/**
 * What an encoded input has pressed: all of it, but of each number only whether it is zero. Of two inputs with the same buttons, the later
 * may take the earlier's place. Otherwise that could lose a tap.
 */
public final class Buttons {
    private Buttons() {}

    /** It decodes no record, so it runs none of a game's code. */
    public static Bytes of(Shape shape, Bytes input) {
        ByteWriter out = new ByteWriter();
        copy(shape, input.reader(), out);
        return out.toBytes();
    }

    private static void copy(Shape shape, ByteReader in, ByteWriter out) {
        if (shape instanceof Shape.Scalar scalar) {
            switch (scalar) {
                case BOOLEAN, INT, LONG -> out.bool(in.unsigned() != 0);
                case FLOAT -> out.bool(Float.intBitsToFloat(in.fixed32()) != 0);
                case DOUBLE -> out.bool(Double.longBitsToDouble(in.fixed64()) != 0);
                case TEXT -> out.bytes(in.bytes());
            }
        } else if (shape instanceof Shape.Struct struct) {
            struct.fields().forEach(field -> copy(field.shape(), in, out));
        } else if (shape instanceof Shape.Union union) {
            int tag = in.below(union.cases().size());
            copy(union.cases().get(tag), in, out.unsigned(tag));
        } else if (shape instanceof Shape.Maybe maybe) {
            copyEach(List.of(maybe.element()), in, out);
        } else if (shape instanceof Shape.ListOf list) {
            copyEach(List.of(list.element()), in, out);
        } else if (shape instanceof Shape.SetOf set) {
            copyEach(List.of(set.element()), in, out);
        } else if (shape instanceof Shape.MapOf map) {
            copyEach(List.of(map.key(), map.value()), in, out);
        } else {
            out.unsigned(in.unsigned());
        }
    }

    private static void copyEach(List<Shape> parts, ByteReader in, ByteWriter out) {
        int count = in.below(Integer.MAX_VALUE);
        out.unsigned(count);
        for (int i = 0; i < count; i++) {
            parts.forEach(part -> copy(part, in, out));
        }
    }
}
