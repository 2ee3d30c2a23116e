package dev.mirrorwarp.api.internal;

import java.util.List;

/** The structure of a type that has one encoding and one order. Its text is the same in every JVM. */
public sealed interface Shape {
    /**
     * Works out a type's shape.
     *
     * @param subject names the type's use in a refusal
     * @throws IllegalArgumentException if it has none
     */
    static Shape of(Class<?> type, String subject) {
        return new ShapeFinder().find(type, subject);
    }

    enum Scalar implements Shape {
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        TEXT
    }

    /** A type that the game has named. */
    sealed interface Named extends Shape {
        Class<?> type();
    }

    record Choice(Class<?> type, List<String> constants) implements Named {
        @Override
        public String toString() {
            return type.getSimpleName() + constants;
        }
    }

    record Field(String name, Shape shape) {
        @Override
        public String toString() {
            return name + ": " + shape;
        }
    }

    record Struct(Class<?> type, List<Field> fields) implements Named {
        @Override
        public String toString() {
            return type.getSimpleName() + fields;
        }
    }

    /** A sealed interface, with its records in the order of their {@linkplain Tag tags}, or else of their names. */
    record Union(Class<?> type, List<Struct> cases) implements Named {
        @Override
        public String toString() {
            return type.getSimpleName() + cases;
        }
    }

    record Maybe(Shape element) implements Shape {
        @Override
        public String toString() {
            return "Optional<" + element + ">";
        }
    }

    record ListOf(Shape element) implements Shape {
        @Override
        public String toString() {
            return "List<" + element + ">";
        }
    }

    record SetOf(Shape element) implements Shape {
        @Override
        public String toString() {
            return "Set<" + element + ">";
        }
    }

    record MapOf(Shape key, Shape value) implements Shape {
        @Override
        public String toString() {
            return "Map<" + key + ", " + value + ">";
        }
    }
}
