package dev.mirrorwarp.wire;

import dev.mirrorwarp.api.internal.Shape;
import java.util.List;

/**
 * What an encoded input has pressed, apart from how far. Floats and doubles are analog, and all else is a button. Of two inputs with equal
 * buttons, the later may take the earlier's place. Otherwise that could lose a tap.
 *
 * @param directions the sign of each analog value
 */
public record Buttons(Bytes pressed, Bytes directions) {
    /** It decodes no record, so it runs none of a game's code. */
    public static Buttons of(Shape shape, Bytes input) {
        Splitter splitter = new Splitter(input.reader(), new ByteWriter(), new ByteWriter());
        splitter.take(shape);
        return new Buttons(splitter.pressed.toBytes(), splitter.directions.toBytes());
    }

    public String toBase64() {
        return new ByteWriter().bytes(pressed).raw(directions).toBytes().toBase64();
    }

    private record Splitter(ByteReader in, ByteWriter pressed, ByteWriter directions) {
        void take(Shape shape) {
            if (shape == Shape.Scalar.FLOAT) {
                directions.signed((long) Math.signum(Float.intBitsToFloat(in.fixed32())));
            } else if (shape == Shape.Scalar.DOUBLE) {
                directions.signed((long) Math.signum(Double.longBitsToDouble(in.fixed64())));
            } else if (shape == Shape.Scalar.TEXT) {
                pressed.bytes(in.bytes());
            } else if (shape instanceof Shape.Struct struct) {
                struct.fields().forEach(field -> take(field.shape()));
            } else if (shape instanceof Shape.Union union) {
                take(union.cases().get((int) takeNumber()));
            } else if (shape instanceof Shape.Maybe maybe) {
                takeEach(List.of(maybe.element()));
            } else if (shape instanceof Shape.ListOf list) {
                takeEach(List.of(list.element()));
            } else if (shape instanceof Shape.SetOf set) {
                takeEach(List.of(set.element()));
            } else if (shape instanceof Shape.MapOf map) {
                takeEach(List.of(map.key(), map.value()));
            } else {
                takeNumber();
            }
        }

        private void takeEach(List<Shape> parts) {
            for (long left = takeNumber(); left > 0; left--) {
                parts.forEach(this::take);
            }
        }

        private long takeNumber() {
            long number = in.unsigned();
            pressed.unsigned(number);
            return number;
        }
    }
}
