package dev.mirrorwarp.wire;

/** The encodings of numbers and booleans. {@link RecordHandles} finds them by their names and types. */
final class Scalars {
    private Scalars() {}

    static void write(boolean value, ByteWriter out) {
        out.bool(value);
    }

    static void write(int value, ByteWriter out) {
        out.signed(value);
    }

    static void write(long value, ByteWriter out) {
        out.signed(value);
    }

    static void write(float value, ByteWriter out) {
        out.fixed32(Float.floatToIntBits(value));
    }

    static void write(double value, ByteWriter out) {
        out.fixed64(Double.doubleToLongBits(value));
    }

    static boolean readBoolean(ByteReader in) {
        return in.bool();
    }

    static long readLong(ByteReader in) {
        return in.signed();
    }

    static int readInt(ByteReader in) {
        long value = in.signed();
        if (value != (int) value) {
            throw new MalformedException(value + " is too large for an int");
        }
        return (int) value;
    }

    static float readFloat(ByteReader in) {
        int bits = in.fixed32();
        float value = Float.intBitsToFloat(bits);
        requireCanonical(Float.floatToIntBits(value) == bits);
        in.requireAllowed(value);
        return value;
    }

    static double readDouble(ByteReader in) {
        long bits = in.fixed64();
        double value = Double.longBitsToDouble(bits);
        requireCanonical(Double.doubleToLongBits(value) == bits);
        in.requireAllowed(value);
        return value;
    }

    private static void requireCanonical(boolean sameBits) {
        if (!sameBits) {
            throw new MalformedException("a NaN is not the canonical one");
        }
    }
}
