package dev.mirrorwarp.cli;

import dev.mirrorwarp.core.shedding.Shedding;
import dev.mirrorwarp.core.timeline.Scheme;
import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads options' values with the parsers of their types, whose refusals are written for users. */
final class Converters {
    private Converters() {}

    static final class ToScheme implements ITypeConverter<Scheme> {
        @Override
        public Scheme convert(String text) {
            return parse(text, Scheme::named);
        }
    }

    static final class ToShedding implements ITypeConverter<Shedding> {
        @Override
        public Shedding convert(String text) {
            return parse(text, Shedding::named);
        }
    }

    private static <T> T parse(String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }
}
