package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.wire.ByteWriter;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/** Writes one recording: an unbroken stretch of one room's history. */
final class RecordingWriter {
    /** The limit for a keyframe, and for the cuts in one block. Three times as much is within what a reader takes. */
    static final int MAX_PART_BYTES = 16 << 20;

    /** A seek runs the cuts since a keyframe, so they come every ten seconds, unless they would be most of the file. */
    private static final int KEYFRAME_CUTS = 50;

    private static final int HISTORY_PER_KEYFRAME = 2;

    /** Even then, one comes after five minutes of play. */
    private static final int MAX_SEGMENT_CUTS = 1_500;

    /** A crash loses the block that is being filled. */
    private static final int BLOCK_CUTS = 5;

    private static final byte[] NO_DICTIONARY = {};

    final WorldRecorder.File file;
    private final Deflater deflater;
    private CutColumns.@Nullable Encoder block;
    private byte[] dictionary = NO_DICTIONARY;
    private long blockCut;
    private long lastCut;
    private long hash;
    private long keyframeCut;
    private long keyframeBytes;
    private long bytesSinceKeyframe;
    private int cutsSinceKeyframe;
    private long fileBytes;

    /** A keyframe must follow. */
    RecordingWriter(RecordingHeader header, WorldRecorder.File file, Deflater deflater) {
        this.file = file;
        this.deflater = deflater;
        ByteWriter start = new ByteWriter().raw(RecordingFile.MAGIC).u8(RecordingFile.FORMAT);
        append(Block.Kind.HEADER, header.write(new ByteWriter()), start);
    }

    /** The room's, after the last cut that was added. */
    long hash() {
        return hash;
    }

    long fileBytes() {
        return fileBytes;
    }

    boolean wantsKeyframe(long cut) {
        long bytes = bytesSinceKeyframe + (block == null ? 0 : block.length());
        return bytes > MAX_PART_BYTES
                || cutsSinceKeyframe >= MAX_SEGMENT_CUTS
                || (cut - keyframeCut > KEYFRAME_CUTS && bytes >= HISTORY_PER_KEYFRAME * keyframeBytes);
    }

    void addKeyframe(long cut, ByteWriter keyframe) {
        flush();
        lastCut = cut;
        keyframeCut = cut;
        keyframeBytes = keyframe.length();
        bytesSinceKeyframe = 0;
        cutsSinceKeyframe = 0;
        dictionary = NO_DICTIONARY;
        append(Block.Kind.KEYFRAME, keyframe, new ByteWriter());
    }

    void add(RecordedCut cut) {
        if (block == null) {
            block = new CutColumns.Encoder();
            blockCut = cut.number();
        }
        int before = block.length();
        block.add(cut);
        if (block.length() - before > MAX_PART_BYTES) {
            throw new RecordingException("one cut of it takes over " + (MAX_PART_BYTES >> 20) + " MiB");
        }
        lastCut = cut.number();
        hash = cut.hash();
        cutsSinceKeyframe++;
    }

    /** Writes the block if it is due by this cut. Returns false once the room is idle, and the writer holds next to nothing. */
    boolean advance(long cut) {
        if (block != null && cut - blockCut >= BLOCK_CUTS - 1) {
            flush();
        } else if (block == null && cut - lastCut > BLOCK_CUTS) {
            dictionary = NO_DICTIONARY;
            return false;
        }
        return true;
    }

    void finish() {
        flush();
        dictionary = NO_DICTIONARY;
        append(Block.Kind.END, new ByteWriter(), new ByteWriter());
    }

    private void flush() {
        if (block != null) {
            ByteWriter contents = block.finish();
            block = null;
            bytesSinceKeyframe += contents.length();
            append(Block.Kind.CUTS, contents, new ByteWriter());
            dictionary = Block.dictionaryOf(contents.buffer(), contents.length());
        }
    }

    private void append(Block.Kind kind, ByteWriter contents, ByteWriter out) {
        Block.write(kind, lastCut, contents, dictionary, deflater, out);
        fileBytes += out.length();
        file.append(out.toBytes());
    }
}
