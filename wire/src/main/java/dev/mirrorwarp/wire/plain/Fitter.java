package dev.mirrorwarp.wire.plain;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.internal.Evolution;
import dev.mirrorwarp.api.internal.Evolution.Migration;
import dev.mirrorwarp.api.internal.Shape;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Converts plain data (see {@link Form}), written by any version of a game, to values of the game's present types.
 * Fields are matched by name. Nothing is dropped or invented unless the game says so.
 */
public final class Fitter {
    private static final Set<String> NON_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    /** From here on, a double stands for more than one whole number. */
    private static final double INEXACT = 0x1p53;

    private final Evolution evolution;
    private final int writtenVersion;
    private final boolean fromOutside;
    private final Map<Class<?>, Shape> shapes = new HashMap<>();
    private final Map<Class<?>, Constructor<?>> constructors = new HashMap<>();

    public Fitter(Evolution evolution, int writtenVersion) {
        this(evolution, writtenVersion, false);
    }

    private Fitter(Evolution evolution, int writtenVersion, boolean fromOutside) {
        this.evolution = evolution;
        this.writtenVersion = writtenVersion;
        this.fromOutside = fromOutside;
    }

    /** A fitter for data from outside the world. It migrates nothing, and refuses NaN, the infinities, and a long that may have been rounded. */
    public static Fitter forRequests() {
        return new Fitter(Evolution.NONE, 0, true);
    }

    /**
     * Converts plain data to a value of this type.
     *
     * @throws UnfitException if the data does not fit
     */
    public <T> T fit(@Nullable Object plain, Class<T> type) {
        return fit(plain, type, type.getSimpleName());
    }

    <T> T fit(@Nullable Object plain, Class<T> type, String place) {
        return type.cast(fit(plain, shapeOf(type), place, List.of()));
    }

    /** {@code open} lists the migrations in progress, outermost first. This value is part of their old types. */
    private Object fit(@Nullable Object plain, Shape shape, String place, List<Migration<?, ?>> open) {
        Class<?> type = shape instanceof Shape.Named named ? named.type() : null;
        Optional<Migration<?, ?>> migration = evolution.migrations().stream()
                .filter(each -> each.to() == type && each.version() >= writtenVersion && leadsUpTo(each, open))
                .max(Comparator.comparingInt(Migration::version));
        if (migration.isPresent()) {
            return migrate(plain, migration.get(), place, open);
        } else if (shape instanceof Shape.Scalar scalar) {
            Object value = scalar(plain, scalar, place);
            // A number that overflows its type is refused, in an import too. It was not meant as an infinity.
            if (value instanceof Number number
                    && !Double.isFinite(number.doubleValue())
                    && (fromOutside || plain instanceof Number)) {
                throw new UnfitException(place + " must be a finite number that fits its type");
            }
            if (fromOutside && value instanceof Long && plain instanceof Double real && Math.abs(real) >= INEXACT) {
                throw new UnfitException(place + " is so large that it must have no decimal point or exponent");
            }
            return value;
        } else if (shape instanceof Shape.Choice choice) {
            return choice.type().getEnumConstants()[indexOf(plain, choice.constants(), place)];
        } else if (shape instanceof Shape.Struct struct) {
            return struct(plain, struct, place, open);
        } else if (shape instanceof Shape.Union union) {
            Map<?, ?> given = as(plain, Map.class, "an object", place);
            Map<?, ?> fields = new LinkedHashMap<>(given);
            List<String> names = union.cases().stream()
                    .map(each -> each.type().getSimpleName())
                    .toList();
            return fit(
                    fields,
                    union.cases().get(indexOf(fields.remove(Form.CASE), names, place + "." + Form.CASE)),
                    place,
                    open);
        } else if (shape instanceof Shape.Maybe maybe) {
            boolean wrapped = plain != null && maybe.element() instanceof Shape.Maybe;
            Object inner = wrapped ? unwrap(plain, place) : plain;
            return plain == null ? Optional.empty() : Optional.of(fit(inner, maybe.element(), place, open));
        }
        return collection(as(plain, List.class, "a list", place), shape, place, open);
    }

