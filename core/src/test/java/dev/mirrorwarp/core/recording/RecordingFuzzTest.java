package dev.mirrorwarp.core.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.mirrorwarp.core.event.RowHasher;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.junit.jupiter.params.provider.MethodSource;

/** The reader of recordings. It replays its seeds, or with {@code JAZZER_FUZZ=1} looks for more. */
class RecordingFuzzTest {
    private static final GameRules RULES = Playback.rulesOf(Quoits.game());

    static Stream<byte[]> files() {
        return Stream.of(Quoits.recording());
    }

    /** Each block as its kind, its cut and its contents. */
    static Stream<byte[]> blocks() {
        byte[] file = Quoits.recording();
        ByteWriter out = new ByteWriter();
        byte[] contents = {};
        for (Block block = Block.read(file, RecordingFile.MAGIC.length() + 1, file.length);
                block != null;
                block = Block.read(file, block.to(), file.length)) {
            contents = block.inflate(file, contents);
            out.choice(block.kind()).unsigned(block.cut()).bytes(Bytes.copyOf(contents));
        }
        return Stream.of(out.toArray());
    }

    @MethodSource("files")
    @FuzzTest(maxDuration = "60s")
    void anyBytes(byte[] file) {
        isReadOrRefused(file);
    }

    @MethodSource("blocks")
    @FuzzTest(maxDuration = "60s")
    void anyContentsUnderTheRightChecksums(byte[] input) {
        ByteWriter file = new ByteWriter().raw(RecordingFile.MAGIC).u8(RecordingFile.FORMAT);
        Deflater deflater = new Deflater(Deflater.NO_COMPRESSION);
        try {
            for (ByteReader in = Bytes.copyOf(input).reader(); in.remaining() > 0; ) {
                Block.Kind kind = in.choice(Block.Kind.values());
                long cut = in.unsigned();
                Bytes contents = in.bytes();
                Block.write(
                        kind,
                        cut,
                        kind == Block.Kind.KEYFRAME ? rehashed(contents) : new ByteWriter().raw(contents),
                        new byte[0],
                        deflater,
                        file);
            }
        } catch (MalformedException rest) {
            // The blocks so far make a file.
        } finally {
            deflater.end();
        }
        isReadOrRefused(file.toArray());
    }

    /** A keyframe has to match its hash, which no fuzzer would hit upon. */
    private static ByteWriter rehashed(Bytes contents) {
        Keyframe frame = Keyframe.read(contents.reader());
        RowHasher hasher = new RowHasher();
        ByteWriter out = new ByteWriter()
                .unsigned(frame.cut())
                .fixed64(frame.rows().stream()
                        .mapToLong(row -> hasher.hash("test", row.key(), row.value()))
                        .sum());
        frame.rows().forEach(row -> CutColumns.write(row, out, out));
        return out;
    }

    private static void isReadOrRefused(byte[] bytes) {
        Throwable failure = catchThrowable(() -> {
            RecordingFile file = new RecordingFile(bytes);
            Verification.of(file, RULES);
            Playback playback = new Playback(file, RULES, new Playback.Listener() {});
            playback.seek(Stamp.LAST);
            playback.seek(Playback.startOf(file.keyframeMicros(file.endMicros()) - 1));
        });
        assertThat(failure)
                .satisfiesAnyOf(
                        none -> assertThat(none).isNull(),
                        refusal -> assertThat(refusal).isInstanceOf(RecordingException.class));
    }
}
