package dev.mirrorwarp.wire;

import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable string of bytes, compared by content. */
public final class Bytes implements Comparable<Bytes> {
    public static final Bytes EMPTY = new Bytes(new byte[0]);

    final byte[] array;

    Bytes(byte[] owned) {
        this.array = owned;
    }

    public static Bytes copyOf(byte[] bytes) {
        return new Bytes(bytes.clone());
    }

    /** For bytes that travel inside a record. */
    public static Bytes ofBase64(String text) {
        return new Bytes(Base64.getDecoder().decode(text));
    }

    public String toBase64() {
        return Base64.getEncoder().encodeToString(array);
    }

    public int length() {
        return array.length;
    }

    public boolean startsWith(int first) {
        return array.length > 0 && array[0] == (byte) first;
    }

    public Bytes slice(int from, int to) {
        Objects.checkFromToIndex(from, to, array.length);
        return new Bytes(Arrays.copyOfRange(array, from, to));
    }

    public byte[] toArray() {
        return array.clone();
    }

    public ByteReader reader() {
        return new ByteReader(array, 0, array.length);
    }

    @Override
    public int compareTo(Bytes other) {
        return Arrays.compareUnsigned(array, other.array);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this || (other instanceof Bytes bytes && Arrays.equals(array, bytes.array));
    }

    /** Arrays.hashCode multiplies by 31, which folds all two-byte keys into 8,000 values. */
    @Override
    public int hashCode() {
        long hash = array.length;
        int at = 0;
        for (; at <= array.length - Long.BYTES; at += Long.BYTES) {
            hash = mix(hash ^ (long) ByteReader.LONGS.get(array, at));
        }
        long rest = 0;
        for (; at < array.length; at++) {
            rest = rest << Byte.SIZE | (array[at] & 0xFF);
        }
        return (int) mix(mix(hash) ^ rest);
    }

    /** Hash tables index by the low bits, which are the weakest of a product, so the high ones are folded in. */
    private static long mix(long bits) {
        long product = bits * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 32);
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(array);
    }
}