    private Object migrate(
            @Nullable Object plain, Migration<?, ?> migration, String place, List<Migration<?, ?>> open) {
        requireOneStep(migration);
        List<Migration<?, ?>> opened = new ArrayList<>(open);
        opened.add(migration);
        Object old = fit(plain, shapeOf(migration.from()), place, opened);
        try {
            return migration.apply(old);
        } catch (RuntimeException e) {
            throw new UnfitException("the migration of " + place + " threw " + e);
        }
    }

    /**
     * Whether a migration applies while the {@code open} ones are still reading their old types.
     *
     * <p>If it produces the innermost old type itself, it must be from an earlier version. If it produces a value
     * inside that type, it may also be from the same version, or be any migration that changes the type, since nothing
     * else can produce such a value.
     */
    private static boolean leadsUpTo(Migration<?, ?> candidate, List<Migration<?, ?>> open) {
        if (open.isEmpty()) {
            return true;
        }
        Migration<?, ?> nearest = open.get(open.size() - 1);
        boolean due = nearest.from() == candidate.to()
                ? candidate.version() < nearest.version()
                : candidate.version() <= nearest.version() || candidate.from() != candidate.to();
        return due
                && open.stream()
                        .noneMatch(each -> each.to() == candidate.to() && each.version() <= candidate.version());
    }

    /**
     * Refuses an upgrade that needs two steps. A migration's result is not migrated again, so a later migration of a
     * value inside it would be missed.
     */
    private void requireOneStep(Migration<?, ?> first) {
        for (Migration<?, ?> later : evolution.migrations()) {
            if (later.version() > first.version()
                    && later.from() == later.to()
                    && holds(shapeOf(first.to()), later.to())) {
                throw new UnfitException(first.to().getSimpleName() + " holds a "
                        + later.to().getSimpleName() + ", which a later version migrates in place: upgrade to version "
                        + later.version() + " first");
            }
        }
    }

    private static boolean holds(Shape shape, Class<?> type) {
        return partsOf(shape).stream()
                .anyMatch(part -> (part instanceof Shape.Named named && named.type() == type) || holds(part, type));
    }

    private static List<? extends Shape> partsOf(Shape shape) {
        if (shape instanceof Shape.Struct struct) {
            return struct.fields().stream().map(Shape.Field::shape).toList();
        } else if (shape instanceof Shape.Union union) {
            return union.cases();
        } else if (shape instanceof Shape.Maybe of) {
            return List.of(of.element());
        } else if (shape instanceof Shape.ListOf of) {
            return List.of(of.element());
        } else if (shape instanceof Shape.SetOf of) {
            return List.of(of.element());
        }
        return shape instanceof Shape.MapOf of ? List.of(of.key(), of.value()) : List.of();
    }

    private static @Nullable Object unwrap(@Nullable Object plain, String place) {
        if (plain instanceof Map<?, ?> wrapper && wrapper.keySet().equals(Set.of(Form.VALUE))) {
            return wrapper.get(Form.VALUE);
        }
        throw new UnfitException(place + " must be null, or an object with only the field " + Form.VALUE);
    }

