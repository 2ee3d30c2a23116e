package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * A recording whose blocks have been found and checked. It needs no game, and any number of threads may use it. Times are game time, in
 * microseconds.
 */
public final class RecordingFile {
    public static final String EXTENSION = ".mwrec";
    private static final int MAX_BYTES = 256 << 20;
    public static final String NO_EVENT = "it was cut short before its first event";

    /** As in PNG, the line ending shows a file that was copied as text. */
    static final Bytes MAGIC = Bytes.copyOf(new byte[] {'M', 'W', 'R', 'E', 'C', '\r', '\n'});

    static final int FORMAT = 1;

    /** The limit for a keyframe with its cuts, before compression. */
    private static final int MAX_SEGMENT_BYTES = 64 << 20;

    private static final long MAX_CUT = Cuts.reachedAt(Long.MAX_VALUE / 4);

    /** A keyframe, and the blocks of cuts from there to the next. */
    record Segment(Block keyframe, List<Block> cuts) {}

    private final byte[] bytes;
    private final RecordingHeader header;
    private final List<Segment> segments = new ArrayList<>();
    private final List<Long> keyframeCuts;
    private long lastCut;
    private boolean isComplete;

    /**
     * Keeps the array.
     *
     * @throws RecordingException if it is no recording, or is damaged, or was cut short before its first event
     */
    public RecordingFile(byte[] bytes) {
        this.bytes = bytes;
        ByteReader start = new ByteReader(bytes, 0, bytes.length);
        if (!start.skip(MAGIC) || start.remaining() == 0) {
            throw new RecordingException(bytes.length == 0 ? "it is empty" : "it is not a Mirrorwarp recording");
        }
        int format = start.u8();
        if (format != FORMAT) {
            throw new RecordingException("it has format " + format + ", and this Mirrorwarp reads format " + FORMAT);
        }
        List<Block> blocks = findBlocks(start.position());
        if (blocks.size() < 3) {
            throw new RecordingException(NO_EVENT);
        }
        index(blocks);
        keyframeCuts = segments.stream().map(segment -> segment.keyframe.cut()).toList();
        header = RecordingException.reading(() -> RecordingHeader.read(readerOf(inflate(blocks.get(0), new byte[0]))));
    }

    /** Call before reading a file into memory. */
    public static void requireSize(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new RecordingException("it is over " + (MAX_BYTES >> 20) + " MiB, which no recording is");
        }
    }

    public RecordingHeader header() {
        return header;
    }

    public long startMicros() {
        return Cuts.micros(segments.get(0).keyframe.cut());
    }

    /** All its events are before this. */
    public long endMicros() {
        return Cuts.micros(lastCut);
    }

    /** False if it is still being written, or a crash or a copy has cut it short. */
    public boolean isComplete() {
        return isComplete;
    }

    /** A time as people are shown it: minutes and seconds from the start, like {@code 2:07.350}. */
    public String clockAt(long micros) {
        long millis = (micros - startMicros()) / 1_000;
        return String.format(Locale.ROOT, "%d:%02d.%03d", millis / 60_000, millis / 1_000 % 60, millis % 1_000);
    }

    /** The time of the last keyframe at or before a time. A seek to there runs nothing. */
    public long keyframeMicros(long micros) {
        return Cuts.micros(segments.get(segmentAt(micros)).keyframe.cut());
    }

    List<Segment> segments() {
        return segments;
    }

    /** The last that begins at or before a time, or else the first. */
    int segmentAt(long micros) {
        int found = Collections.binarySearch(keyframeCuts, Cuts.reachedAt(micros));
        return Math.max(0, found < 0 ? -found - 2 : found);
    }

    byte[] inflate(Block block, byte[] before) {
        return block.inflate(bytes, before);
    }

    static ByteReader readerOf(byte[] contents) {
        return new ByteReader(contents, 0, contents.length);
    }

    private List<Block> findBlocks(int position) {
        int written = bytes.length;
        while (bytes[written - 1] == 0) {
            written--;
        }
        List<Block> blocks = new ArrayList<>();
        for (Block block = Block.read(bytes, position, written);
                block != null;
                block = Block.read(bytes, block.to(), written)) {
            blocks.add(block);
        }
        return blocks;
    }

    private void index(List<Block> blocks) {
        long segmentBytes = 0;
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            boolean isInPlace = switch (block.kind()) {
                case HEADER -> i == 0;
                case KEYFRAME -> i == 1 || (i > 1 && blocks.get(i - 1).kind() == Block.Kind.CUTS);
                case CUTS -> i > 1 && block.cut() > lastCut;
                case END -> i > 2 && block.to() == bytes.length;
            };
            if (!isInPlace || block.cut() < lastCut || block.cut() > MAX_CUT) {
                throw new RecordingException(
                        "it is damaged: the block at byte " + (block.from() - Block.HEAD_BYTES) + " is out of place");
            }
            segmentBytes = (block.kind() == Block.Kind.KEYFRAME ? 0 : segmentBytes) + block.length();
            if (segmentBytes > MAX_SEGMENT_BYTES) {
                throw new RecordingException(
                        "it is damaged: a part of it would take over " + (MAX_SEGMENT_BYTES >> 20) + " MiB");
            }
            lastCut = block.cut();
            switch (block.kind()) {
                case KEYFRAME -> segments.add(new Segment(block, new ArrayList<>()));
                case CUTS -> segments.get(segments.size() - 1).cuts.add(block);
                default -> isComplete = block.kind() == Block.Kind.END;
            }
        }
    }
}
