package dev.mirrorwarp.wire;

import dev.mirrorwarp.api.internal.Shape;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;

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
            return constructor.newInstance(fields);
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
}