    private Object collection(List<?> plain, Shape shape, String place, List<Migration<?, ?>> open) {
        if (shape instanceof Shape.MapOf of) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (Object each : plain) {
                if (!(each instanceof List<?> pair && pair.size() == 2)) {
                    throw new UnfitException(place + " must be a list of [key, value] pairs");
                }
                map.put(fit(pair.get(0), of.key(), place, open), fit(pair.get(1), of.value(), place, open));
            }
            requireAllKept(map.size(), plain, place);
            return map;
        }
        Shape element = shape instanceof Shape.SetOf of ? of.element() : ((Shape.ListOf) shape).element();
        Collection<Object> elements = shape instanceof Shape.SetOf ? new LinkedHashSet<>() : new ArrayList<>();
        plain.forEach(each -> elements.add(fit(each, element, place, open)));
        requireAllKept(elements.size(), plain, place);
        return elements;
    }

    private Object struct(@Nullable Object plain, Shape.Struct struct, String place, List<Migration<?, ?>> open) {
        if (struct.type() == Id.class) {
            return id(as(plain, String.class, "an id", place), place);
        } else if (struct.type() == PlayerId.class) {
            return construct(PlayerId.class, new Object[] {as(plain, String.class, "a player's name", place)}, place);
        }
        Map<?, ?> given = as(plain, Map.class, "an object", place);
        for (Object name : given.keySet()) {
            if (struct.fields().stream().noneMatch(field -> field.name().equals(name))) {
                throw new UnfitException(struct.type().getSimpleName() + " has no field " + name);
            }
        }
        Object[] fields = struct.fields().stream()
                .map(field -> given.containsKey(field.name())
                        ? fit(given.get(field.name()), field.shape(), place + "." + field.name(), open)
                        : defaultOf(struct.type(), field))
                .toArray();
        return construct(struct.type(), fields, place);
    }

    private Object defaultOf(Class<?> type, Shape.Field field) {
        return evolution.defaults().stream()
                .filter(each -> each.type() == type && each.field().equals(field.name()))
                .map(Evolution.Default::value)
                .findAny()
                .or(() -> field.shape() instanceof Shape.Maybe ? Optional.of(Optional.empty()) : Optional.empty())
                .orElseThrow(() -> new UnfitException(
                        type.getSimpleName() + "." + field.name() + " is missing, and has no default"));
    }

    private Object construct(Class<?> type, Object[] fields, String place) {
        try {
            Constructor<?> constructor = constructors.get(type);
            if (constructor == null) {
                constructor = type.getDeclaredConstructor(Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new));
                constructor.setAccessible(true);
                constructors.put(type, constructor);
            }
            return constructor.newInstance(fields);
        } catch (InvocationTargetException e) {
            throw new UnfitException(
                    place + " is refused: " + e.getTargetException().getMessage());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type + " is not a well-formed record", e);
        }
    }

    private static Object scalar(@Nullable Object plain, Shape.Scalar scalar, String place) {
        try {
            return switch (scalar) {
                case BOOLEAN -> as(plain, Boolean.class, "true or false", place);
                case TEXT -> as(plain, String.class, "text", place);
                case INT -> (Object) exact(plain, place).intValueExact();
                case LONG -> (Object) exact(plain, place).longValueExact();
                case FLOAT -> (Object) (float) real(plain, place);
                case DOUBLE -> (Object) real(plain, place);
            };
        } catch (ArithmeticException | NumberFormatException e) {
            throw new UnfitException(place + " must be a whole number that fits "
                    + (scalar == Shape.Scalar.INT ? "an int" : "a long") + ", not " + plain);
        }
    }

    private static BigDecimal exact(@Nullable Object plain, String place) {
        return new BigDecimal(as(plain, Number.class, "a number", place).toString());
    }

    private static double real(@Nullable Object plain, String place) {
        return plain instanceof String text && NON_FINITE.contains(text)
                ? Double.parseDouble(text)
                : as(plain, Number.class, "a number", place).doubleValue();
    }

    private static Id id(String text, String place) {
        try {
            int dash = Math.max(0, text.lastIndexOf('-'));
            return new Id(
                    Long.parseLong(text.substring(0, dash), 36), Long.parseUnsignedLong(text.substring(dash + 1), 36));
        } catch (NumberFormatException e) {
            throw new UnfitException(place + " must be an id");
        }
    }

    static int indexOf(@Nullable Object plain, List<String> names, String place) {
        int index = plain == null ? -1 : names.indexOf(plain.toString());
        if (index < 0) {
            throw new UnfitException(place + " must be one of " + names + ", not " + plain);
        }
        return index;
    }

    private static void requireAllKept(int kept, List<?> given, String place) {
        if (kept < given.size()) {
            throw new UnfitException(place + " holds the same element or key twice");
        }
    }

    static <T> T as(@Nullable Object plain, Class<T> type, String expected, String place) {
        if (!type.isInstance(plain)) {
            throw new UnfitException(place + " must be " + expected);
        }
        return requireNonNull(type.cast(plain));
    }

    private Shape shapeOf(Class<?> type) {
        return shapes.computeIfAbsent(type, absent -> Shape.of(type, type.getSimpleName()));
    }
}
