package dev.mirrorwarp.wire;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/**
 * Reads and writes one record type's fields through method handles, which the JVM compiles as if they had been written by hand. Reflection
 * would box each number, and gather the fields in an array.
 */
final class RecordHandles {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    private RecordHandles() {}

    /** Returns {@code (ByteReader) -> Object}, given {@code (fields...) -> record}. */
    static MethodHandle reader(MethodHandle constructor, List<RecordCodec.Part> parts)
            throws ReflectiveOperationException {
        MethodHandle[] readers = new MethodHandle[parts.size()];
        for (int i = 0; i < readers.length; i++) {
            Class<?> type = parts.get(i).field().getType();
            readers[i] = type.isPrimitive()
                    ? LOOKUP.findStatic(Scalars.class, "read" + nameOf(type), methodType(type, ByteReader.class))
                    : LOOKUP.bind(parts.get(i), "read", methodType(Object.class, ByteReader.class))
                            .asType(methodType(type, ByteReader.class));
        }
        // Filters run from left to right, and all are given the one reader.
        MethodHandle filtered = MethodHandles.filterArguments(constructor, 0, readers);
        return MethodHandles.permuteArguments(
                filtered.asType(filtered.type().changeReturnType(Object.class)),
                methodType(Object.class, ByteReader.class),
                new int[readers.length]);
    }

    /** Returns {@code (Object, ByteWriter) -> void}. */
    static MethodHandle writer(List<RecordCodec.Part> parts) throws ReflectiveOperationException {
        if (parts.size() != 1) {
            // In halves, so that a long record does not nest too deep to be inlined.
            int half = parts.size() / 2;
            return half == 0
                    ? MethodHandles.empty(methodType(void.class, Object.class, ByteWriter.class))
                    : MethodHandles.foldArguments(
                            writer(parts.subList(half, parts.size())), writer(parts.subList(0, half)));
        }
        RecordCodec.Part part = parts.get(0);
        Class<?> type = part.field().getType().isPrimitive() ? part.field().getType() : Object.class;
        MethodType writes = methodType(void.class, type, ByteWriter.class);
        return MethodHandles.filterArguments(
                type.isPrimitive()
                        ? LOOKUP.findStatic(Scalars.class, "write", writes)
                        : LOOKUP.bind(part, "write", writes),
                0,
                LOOKUP.unreflectGetter(part.field()).asType(methodType(type, Object.class)));
    }

    private static String nameOf(Class<?> primitive) {
        return Character.toUpperCase(primitive.getName().charAt(0))
                + primitive.getName().substring(1);
    }
}
