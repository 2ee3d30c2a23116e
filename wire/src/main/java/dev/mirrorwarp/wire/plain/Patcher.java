package dev.mirrorwarp.wire.plain;

import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.protocol.TypeTag;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes and applies patches, which turn one value of a type into another. A patch has a bit for each field, counting those of records
 * within, and then the fields whose bits are set: whole and rounded numbers as differences, and all others as they are.
 */
public final class Patcher {
    private final List<Form> fields = new ArrayList<>();

    public Patcher(Form form) {
        flatten(form);
    }

    /** Returns null unless there is a patch that is shorter than {@code to} itself. */
    public @Nullable Bytes diff(Bytes from, Bytes to) {
        ByteReader before = from.reader();
        ByteReader after = to.reader();
        ByteWriter patch = new ByteWriter();
        while (patch.length() < maskBytes()) {
            patch.u8(0);
        }
        for (int i = 0; i < fields.size(); i++) {
            Form field = fields.get(i);
            int length = patch.length();
            if (isCounted(field)) {
                long old = before.signed();
                long next = after.signed();
                if (field.kind == TypeTag.ROUNDED && (old == Form.UNROUNDED || next == Form.UNROUNDED)) {
                    if (old != next || before.fixed64() != after.fixed64()) {
                        return null;
                    }
                } else if (old != next) {
                    patch.signed(next - old);
                }
            } else if (!after.skip(field.take(before))) {
                patch.raw(field.take(after));
            }
            if (patch.length() > length) {
                patch.buffer()[i / Byte.SIZE] |= (byte) (1 << (i % Byte.SIZE));
            }
        }
        return patch.length() < to.length() ? patch.toBytes() : null;
    }

    /** Throws {@link MalformedException} if the patch or the value is not of this type. */
    public Bytes apply(Bytes from, Bytes patch) {
        ByteReader before = from.reader();
        ByteReader changes = patch.reader();
        BitSet mask = BitSet.valueOf(changes.raw(maskBytes()).toArray());
        if (mask.length() > fields.size()) {
            throw new MalformedException("a patch has too many fields");
        }
        ByteWriter out = new ByteWriter();
        for (int i = 0; i < fields.size(); i++) {
            Form field = fields.get(i);
            if (!mask.get(i)) {
                out.raw(field.take(before));
            } else if (isCounted(field)) {
                out.signed(before.signed() + changes.signed());
            } else {
                field.skip(before);
                out.raw(field.take(changes));
            }
        }
        before.requireEnd();
        changes.requireEnd();
        return out.toBytes();
    }

    private void flatten(Form form) {
        if (form.kind == TypeTag.RECORD) {
            form.parts.forEach(this::flatten);
        } else {
            fields.add(form);
        }
    }

    private int maskBytes() {
        return (fields.size() + Byte.SIZE - 1) / Byte.SIZE;
    }

    private static boolean isCounted(Form field) {
        return field.isWhole() || field.kind == TypeTag.ROUNDED;
    }
}
