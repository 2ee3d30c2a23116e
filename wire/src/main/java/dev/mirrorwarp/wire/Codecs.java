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
            return RecordCodec.of(struct);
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
            case BOOLEAN -> Codecs.<Boolean>from(Scalars::write, Scalars::readBoolean, Boolean::compare);
            case INT -> Codecs.<Integer>from(Scalars::write, Scalars::readInt, Integer::compare);
            case LONG -> Codecs.<Long>from(Scalars::write, Scalars::readLong, Long::compare);
            case FLOAT -> Codecs.<Float>from(Scalars::write, Scalars::readFloat, Float::compare);
            case DOUBLE -> Codecs.<Double>from(Scalars::write, Scalars::readDouble, Double::compare);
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

    @SuppressWarnings("unchecked") // Values reach a codec only from a field of its shape.
    private static Codec<Object> erase(Codec<?> codec) {
        return (Codec<Object>) codec;
    }
}
