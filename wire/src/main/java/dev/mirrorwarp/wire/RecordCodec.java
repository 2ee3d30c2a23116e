package dev.mirrorwarp.wire;

import dev.mirrorwarp.api.internal.Shape;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/** A record: its fields in order, with nothing between them. */
final class RecordCodec implements Codec<Object> {
    private record Part(String subject, Field field, Codec<Object> codec) {
        Object of(Object record) {
            try {
                return Codecs.present(field.get(record), subject);
            } catch (IllegalAccessException e) {
                throw new LinkageError(subject + " was made accessible", e);
            }
        }
    }

    private static final List<Class<?>> ORDERED = List.of(
            SortedSet.class, SortedMap.class, LinkedHashSet.class, LinkedHashMap.class, EnumSet.class, EnumMap.class);

    private final String name;
    private final Constructor<?> constructor;
    private final Part[] parts;

    RecordCodec(Shape.Struct shape) {
        Class<?> type = shape.type();
        name = type.getSimpleName();
        parts = new Part[shape.fields().size()];
        Class<?>[] types = new Class<?>[parts.length];
        try {
            for (int i = 0; i < parts.length; i++) {
                Shape.Field declared = shape.fields().get(i);
                // The field and not its accessor, which a record may override.
                Field field = type.getDeclaredField(declared.name());
                field.setAccessible(true);
                types[i] = field.getType();
                parts[i] = new Part(name + "." + declared.name(), field, Codecs.of(declared.shape()));
            }
            constructor = type.getDeclaredConstructor(types);
            constructor.setAccessible(true);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name + " is not a well-formed record", e);
        }
    }

    @Override
    public void write(Object record, ByteWriter out) {
        Codecs.present(record, name);
        for (Part part : parts) {
            part.codec.write(part.of(record), out);
        }
    }

    @Override
    public Object read(ByteReader in) {
        Object[] fields = new Object[parts.length];
        for (int i = 0; i < parts.length; i++) {
            fields[i] = parts[i].codec.read(in);
        }
        try {
            Object record = constructor.newInstance(fields);
            for (int i = 0; i < parts.length; i++) {
                if (fields[i] instanceof Set || fields[i] instanceof Map) {
                    requireOrdered(parts[i], parts[i].of(record), fields[i]);
                }
            }
            return record;
        } catch (InvocationTargetException e) {
            if (e.getTargetException() instanceof Error error) {
                throw error;
            }
            throw new MalformedException(
                    name + " refused its fields: " + e.getTargetException().getMessage());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name + " was made accessible", e);
        }
    }

    @Override
    public int compare(Object a, Object b) {
        Codecs.present(a, name);
        Codecs.present(b, name);
        for (Part part : parts) {
            int order = part.codec.compare(part.of(a), part.of(b));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    /** A rule that iterated a hashed copy would do something else in each JVM. Failing in all of them keeps one history. */
    private static void requireOrdered(Part part, Object kept, Object given) {
        if (kept != given && ORDERED.stream().noneMatch(type -> type.isInstance(kept))) {
            throw new MalformedException(
                    part.subject + " is copied by its record's constructor into a collection with no"
                            + " fixed order: keep it as it is, since stored sets and maps are already immutable");
        }
    }
}
