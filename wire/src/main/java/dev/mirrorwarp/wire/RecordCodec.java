package dev.mirrorwarp.wire;

import dev.mirrorwarp.api.internal.Shape;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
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
    record Part(String subject, Field field, Codec<Object> codec, boolean holdsSetOrMap) {
        Object read(ByteReader in) {
            return codec.read(in);
        }

        void write(@Nullable Object value, ByteWriter out) {
            codec.write(Codecs.present(value, subject), out);
        }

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

    /** The JVM allows a method 255, and handles need a few of their own. */
    private static final int MAX_WIDTH = 250;

    /** One for each type, so that its handles are made and compiled once. */
    private static final ClassValue<RecordCodec> BY_TYPE = new ClassValue<>() {
        @Override
        protected RecordCodec computeValue(Class<?> type) {
            return new RecordCodec((Shape.Struct) Shape.of(type, type.getSimpleName()));
        }
    };

    private final String name;
    private final Part[] parts;
    private final MethodHandle reader;
    private final MethodHandle writer;

    static RecordCodec of(Shape.Struct shape) {
        return BY_TYPE.get(shape.type());
    }

    private RecordCodec(Shape.Struct shape) {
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
            if (Stream.of(types)
                            .mapToInt(each -> each == long.class || each == double.class ? 2 : 1)
                            .sum()
                    > MAX_WIDTH) {
                throw new IllegalArgumentException(name + " has over " + MAX_WIDTH
                        + " fields, counting each long and double twice: move some into a record within");
            }
            Constructor<?> constructor = type.getDeclaredConstructor(types);
            constructor.setAccessible(true);
            reader = RecordHandles.reader(
                    checked(MethodHandles.lookup().unreflectConstructor(constructor)), List.of(parts));
            writer = RecordHandles.writer(List.of(parts));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name + " is not a well-formed record", e);
        }
    }

    @Override
    public void write(Object record, ByteWriter out) {
        try {
            writer.invokeExact(Codecs.present(record, name), out);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalArgumentException(name + " could not be written", e);
        }
    }

    @Override
    public Object read(ByteReader in) {
        try {
            return (Object) reader.invokeExact(in);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw refusal(e);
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

    /** Has a constructor's exception come out as a refusal, and its sets and maps checked. */
    private MethodHandle checked(MethodHandle constructor) throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType type = constructor.type();
        MethodHandle refusing = MethodHandles.catchException(
                constructor,
                Exception.class,
                MethodHandles.filterReturnValue(
                        lookup.bind(this, "refusal", MethodType.methodType(MalformedException.class, Throwable.class))
                                .asType(MethodType.methodType(MalformedException.class, Exception.class)),
                        MethodHandles.throwException(type.returnType(), MalformedException.class)));
        if (Stream.of(parts).noneMatch(Part::holdsSetOrMap)) {
            return refusing;
        }
        return lookup.bind(
                        this,
                        "constructOrdered",
                        MethodType.methodType(Object.class, MethodHandle.class, Object[].class))
                .bindTo(refusing.asSpreader(Object[].class, parts.length))
                .asCollector(Object[].class, parts.length)
                .asType(type);
    }

    private MalformedException refusal(Throwable cause) {
        return new MalformedException(name + " refused its fields: " + cause.getMessage());
    }

    @SuppressWarnings("UnusedMethod") // A handle calls it.
    private Object constructOrdered(MethodHandle constructor, Object[] fields) throws Throwable {
        Object record = constructor.invoke(fields);
        for (int i = 0; i < parts.length; i++) {
            if (parts[i].holdsSetOrMap) {
                requireOrdered(parts[i], parts[i].of(record), fields[i]);
            }
        }
        return record;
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
