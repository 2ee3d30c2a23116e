package dev.mirrorwarp.wire.plain;

import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.Schema;
import dev.mirrorwarp.wire.protocol.TypeTag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    final TypeTag kind;
    final List<String> names = new ArrayList<>();
    final List<Form> parts = new ArrayList<>();

    private Form(ByteReader in) {
        kind = in.choice(TypeTag.values());
        switch (kind) {
            case ENUM -> names.addAll(in.list(in::text));
            case RECORD, UNION -> {
                for (int left = in.count(); left > 0; left--) {
                    names.add(in.text());
                    parts.add(new Form(in));
                }
            }
            case OPTIONAL, LIST, SET -> parts.add(new Form(in));
            case MAP -> parts.addAll(List.of(new Form(in), new Form(in)));
            default -> {}
        }
    }

    public static Form of(Bytes description) {
        return new Form(description.reader());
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

    private @Nullable Object read(ByteReader in) {
        return switch (kind) {
            case BOOLEAN -> in.bool();
            case INT, LONG -> in.signed();
            case FLOAT -> number(Float.intBitsToFloat(in.fixed32()));
            case DOUBLE -> number(Double.longBitsToDouble(in.fixed64()));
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
