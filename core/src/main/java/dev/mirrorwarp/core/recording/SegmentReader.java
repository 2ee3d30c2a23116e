package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.core.event.RowHasher;
import dev.mirrorwarp.wire.MalformedException;
import org.jspecify.annotations.Nullable;

/** Decodes one segment of a recording, in the types of the game that runs now. It holds one block at a time. */
final class SegmentReader {
    private final RecordingFile file;
    private final RecordingMigrator migrator;
    private final RecordingFile.Segment segment;
    private int nextBlock;
    private byte[] contents = {};
    private CutColumns.@Nullable Decoder cuts;
    private long lastCut;

    SegmentReader(RecordingFile file, int number, RecordingMigrator migrator) {
        this.file = file;
        this.migrator = migrator;
        segment = file.segments().get(number);
        lastCut = segment.keyframe().cut();
    }

    Keyframe keyframe() {
        Keyframe stored = Keyframe.read(RecordingFile.readerOf(file.inflate(segment.keyframe(), new byte[0])));
        RowHasher hasher = new RowHasher();
        long hash = stored.rows().stream()
                .mapToLong(row -> hasher.hash(file.header().room(), row.key(), row.value()))
                .sum();
        if (hash != stored.hash() || stored.cut() != segment.keyframe().cut()) {
            throw new MalformedException("a keyframe does not match its hash");
        }
        return new Keyframe(stored.cut(), hash, migrator.migrateRows(stored.rows()));
    }

    /** Null after the last. */
    @Nullable
    RecordedCut next() {
        while (cuts == null || !cuts.hasNext()) {
            if (nextBlock == segment.cuts().size()) {
                return null;
            }
            contents = file.inflate(segment.cuts().get(nextBlock++), contents);
            cuts = new CutColumns.Decoder(file.header().room(), RecordingFile.readerOf(contents));
        }
        RecordedCut cut = cuts.next();
        if (cut.number() <= lastCut
                || cut.number() > segment.cuts().get(nextBlock - 1).cut()) {
            throw new MalformedException("a cut is out of order");
        }
        lastCut = cut.number();
        return migrator.migrate(cut);
    }
}
