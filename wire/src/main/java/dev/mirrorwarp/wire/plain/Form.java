package dev.mirrorwarp.wire.plain;

import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.protocol.Schema;
import dev.mirrorwarp.wire.protocol.TypeTag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A type as {@link Schema#describe} gives it, which is enough to decode its values into plain data.
 *
 * <p>A record is a map, and one of a sealed interface has its name under {@code case}. Ids and enums are strings, as are NaN
 * and the infinities. An optional is its value or null, and one that holds another is wrapped under {@code value}. A set is
 * a list, and a map a list of pairs.
 */
public final class Form {
    static final String CASE = "case";
    static final String VALUE = "value";

    /** In place of a count of steps, this says that a double follows. */
    static final long UNROUNDED = 1L << 51;

    private static final double MAX_STEPS = 0x1p50;
    private static final int MAX_DEPTH = 100;

    final TypeTag kind;
    final List<String> names = new ArrayList<>();
    final List<Form> parts = new ArrayList<>();
    /** What a field of this form is where it is left out. */
    final @Nullable Bytes fallback;
    /** For a rounded number, how many steps make 1. */
    private final double scale;

    private Form(ByteReader in, int depth) {
        if (depth > MAX_DEPTH) {
            throw new MalformedException("a type is nested over " + MAX_DEPTH + " deep");
        }
        TypeTag first = in.choice(TypeTag.values());
        fallback = first == TypeTag.DEFAULT ? in.bytes() : null;
        kind = fallback == null ? first : in.choice(TypeTag.values());
        scale = kind == TypeTag.ROUNDED ? Double.longBitsToDouble(in.fixed64()) : 1;
        switch (kind) {
            case ENUM -> names.addAll(in.list(in::text));
            case RECORD, UNION -> {
                for (int left = in.count(); left > 0; left--) {
                    names.add(in.text());
                    parts.add(new Form(in, depth + 1));
                }
            }
            case OPTIONAL, LIST, SET -> parts.add(new Form(in, depth + 1));
            case MAP -> parts.addAll(List.of(new Form(in, depth + 1), new Form(in, depth + 1)));
            default -> {}
        }
        if (kind == TypeTag.DEFAULT
                || !(scale > 0 && Double.isFinite(scale))
                || (kind == TypeTag.UNION && parts.stream().anyMatch(part -> part.kind != TypeTag.RECORD))) {
            throw new MalformedException("a type's description makes no sense");
        }
    }

    /** Throws {@link MalformedException} if it is no description. */
    public static Form of(Bytes description) {
        ByteReader in = description.reader();
        Form form = new Form(in, 0);
        in.requireEnd();
        return form;
    }

    public static Form of(Class<?> type) {
        return of(Schema.describe(type));
    }

    /**
     * Decodes a value.
     *
     * @throws MalformedException if it is not of this form
     */
    public @Nullable Object decode(Bytes value) {
        ByteReader in = value.reader();
        Object plain = read(in);
        in.requireEnd();
        return plain;
    }

    /** Of a record's fields, those that cannot be left out. */
    public List<String> requiredFields() {
        return IntStream.range(0, names.size())
                .filter(i -> parts.get(i).isRequired())
                .mapToObj(names::get)
                .toList();
    }

    boolean isRequired() {
        return fallback == null && kind != TypeTag.OPTIONAL;
    }

    /** Reads one value, and returns its bytes. */
    Bytes take(ByteReader in) {
        int from = in.position();
        skip(in);
        return in.since(from);
    }

    void skip(ByteReader in) {
        switch (kind) {
            case FLOAT, DOUBLE, ROUNDED -> readReal(in);
            case TEXT, PLAYER -> in.skipBytes();
            case ID -> {
                in.signed();
                in.signed();
            }
            case RECORD -> parts.forEach(part -> part.skip(in));
            case UNION -> parts.get(in.below(parts.size())).skip(in);
            case OPTIONAL, LIST, SET, MAP -> {
                for (int left = readCount(in); left > 0; left--) {
                    parts.forEach(part -> part.skip(in));
                }
            }
            default -> in.unsigned();
        }
    }

    /** How many elements an optional or a collection has. */
    int readCount(ByteReader in) {
        return kind == TypeTag.OPTIONAL ? in.below(2) : in.count();
    }

    boolean isWhole() {
        return kind == TypeTag.INT || kind == TypeTag.LONG;
    }

    boolean isReal() {
        return kind == TypeTag.FLOAT || kind == TypeTag.DOUBLE || kind == TypeTag.ROUNDED;
    }

    double readReal(ByteReader in) {
        if (kind == TypeTag.FLOAT) {
            return Float.intBitsToFloat(in.fixed32());
        }
        long steps = kind == TypeTag.ROUNDED ? in.signed() : UNROUNDED;
        return steps == UNROUNDED ? Double.longBitsToDouble(in.fixed64()) : (double) steps / scale;
    }

    void writeReal(double value, ByteWriter out) {
        if (kind == TypeTag.FLOAT) {
            out.fixed32(Float.floatToIntBits((float) value));
        } else if (kind == TypeTag.DOUBLE) {
            out.fixed64(Double.doubleToLongBits(value));
        } else if (Math.abs(value * scale) <= MAX_STEPS) {
            out.signed(Math.round(value * scale));
        } else {
            out.signed(UNROUNDED).fixed64(Double.doubleToLongBits(value));
        }
    }

    private @Nullable Object read(ByteReader in) {
        return switch (kind) {
            case BOOLEAN -> in.bool();
            case INT, LONG -> in.signed();
            case FLOAT, DOUBLE, ROUNDED -> number(readReal(in));
            case DEFAULT -> throw new AssertionError("a default is no type");
            case TEXT, PLAYER -> in.text();
            case ID -> new Id(in.signed(), in.signed()).toString();
            case ENUM -> names.get(in.below(names.size()));
            case RECORD -> readFields(in, new LinkedHashMap<>());
            case UNION -> {
                int number = in.below(names.size());
                yield parts.get(number).readFields(in, new LinkedHashMap<>(Map.of(CASE, names.get(number))));
            }
            case OPTIONAL -> {
                Form element = parts.get(0);
                yield !in.bool()
                        ? null
                        : element.kind == TypeTag.OPTIONAL
                                ? Collections.singletonMap(VALUE, element.read(in))
                                : element.read(in);
            }
            case LIST, SET, MAP -> {
                List<@Nullable Object> elements = new ArrayList<>();
                for (int left = in.count(); left > 0; left--) {
                    Object first = parts.get(0).read(in);
                    elements.add(
                            kind == TypeTag.MAP
                                    ? Arrays.asList(first, parts.get(1).read(in))
                                    : first);
                }
                yield elements;
            }
        };
    }

    private Map<String, @Nullable Object> readFields(ByteReader in, Map<String, @Nullable Object> fields) {
        for (int i = 0; i < names.size(); i++) {
            fields.put(names.get(i), parts.get(i).read(in));
        }
        return fields;
    }

    private static Object number(double value) {
        return Double.isFinite(value) ? (Object) value : Double.toString(value);
    }
}
