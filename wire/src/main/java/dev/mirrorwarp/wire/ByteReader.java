package dev.mirrorwarp.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Reads what a {@link ByteWriter} wrote. Any other input gives a {@link MalformedException}, and no length in the input
 * makes it allocate more than the input's size.
 */
public final class ByteReader {
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    final byte[] array;
    private final int end;
    private int position;
    private boolean finiteOnly;

    public ByteReader(byte[] array, int from, int to) {
        Objects.checkFromToIndex(from, to, array.length);
        this.array = array;
        this.position = from;
        this.end = to;
    }

    /**
     * Makes codecs refuse NaN and the infinities from here on. They would slip through most comparisons in a game's
     * check.
     */
    public ByteReader finiteOnly() {
        finiteOnly = true;
        return this;
    }

    void requireAllowed(double value) {
        if (finiteOnly && !Double.isFinite(value)) {
            throw new MalformedException("a number is " + value);
        }
    }

    public int u8() {
        return array[take(1)] & 0xFF;
    }

    public boolean bool() {
        return below(2) == 1;
    }

    public long unsigned() {
        int first = u8();
        // Longer numbers are read in another method, so that this one is small enough to be inlined.
        return first < 0x80 ? first : unsignedAfter(first);
    }

    public long signed() {
        long zigzag = unsigned();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /** An unsigned number that a browser holds exactly. */
    public long safeInteger() {
        long number = unsigned();
        if (number >>> 53 != 0) {
            throw new MalformedException("a number is 2^53 or more");
        }
        return number;
    }

    /** An unsigned number that must be less than {@code bound}. */
    public int below(int bound) {
        long value = unsigned();
        if (value < 0 || value >= bound) {
            throw new MalformedException("expected a number below " + bound + ", not " + Long.toUnsignedString(value));
        }
        return (int) value;
    }

    /** The count of things that follow, each of a byte or more. */
    public int count() {
        long count = unsigned();
        if (count < 0 || count > remaining()) {
            throw new MalformedException("a length exceeds the input");
        }
        return (int) count;
    }

    public int fixed32() {
        return (int) INTS.get(array, take(Integer.BYTES));
    }

    public long fixed64() {
        return (long) LONGS.get(array, take(Long.BYTES));
    }

    public Bytes raw(int count) {
        int from = take(count);
        return new Bytes(Arrays.copyOfRange(array, from, from + count));
    }

    public Bytes bytes() {
        return raw(count());
    }

    /** Passes over what {@link #bytes} would read. */
    public void skipBytes() {
        take(count());
    }

    public String text() {
        int count = count();
        int from = take(count);
        String text = new String(array, from, count, UTF_8);
        // Decoding turns invalid UTF-8 into U+FFFD, so such text does not encode back to the same bytes.
        if (text.indexOf('\uFFFD') >= 0
                && !ByteBuffer.wrap(text.getBytes(UTF_8)).equals(ByteBuffer.wrap(array, from, count))) {
            throw new MalformedException("text is not UTF-8");
        }
        return text;
    }

    /** Passes over the next text if it is 1 to {@code maxLength} ASCII characters, and returns whether it was. */
    public boolean skipAscii(int maxLength) {
        int before = position;
        int count = count();
        int bits = 0;
        for (int i = take(count); i < position; i++) {
            bits |= array[i];
        }
        boolean fits = bits >= 0 && count > 0 && count <= maxLength;
        position = fits ? position : before;
        return fits;
    }

    /** Passes over the next bytes if they are these, and returns whether they were. */
    public boolean skip(Bytes expected) {
        int length = expected.length();
        boolean same =
                length <= remaining() && Arrays.equals(array, position, position + length, expected.array, 0, length);
        position += same ? length : 0;
        return same;
    }

    /** Passes over all that is left, and returns how much that was. */
    public int skipRest() {
        return end - take(remaining());
    }

    public <T> List<T> list(Supplier<T> reader) {
        int count = count();

        List<T> elements = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            elements.add(reader.get());
        }
        return Collections.unmodifiableList(elements);
    }

    public <E> E choice(E[] constants) {
        return constants[below(constants.length)];
    }

    /** Where the next read begins, for {@link #since}. */
    public int position() {
        return position;
    }

    /** What has been read from a position on. */
    public Bytes since(int from) {
        return new Bytes(Arrays.copyOfRange(array, from, position));
    }

    /** Another reader of what lies between two positions. */
    public ByteReader between(int from, int to) {
        return new ByteReader(array, from, to);
    }

    public int remaining() {
        return end - position;
    }

    public void requireEnd() {
        if (remaining() > 0) {
            throw new MalformedException(remaining() + " bytes are left over");
        }
    }

    private long unsignedAfter(int first) {
        long value = first & 0x7F;
        for (int shift = 7; shift < Long.SIZE; shift += 7) {
            int next = u8();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                if (next == 0 || (shift == 63 && next > 1)) {
                    break;
                }
                return value;
            }
        }
        throw new MalformedException("a number is padded or too large");
    }

    private int take(int count) {
        if (count < 0 || count > remaining()) {
            throw new MalformedException("the input ends early");
        }
        position += count;
        return position - count;
    }
}
