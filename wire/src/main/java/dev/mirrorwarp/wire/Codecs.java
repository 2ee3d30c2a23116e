package dev.mirrorwarp.wire;

import dev.mirrorwarp.api.internal.Shape;
import java.util.Comparator;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds the codec for a shape. */
final class Codecs {
    private Codecs() {}

    static Codec<Object> of(Shape shape) {
        if (shape instanceof Shape.Scalar scalar) {
            return erase(scalar(scalar));
        } else if (shape instanceof Shape.Choice choice) {
            return erase(choice(choice));
        } else if (shape instanceof Shape.Struct struct) {
            return new RecordCodec(struct);
        } else if (shape instanceof Shape.Union union) {
            return new UnionCodec(union);
        } else if (shape instanceof Shape.Maybe maybe) {
            return erase(Containers.optional(of(maybe.element())));
        } else if (shape instanceof Shape.ListOf list) {
            return erase(Containers.list(of(list.element())));
        } else if (shape instanceof Shape.SetOf set) {
            return erase(Containers.set(of(set.element())));
        }
        Shape.MapOf map = (Shape.MapOf) shape;
        return erase(Containers.map(of(map.key()), of(map.value())));
    }

    static <T> Codec<T> from(BiConsumer<T, ByteWriter> writer, Function<ByteReader, T> reader, Comparator<T> order) {
        return new Codec<>() {
            @Override
            public void write(T value, ByteWriter out) {
                writer.accept(present(value, "a value"), out);
            }

            @Override
            public T read(ByteReader in) {
                return reader.apply(in);
            }

            @Override
            public int compare(T a, T b) {
                return order.compare(present(a, "a value"), present(b, "a value"));
            }
        };
    }

    static <T> T present(@Nullable T value, String subject) {
        if (value == null) {
            throw new IllegalArgumentException(subject + " is null: use Optional for what may be absent");
        }
        return value;
    }

    private static Codec<?> scalar(Shape.Scalar scalar) {
        return switch (scalar) {
            case BOOLEAN -> from((value, out) -> out.bool(value), ByteReader::bool, Boolean::compare);
            case INT -> from((value, out) -> out.signed(value), Codecs::readInt, Integer::compare);
            case LONG -> from((value, out) -> out.signed(value), ByteReader::signed, Long::compare);
            case FLOAT ->
                from((value, out) -> out.fixed32(Float.floatToIntBits(value)), Codecs::readFloat, Float::compare);
            case DOUBLE ->
                from((value, out) -> out.fixed64(Double.doubleToLongBits(value)), Codecs::readDouble, Double::compare);
            case TEXT -> from((value, out) -> out.text(value), ByteReader::text, String::compareTo);
        };
    }

    private static Codec<Enum<?>> choice(Shape.Choice choice) {
        Object[] constants = choice.type().getEnumConstants();
        return from(
                (value, out) -> out.choice(value),
                in -> (Enum<?>) in.choice(constants),
                Comparator.comparingInt(Enum::ordinal));
    }

    private static int readInt(ByteReader in) {
        long value = in.signed();
        if (value != (int) value) {
            throw new MalformedException(value + " is too large for an int");
        }
        return (int) value;
    }

    private static float readFloat(ByteReader in) {
        int bits = in.fixed32();
        float value = Float.intBitsToFloat(bits);
        requireCanonical(Float.floatToIntBits(value) == bits);
        in.requireAllowed(value);
        return value;
    }

    private static double readDouble(ByteReader in) {
        long bits = in.fixed64();
        double value = Double.longBitsToDouble(bits);
        requireCanonical(Double.doubleToLongBits(value) == bits);
        in.requireAllowed(value);
        return value;
    }

    private static void requireCanonical(boolean sameBits) {
        if (!sameBits) {
            throw new MalformedException("a NaN is not the canonical one");
        }
    }

    @SuppressWarnings("unchecked") // Values reach a codec only from a field of its shape.
    private static Codec<Object> erase(Codec<?> codec) {
        return (Codec<Object>) codec;
    }
}
