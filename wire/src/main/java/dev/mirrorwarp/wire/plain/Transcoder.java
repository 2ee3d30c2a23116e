package dev.mirrorwarp.wire.plain;

import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.TypeTag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts encoded values between two versions of a type. Fields, enum constants and cases are matched by name. A field that the target
 * lacks is dropped, and one that the source lacks takes its default, or is left empty if it is optional. It decodes no record, so it runs
 * none of a game's code.
 */
public final class Transcoder {
    private interface Step {
        void convert(ByteReader in, ByteWriter out);
    }

    private static final Bytes ABSENT = new ByteWriter().bool(false).toBytes();

    /** Null if the two types are the same. */
    private final @Nullable Step step;

    private Transcoder(Bytes from, Bytes to, String subject, boolean mayDrop) {
        step = from.equals(to) ? null : new Planner(mayDrop).plan(Form.of(from), Form.of(to), subject);
    }

    /**
     * Takes two descriptions of types.
     *
     * @throws UnfitException if a field has changed its kind, or is missing and has no default
     */
    public static Transcoder between(Bytes from, Bytes to, String subject) {
        return new Transcoder(from, to, subject, true);
    }

    /** As {@link #between}, but it refuses to drop a field, which could make two keys one. */
    public static Transcoder betweenKeys(Bytes from, Bytes to, String subject) {
        return new Transcoder(from, to, subject, false);
    }

    /**
     * Converts a value.
     *
     * @throws UnfitException if it holds a constant or case that the target lacks, or a number that is too large for it
     * @throws MalformedException if it is not of the source type
     */
    public Bytes apply(Bytes value) {
        if (step == null) {
            return value;
        }
        ByteReader in = value.reader();
        ByteWriter out = new ByteWriter();
        step.convert(in, out);
        in.requireEnd();
        return out.toBytes();
    }

    private record Planner(boolean mayDrop) {
        Step plan(Form from, Form to, String place) {
            if (from.isReal() && to.isReal()) {
                return (in, out) -> to.writeReal(from.readReal(in), out);
            } else if (from.isWhole() && to.isWhole()) {
                return (in, out) -> out.signed(fitting(in.signed(), to, place));
            } else if (from.kind != to.kind) {
                throw new UnfitException(place + " is of type "
                        + (from.kind + " on one side, and " + to.kind + " on the other").toLowerCase(Locale.ROOT));
            }
            return switch (from.kind) {
                case ENUM, UNION -> choice(from, to, place);
                case RECORD -> fields(from, to, place);
                case OPTIONAL, LIST, SET, MAP -> elements(from, to, place);
                default -> (in, out) -> out.raw(from.take(in));
            };
        }

        private static long fitting(long value, Form to, String place) {
            if (to.kind == TypeTag.INT && value != (int) value) {
                throw new UnfitException(place + " is too large for an int");
            }
            return value;
        }

        private Step choice(Form from, Form to, String place) {
            List<Step> steps = new ArrayList<>();
            for (String name : from.names) {
                int number = to.names.indexOf(name);
                Step rest = number < 0 || from.kind == TypeTag.ENUM
                        ? (in, out) -> {}
                        : plan(from.parts.get(steps.size()), to.parts.get(number), place + "." + name);
                steps.add((in, out) -> {
                    if (number < 0) {
                        throw new UnfitException(place + " must be one of " + to.names + ", not " + name);
                    }
                    rest.convert(in, out.unsigned(number));
                });
            }
            return (in, out) -> steps.get(in.below(steps.size())).convert(in, out);
        }

        private Step fields(Form from, Form to, String place) {
            if (!mayDrop && !to.names.containsAll(from.names)) {
                throw new UnfitException(
                        place + " has the fields " + from.names + " on one side, and " + to.names + " on the other");
            }
            if (from.names.equals(to.names)) {
                // As when a row is only rounded. No field has to be put aside.
                Step[] steps = new Step[to.names.size()];
                Arrays.setAll(steps, i -> plan(from.parts.get(i), to.parts.get(i), place + "." + to.names.get(i)));
                return (in, out) -> {
                    for (Step step : steps) {
                        step.convert(in, out);
                    }
                };
            }
            List<BiConsumer<Bytes[], ByteWriter>> writers = new ArrayList<>();
            for (String name : to.names) {
                writers.add(field(from, name, to.parts.get(writers.size()), place + "." + name));
            }
            return (in, out) -> {
                Bytes[] given = new Bytes[from.parts.size()];
                Arrays.setAll(given, i -> from.parts.get(i).take(in));
                writers.forEach(writer -> writer.accept(given, out));
            };
        }

        private BiConsumer<Bytes[], ByteWriter> field(Form record, String name, Form to, String place) {
            int source = record.names.indexOf(name);
            if (source >= 0) {
                Step step = plan(record.parts.get(source), to, place);
                return (given, out) -> step.convert(given[source].reader(), out);
            } else if (to.isRequired()) {
                throw new UnfitException(place + " is missing, and has no default");
            }
            Bytes fallback = Objects.requireNonNullElse(to.fallback, ABSENT);
            return (given, out) -> out.raw(fallback);
        }

        /** A set or map is sorted anew, since the target may order its elements otherwise, or not tell some apart. */
        private Step elements(Form from, Form to, String place) {
            List<Step> parts = IntStream.range(0, from.parts.size())
                    .mapToObj(i -> plan(from.parts.get(i), to.parts.get(i), place))
                    .toList();
            boolean sorted = to.kind == TypeTag.SET || to.kind == TypeTag.MAP;
            return (in, out) -> {
                Collection<Bytes> elements =
                        sorted ? new TreeSet<>(EncodedOrder.of(to.parts.get(0))) : new ArrayList<>();
                ByteWriter element = new ByteWriter();
                for (int left = from.readCount(in); left > 0; left--) {
                    parts.forEach(part -> part.convert(in, element));
                    elements.add(element.toBytes());
                    element.clear();
                }
                out.list(elements, out::raw);
            };
        }
    }
}
