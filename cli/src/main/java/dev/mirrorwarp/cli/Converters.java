package dev.mirrorwarp.cli;

import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.lab.experiment.Lognormal;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    static final class ToLatency implements ITypeConverter<Lognormal> {
        private static final Pattern FORM = Pattern.compile("(\\d{1,3}(?:\\.\\d+)?)/(\\d{1,3}(?:\\.\\d+)?)");

        @Override
        public Lognormal convert(String text) {
            Matcher parts = FORM.matcher(text.strip());
            if (!parts.matches()) {
                throw new TypeConversionException(
                        "'" + text + "' is not a mean and a deviation under 1000 ms, such as 40/15");
            }
            return new Lognormal(Double.parseDouble(parts.group(1)), Double.parseDouble(parts.group(2)));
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
