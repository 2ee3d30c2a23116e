package dev.mirrorwarp.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.api.internal.Texts;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import java.util.function.Consumer;

/** A growing buffer to encode into. {@link ByteReader} has the inverse of each method. */
public final class ByteWriter {
    private byte[] array;
    private int length;

    public ByteWriter() {
        this(32);
    }

    public ByteWriter(int capacity) {
        array = new byte[capacity];
    }

    public ByteWriter u8(int value) {
        reserve(1);
        array[length++] = (byte) value;
        return this;
    }

    public ByteWriter bool(boolean value) {
        return u8(value ? 1 : 0);
    }

    /** Seven bits a byte, lowest first. */
    public ByteWriter unsigned(long value) {
        reserve(10);
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            array[length++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        array[length++] = (byte) rest;
        return this;
    }

    /** Zigzag, so that small negative numbers are short too. */
    public ByteWriter signed(long value) {
        return unsigned((value << 1) ^ (value >> 63));
    }

    public ByteWriter fixed32(int value) {
        reserve(Integer.BYTES);
        ByteReader.INTS.set(array, length, value);
        length += Integer.BYTES;
        return this;
    }

    public ByteWriter fixed64(long value) {
        reserve(Long.BYTES);
        ByteReader.LONGS.set(array, length, value);
        length += Long.BYTES;
        return this;
    }

    /** The bytes alone. */
    public ByteWriter raw(Bytes bytes) {
        return raw(bytes.array, 0, bytes.array.length);
    }

    /** All that {@code other} holds. */
    public ByteWriter raw(ByteWriter other) {
        return raw(other, 0, other.length);
    }

    /** Part of what {@code other} holds. */
    public ByteWriter raw(ByteWriter other, int from, int to) {
        return raw(other.array, Objects.checkFromToIndex(from, to, other.length), to - from);
    }

    /** All that {@code in} has yet to read. */
    public ByteWriter raw(ByteReader in) {
        return raw(in.array, in.position(), in.remaining());
    }

    private ByteWriter raw(byte[] source, int from, int count) {
        reserve(count);
        System.arraycopy(source, from, array, length, count);
        length += count;
        return this;
    }

    /** A length, then the bytes. */
    public ByteWriter bytes(Bytes bytes) {
        return unsigned(bytes.length()).raw(bytes);
    }

    /**
     * A length, then UTF-8.
     *
     * @throws IllegalArgumentException for half a surrogate pair, which would otherwise turn into a question mark
     */
    public ByteWriter text(String text) {
        if (Texts.isBroken(text)) {
            throw new IllegalArgumentException("text holds half of a surrogate pair");
        }
        byte[] utf8 = text.getBytes(UTF_8);
        return unsigned(utf8.length).raw(utf8, 0, utf8.length);
    }

    /** A count, then whatever {@code writer} writes for each. */
    public <T> ByteWriter list(Collection<T> elements, Consumer<T> writer) {
        unsigned(elements.size());
        elements.forEach(writer);
        return this;
    }

    /** A constant's place in its enum. */
    @SuppressWarnings("EnumOrdinal") // The constants' order is part of the format.
    public ByteWriter choice(Enum<?> constant) {
        return unsigned(constant.ordinal());
    }

    public int length() {
        return length;
    }

    public ByteWriter clear() {
        length = 0;
        return this;
    }

    /** The buffer itself, for a cipher or a hash to read: its first {@link #length()} bytes, until the next write. */
    public byte[] buffer() {
        return array;
    }

    /** Reads what it holds now, until it is cleared. */
    public ByteReader reader() {
        return new ByteReader(array, 0, length);
    }

    public byte[] toArray() {
        return Arrays.copyOf(array, length);
    }

    public Bytes toBytes() {
        return new Bytes(toArray());
    }

    private void reserve(int count) {
        if (array.length - length < count) {
            array = Arrays.copyOf(array, Math.max(2 * array.length, Math.addExact(length, count)));
        }
    }
}
