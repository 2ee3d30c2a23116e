package dev.mirrorwarp.wire;

import dev.mirrorwarp.api.internal.Shape;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record: its fields in order, with nothing between them. */
final class RecordCodec implements Codec<Object> {
    private record Part(String subject, Field field, Codec<Object> codec, boolean holdsSetOrMap) {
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
                parts[i] = new Part(
                        name + "." + declared.name(),
                        field,
                        Codecs.of(declared.shape()),
                        holdsSetOrMap(declared.shape()));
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
                if (parts[i].holdsSetOrMap) {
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

    /**
     * Refuses a record whose constructor copies a set or map into hash order. A rule that iterated it would behave
     * differently in each JVM, whereas this check fails alike in all of them.
     */
    private static void requireOrdered(Part part, Object kept, Object given) {
        if (kept == given) {
            return;
        }
        Set<Object> decoded = Collections.newSetFromMap(new IdentityHashMap<>());
        setsAndMapsIn(given).forEach(decoded::add);
        if (setsAndMapsIn(kept)
                .anyMatch(
                        each -> !decoded.contains(each) && ORDERED.stream().noneMatch(type -> type.isInstance(each)))) {
            throw new MalformedException(
                    part.subject + " is copied by its record's constructor into a collection with no"
                            + " fixed order: keep it as it is, since stored sets and maps are already immutable");
        }
    }

    /** Records within are left out: each is checked as it is read. */
    private static Stream<Object> setsAndMapsIn(@Nullable Object value) {
        Stream<?> within = Stream.empty();
        if (value instanceof Map<?, ?> map) {
            within = Stream.concat(map.keySet().stream(), map.values().stream());
        } else if (value instanceof Collection<?> collection) {
            within = collection.stream();
        } else if (value instanceof Optional<?> optional) {
            within = optional.stream();
        }
        Stream<Object> nested = within.flatMap(RecordCodec::setsAndMapsIn);
        return value instanceof Set || value instanceof Map ? Stream.concat(Stream.of(value), nested) : nested;
    }

    private static boolean holdsSetOrMap(Shape shape) {
        return shape instanceof Shape.SetOf
                || shape instanceof Shape.MapOf
                || (shape instanceof Shape.ListOf list && holdsSetOrMap(list.element()))
                || (shape instanceof Shape.Maybe maybe && holdsSetOrMap(maybe.element()));
    }
}
