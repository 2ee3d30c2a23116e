package dev.mirrorwarp.wire;

import dev.mirrorwarp.api.internal.Shape;
import java.util.List;

/** A sealed interface: the number of its case, then that record. */
final class UnionCodec implements Codec<Object> {
    private final String name;
    private final List<? extends Class<?>> types;
    private final List<RecordCodec> cases;

    UnionCodec(Shape.Union shape) {
        name = shape.type().getSimpleName();
        types = shape.cases().stream().map(Shape.Struct::type).toList();
        cases = shape.cases().stream().map(RecordCodec::of).toList();
    }

    @Override
    public void write(Object value, ByteWriter out) {
        int number = numberOf(value);
        cases.get(number).write(value, out.unsigned(number));
    }

    @Override
    public Object read(ByteReader in) {
        return cases.get(in.below(cases.size())).read(in);
    }

    @Override
    public int compare(Object a, Object b) {
        int number = numberOf(a);
        return number == numberOf(b) ? cases.get(number).compare(a, b) : Integer.compare(number, numberOf(b));
    }

    private int numberOf(Object value) {
        return types.indexOf(Codecs.present(value, name).getClass());
    }
}
