package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.MalformedException;
import java.util.Arrays;
import java.util.zip.CRC32C;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/**
 * One compressed and checksummed piece of a recording. A file only ever grows by whole blocks, so a crash can harm none but the last.
 *
 * @param cut the last that the file covers with this block
 * @param length of the contents, before compression
 * @param from where the compressed contents begin in the file
 * @param to where they end, and the next block begins
 */
record Block(Kind kind, long cut, int length, int from, int to) {
    /** Stored by position. */
    enum Kind {
        HEADER,
        KEYFRAME,
        CUTS,
        END
    }

    static final int HEAD_BYTES = 25;

    /** As far back as Deflate looks. */
    private static final int DICTIONARY_BYTES = 32 << 10;

    /** Compresses against the end of the block before, unless that is empty. */
    static void write(Kind kind, long cut, ByteWriter contents, byte[] before, Deflater deflater, ByteWriter file) {
        deflater.reset();
        if (before.length > 0) {
            deflater.setDictionary(before);
        }
        deflater.setInput(contents.buffer(), 0, contents.length());
        deflater.finish();
        ByteWriter packed = new ByteWriter();
        for (byte[] chunk = new byte[4 << 10]; !deflater.finished(); ) {
            int length = deflater.deflate(chunk);
            packed.raw(new ByteReader(chunk, 0, length).raw(length));
        }
        ByteWriter head = new ByteWriter()
                .choice(kind)
                .fixed64(cut)
                .fixed32(contents.length())
                .fixed32(packed.length());
        head.fixed32(checksum(packed.buffer(), 0, packed.length()));
        file.raw(head).fixed32(checksum(head.buffer(), 0, head.length())).raw(packed);
    }

    static byte[] dictionaryOf(byte[] contents, int length) {
        return Arrays.copyOfRange(contents, Math.max(0, length - DICTIONARY_BYTES), length);
    }

    /**
     * Reads the block at a position.
     *
     * @param written where the file's data ends. A power cut may have left zeros after that
     * @return null if the data ends before the block does
     */
    static @Nullable Block read(byte[] file, int position, int written) {
        if (file.length - position < HEAD_BYTES) {
            return null;
        }
        int from = position + HEAD_BYTES;
        ByteReader head = new ByteReader(file, position, from);
        int kind = head.u8();
        long cut = head.fixed64();
        int length = head.fixed32();
        long to = from + Integer.toUnsignedLong(head.fixed32());
        int checksum = head.fixed32();
        boolean isHeadSound = head.fixed32() == checksum(file, position, from - Integer.BYTES);
        if (isHeadSound
                && to <= file.length
                && checksum == checksum(file, from, (int) to)
                && kind < Kind.values().length
                && length >= 0) {
            return new Block(Kind.values()[kind], cut, length, from, (int) to);
        } else if ((isHeadSound ? to : from) > written) {
            return null;
        }
        throw new RecordingException("it is damaged: the block at byte " + position + " does not match its checksum");
    }

    /** {@code before} is the contents of the block before. */
    byte[] inflate(byte[] file, byte[] before) {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(file, from, to - from);
            byte[] contents = new byte[length];
            int filled = inflater.inflate(contents);
            if (inflater.needsDictionary()) {
                inflater.setDictionary(dictionaryOf(before, before.length));
                filled = inflater.inflate(contents);
            }
            if (filled != length) {
                throw new DataFormatException("it is shorter than it says");
            }
            return contents;
        } catch (DataFormatException e) {
            throw new MalformedException("a block does not inflate: " + e.getMessage());
        } finally {
            inflater.end();
        }
    }

    private static int checksum(byte[] bytes, int from, int to) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, from, to - from);
        return (int) checksum.getValue();
    }
}
