package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.DedupState;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Guard;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Commands of one cut as bytes, in the order in which they were placed. {@link CommandPacker} says which, and why.
 *
 * <p>Each is found by its <em>ref</em>: its block, its offset there, and whether it was skipped. Its bytes never change. They begin with what
 * is asked for most, which is its number and its values, and they name cells by their index in {@link #cells}.
 */
final class PackedCommands {
    static final PackedCommands EMPTY = new PackedCommands("");

    /** The most that a command's payload and the values that it read and wrote may take together. */
    static final int MAX_BYTES = 1_024;

    private static final int OFFSET_BITS = 15;
    private static final int BLOCK_BYTES = 16 << 10;

    private static final int WAS_SEATED = 1;
    private static final int SKIPPED = 2;
    private static final int OVERWRITE = 4;

    /** All that its commands read or wrote. A cell stands here more than once if another cut's commands came between. */
    final List<Cell> cells = new ArrayList<>();

    private final String room;
    private final List<ByteWriter> blocks = new ArrayList<>(1);
    private final Set<Integer> unpacked = new HashSet<>();
    private @Nullable ByteWriter openBlock;
    private int size;
    private int skipped;

    PackedCommands(String room) {
        this.room = room;
    }

    static boolean isSkipped(int ref) {
        return (ref & 1) != 0;
    }

    /** Adds a command that has applied, given the cells that it writes. Returns its ref. */
    int add(Entry entry, Cell[] written) {
        Header header = requireNonNull(entry.header);
        Event event = requireNonNull(entry.event);
        Preconditions preconditions = requireNonNull(entry.preconditions);
        RuleResult result = entry.result;
        long cut = header.stamp().cut();
        boolean isOverwrite = result != null && result.overwrite();

        ByteWriter out = blockWithRoom();
        int ref = refOf(blocks.size() - 1, out.length(), result == null);
        out.u8((preconditions.wasSeated() ? WAS_SEATED : 0)
                        | (result == null ? SKIPPED : 0)
                        | (isOverwrite ? OVERWRITE : 0))
                .fixed64(header.number())
                .unsigned(written.length);
        for (int i = 0; i < written.length; i++) {
            Value value = result == null ? null : result.writes().get(i).value();
            writeOptional(value == null ? null : value.bytes(), out.unsigned(numberOf(written[i], cut)));
            writeOptional(entry.bucketOfWrite(i), out);
        }
        out.unsigned(entry.reads.size());
        for (int i = 0; i < entry.reads.size(); i++) {
            Entry.Read read = entry.reads.get(i);
            writeOptional(read.seen() == null ? null : read.seen().bytes(), out.unsigned(numberOf(read.cell(), cut)));
        }
        out.unsigned(numberOf(preconditions.dedupCell(), cut))
                .unsigned(header.number() - preconditions.previousNumber());
        header.stamp().write(out).bool(header.seated()).bool(header.capped()).bool(header.guard() != null);
        if (header.guard() != null) {
            out.unsigned(numberOf(requireNonNull(preconditions.guarded), cut))
                    .fixed64(header.guard().digest());
        }
        out.unsigned(event.type()).bytes(event.payload());
        size++;
        skipped += result == null ? 1 : 0;
        return ref;
    }

    /** What a command made of its player's row. */
    DedupState dedupAfter(int ref) {
        return readDedup(readerAt(ref));
    }

    /** What a command wrote to one of its cells. */
    Version version(int ref, Stamp stamp, Cell cell) {
        Version version = new Version(stamp, cell, ref);
        ByteReader in = readerAt(ref);
        DedupState dedup = readDedup(in);
        if (cell.isDedup()) {
            version.value = dedup.toValue();
            return version;
        }
        for (int left = in.count(); left > 0; left--) {
            int number = in.below(cells.size());
            Bytes value = readOptional(in);
            Bytes bucket = readOptional(in);
            if (cells.get(number) == cell) {
                version.placeholder = isSkipped(ref);
                version.value = value == null ? null : new Value(value, bucket);
                version.bucket = bucket == null ? null : requireNonNull(cell.table.buckets.get(bucket));
                return version;
            }
        }
        throw new BrokenInvariant("a packed command stands only in the cells that it wrote");
    }

    /** A command as it was before it was packed, but without its versions. No cell knows of this entry. */
    Entry read(int ref) {
        return read(readerAt(ref));
    }

    /** Notes that a command is an entry again. */
    void remove(int ref) {
        unpacked.add(ref);
        size--;
        skipped -= isSkipped(ref) ? 1 : 0;
    }

    /** Gives each command that is still packed, as {@link #read} would, with its ref. */
    void forEach(ObjIntConsumer<Entry> action) {
        for (int number = 0; number < blocks.size() && size > 0; number++) {
            for (ByteReader in = blocks.get(number).reader(); in.remaining() > 0; ) {
                int offset = in.position();
                Entry entry = read(in);
                int ref = refOf(number, offset, entry.result == null);
                if (!unpacked.contains(ref)) {
                    action.accept(entry, ref);
                }
            }
        }
    }

    int size() {
        return size;
    }

    /** How many of them never ran. */
    int skipped() {
        return skipped;
    }

    /** A copy that any thread may read, whatever a later epoch does to this one. */
    PackedCommands snapshot() {
        if (size == 0) {
            return EMPTY;
        }
        PackedCommands copy = new PackedCommands(room);
        copy.cells.addAll(cells);
        copy.blocks.addAll(blocks);
        copy.unpacked.addAll(unpacked);
        copy.size = size;
        openBlock = null;
        return copy;
    }

    private int numberOf(Cell cell, long cut) {
        if (cell.packedCut != cut) {
            cell.packedCut = cut;
            cell.packedNumber = cells.size();
            cells.add(cell);
        }
        return cell.packedNumber;
    }

    private ByteWriter blockWithRoom() {
        if (openBlock == null || openBlock.length() >= BLOCK_BYTES) {
            // The first block starts small, for a quiet cut. The others seldom have to grow for the command that fills
            // them.
            openBlock = new ByteWriter(blocks.isEmpty() ? 128 : BLOCK_BYTES + MAX_BYTES / 2);
            blocks.add(openBlock);
        }
        return openBlock;
    }

    private static int refOf(int block, int offset, boolean isSkipped) {
        return (block << OFFSET_BITS | offset) << 1 | (isSkipped ? 1 : 0);
    }

    private ByteReader readerAt(int ref) {
        ByteWriter block = blocks.get(ref >>> (OFFSET_BITS + 1));
        return new ByteReader(block.buffer(), (ref >>> 1) & ((1 << OFFSET_BITS) - 1), block.length());
    }

    private Entry read(ByteReader in) {
        int flags = in.u8();
        long number = in.fixed64();
        List<Row> rows = new ArrayList<>(1);
        List<Address> addresses = new ArrayList<>(1);
        for (int left = in.count(); left > 0; left--) {
            Key key = readCell(in).key;
            Bytes value = readOptional(in);
            Bytes bucket = readOptional(in);
            rows.add(new Row(key, value == null ? null : new Value(value, bucket)));
            addresses.add(new Address(key, bucket));
        }
        List<Entry.Read> reads = in.list(() -> {
            Cell cell = readCell(in);
            Bytes seen = readOptional(in);
            return new Entry.Read(cell, seen == null ? null : new Value(seen, null));
        });
        Cell dedup = readCell(in);
        DedupState before = new DedupState(number - in.unsigned(), (flags & WAS_SEATED) != 0);
        Stamp stamp = Stamp.read(in);
        boolean seated = in.bool();
        boolean capped = in.bool();
        Cell guarded = in.bool() ? readCell(in) : null;
        Guard guard = guarded == null ? null : new Guard(guarded.key, in.fixed64());
        Header header = new Header(stamp, room, dedup.key.player(), number, seated, capped, guard);

        Entry entry = new Entry(header);
        entry.preconditions = new Preconditions(entry, dedup, guarded, before);
        entry.reads = reads;
        entry.event = new Event(header, in.below(Integer.MAX_VALUE), in.bytes());
        if ((flags & SKIPPED) != 0) {
            entry.supersededWrites = addresses;
        } else {
            entry.need = Entry.Need.VALUES;
            entry.result = new RuleResult(Outcome.APPLIED, null, rows, List.of(), (flags & OVERWRITE) != 0);
        }
        return entry;
    }

    private Cell readCell(ByteReader in) {
        return cells.get(in.below(cells.size()));
    }

    private static DedupState readDedup(ByteReader in) {
        boolean seated = (in.u8() & WAS_SEATED) != 0;
        return new DedupState(in.fixed64(), seated);
    }

    private static void writeOptional(@Nullable Bytes bytes, ByteWriter out) {
        if (bytes == null) {
            out.u8(0);
        } else {
            out.unsigned(bytes.length() + 1L).raw(bytes);
        }
    }

    private static @Nullable Bytes readOptional(ByteReader in) {
        int length = in.below(MAX_BYTES + 2) - 1;
        return length < 0 ? null : in.raw(length);
    }
}
