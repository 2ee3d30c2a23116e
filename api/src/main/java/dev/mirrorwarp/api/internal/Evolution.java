package dev.mirrorwarp.api.internal;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** How what earlier versions of a game stored becomes what this one reads. */
public record Evolution(
        List<Default> defaults, List<Migration<?, ?>> migrations, Map<String, String> renamed, Set<String> dropped) {
    public static final Evolution NONE = new Evolution(List.of(), List.of(), Map.of(), Set.of());

    public record Default(Class<? extends Record> type, String field, Object value) {
        public Default {
            RecordComponent component = Stream.of(type.getRecordComponents())
                    .filter(each -> each.getName().equals(field))
                    .findAny()
                    .orElseThrow(() -> new IllegalArgumentException(type.getSimpleName() + " has no field " + field));
            if (!MethodType.methodType(component.getType()).wrap().returnType().isInstance(value)) {
                throw new IllegalArgumentException("the default for " + type.getSimpleName() + "." + field
                        + " must be a " + component.getType().getSimpleName() + ", not a "
                        + value.getClass().getSimpleName());
            }
        }
    }

    /** Up to {@code version}, a {@code from} was stored where a {@code to} is now. */
    public record Migration<O, N>(int version, Class<O> from, Class<N> to, Function<O, N> function) {
        public Migration {
            Shape.of(from, "the old type " + from.getSimpleName());
            if (Shape.of(to, "the new type " + to.getSimpleName()) instanceof Shape.Scalar) {
                throw new IllegalArgumentException("a migration to " + to.getSimpleName() + " would change every "
                        + to.getSimpleName() + " in the game: migrate the record that holds it");
            }
        }

        public Object apply(Object old) {
            return requireNonNull(function.apply(from.cast(old)), "the migration returned null");
        }
    }

    public Evolution {
        Definition.requireDistinct(
                "a default for", defaults.stream().map(each -> each.type.getSimpleName() + "." + each.field));
        Definition.requireDistinct(
                "a migration to",
                migrations.stream().map(each -> each.to.getSimpleName() + " from version " + each.version));
    }
}
