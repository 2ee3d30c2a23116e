package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.room.timeline.Receipts;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * A mirror's world on disk: the rows of a recent final cut, the settled cuts after that, and the epoch in which they were
 * settled. So it takes the size of the world, however long that has run.
 *
 * <p>A world that is copied from another mirror is written beside the old one, which it replaces in one step when its
 * epoch is adopted. Until then the old one may be the last to hold a final cut.
 */
public final class WorldStore {
    /** Whose disk this is. It is written once. */
    record Identity(Voter voter) {}

    /** Which space has the world's rows, and how far they go. */
    record Head(boolean inB, long epoch, long finalCut, long hash, long rowSum) {
        Disk.Space rows() {
            return rowsOf(inB);
        }
    }

    /** The last final cut, when the rows are behind it. A restart does without: its peers or its own disk say so again. */
    record Unfolded(long cut, long hash) {}

    private record Pending(long batch, long epoch, long cut) {}

    // A busy world changes the same pages in cut after cut, so several cuts are folded in together.
    private static final int BUSY_CUT_CHANGES = 256;
    private static final int MAX_UNFOLDED_CUTS = 10;
    private static final int MAX_UNFOLDED_CHANGES = 65_536;

    private static final int MAX_QUEUED_PAGES = 32;
    private static final String IDENTITY = "identity";
    static final String CATALOG = "catalog";
    static final String HEAD = "head";
    private static final String QUEUED = "queued";
    static final String RAFT_STATE = "minutes";
    static final String UNFOLDED = "unfolded";
    private static final Codec<Identity> IDENTITIES = Codec.of(Identity.class);
    static final Codec<Head> HEADS = Codec.of(Head.class);
    static final Codec<Unfolded> MARKS = Codec.of(Unfolded.class);
    private static final Codec<Long> NUMBERS = Codec.of(Long.class);

    private final Disk disk;
    private final GameRules rules;
    private final Voter voter;
    private final Queue<Pending> pending = new ArrayDeque<>();
    private final List<Cut> unfolded = new ArrayList<>();
    private Head head;
    private Pending stored;

    /** Every effect up to this cut has been queued here, or was handled elsewhere. */
    private long queuedCut;

    private boolean copying;
    private long copiedBatch;

    /**
     * Opens a disk and migrates its world to the game's version, or marks an empty one as this mirror's.
     *
     * @throws Halt if it is damaged, another mirror's, or cannot be migrated
     */
    public WorldStore(Disk disk, String mirror, GameRules rules, RandomGenerator entropy) {
        this.disk = disk;
        this.rules = rules;
        Bytes identity = MetaRecords.read(disk, IDENTITY);
        if (identity == null) {
            if (Stream.of(Disk.Space.values())
                    .anyMatch(space -> !disk.scan(space, Bytes.EMPTY, 1).isEmpty())) {
                throw Halt.damaged("it does not say whose it is");
            }
            voter = new Voter(mirror, entropy.nextLong() | 1);
            head = new Head(false, 0, 0, 0, 0);
            disk.write(List.of(
                    MetaRecords.put(IDENTITY, IDENTITIES.encode(new Identity(voter))),
                    MetaRecords.put(HEAD, HEADS.encode(head)),
                    queued(0),
                    MetaRecords.put(CATALOG, Catalog.of(rules).encode()),
                    MetaRecords.put(RAFT_STATE, Bytes.EMPTY)));
            disk.sync();
        } else {
            voter = IDENTITIES.decode(identity).voter;
            if (!voter.name().equals(mirror)) {
                throw new Halt("the data directory belongs to mirror " + voter.name() + ", not " + mirror);
            }
            Migration.run(disk, rules);
            head = HEADS.decode(MetaRecords.require(disk, HEAD));
            queuedCut = NUMBERS.decode(MetaRecords.require(disk, QUEUED));
        }
        stored = new Pending(0, head.epoch, -1);
    }

    /** Whether it holds an imported world, which no mesh has started from yet. */
    public boolean isImported() {
        return head.epoch == 0 && head.finalCut > 0;
    }

    public Voter voter() {
        return voter;
    }

    /** Raft's state, or nothing if this mirror has never been part of a world. */
    public Bytes raftState() {
        return MetaRecords.require(disk, RAFT_STATE);
    }

    public void storeRaftState(Bytes raftState) {
        disk.write(List.of(MetaRecords.put(RAFT_STATE, raftState)));
        disk.sync();
    }

    /** The last epoch that is durably adopted. */
    public long epoch() {
        return durable().epoch;
    }

    /** The last cut that is durably settled in an epoch, or -1. */
    public long storedCut(long epoch) {
        Pending durable = durable();
        return durable.epoch == epoch ? durable.cut : -1;
    }

    /** Ends a life: from here on, {@link #epoch} is the last word on what it adopted. */
    public void sync() {
        if (!unfolded.isEmpty()) {
            disk.write(fold());
        }
        disk.sync();
    }

    /** Begins to read the stored world into an empty timeline. */
    public Restoration restore(Timeline timeline) {
        copying = false;
        return new Restoration(disk, rowsOf(head.inB), head, new CutCodec(rules), timeline);
    }

    /** Begins to take another mirror's world, through {@link #copied} and {@link #finalized}. */
    public void beginCopy() {
        copying = true;
        disk.write(List.of(new Disk.Clear(rows())));
    }

    public void copied(List<Cut.Change> changes) {
        copiedBatch = disk.write(changes.stream().map(this::writeOf).toList());
    }

    /**
     * Whether a copy has to wait for the disk. A link can outrun a disk, and a mirror that then waited for all that had queued
     * up would be silent for long enough to lose its donor.
     */
    public boolean isBehindCopy() {
        return copiedBatch - disk.durable() > MAX_QUEUED_PAGES;
    }

    /** A page of the effects that are not yet handled, for a mirror that copies this world. */
    public List<Disk.Item> unhandledAfter(Bytes position, int limit) {
        return disk.scan(Disk.Space.EFFECTS, position, limit);
    }

    public void copiedUnhandled(List<Disk.Item> effects) {
        disk.write(effects.stream()
                .filter(item -> EffectQueue.cutOf(item) > queuedCut)
                .map(WorldStore::enqueue)
                .toList());
    }

    /** The copy has all that its donor had not handled, up to a cut. */
    public void copiedThrough(long cut) {
        queuedCut = Math.max(queuedCut, cut);
        disk.write(List.of(queued(queuedCut)));
    }

    /**
     * Enters an epoch.
     *
     * @param cuts the last final cut, and the settled ones from there to the epoch's start
     */
    public void adopt(long epoch, List<Cut> cuts) {
        List<Disk.Write> batch = fold();
        batch.add(new Disk.Clear(Disk.Space.CUTS));
        cuts.stream().skip(1).map(WorldStore::writeOf).forEach(batch::add);
        if (copying) {
            batch.add(new Disk.Clear(rowsOf(head.inB)));
        }
        batch.add(moveHead(head.inB ^ copying, epoch, cuts.get(0)));
        copying = false;
        pending.add(
                new Pending(disk.write(batch), epoch, cuts.get(cuts.size() - 1).number()));
    }

    public void settled(Cut cut) {
        pending.add(new Pending(disk.write(List.of(writeOf(cut))), head.epoch, cut.number()));
    }

    public void finalized(Cut cut) {
        unfolded.add(new Cut(cut.number(), cut.hash(), cut.rowSum(), cut.changes(), List.of(), Receipts.NONE));
        List<Disk.Write> batch = isWorthWaiting(cut) ? new ArrayList<>(List.of(markOf(cut))) : fold();
        if (cut.number() > queuedCut) {
            for (int i = 0; i < cut.effects().size(); i++) {
                if (rules.game().handles(cut.effects().get(i).value())) {
                    batch.add(enqueue(
                            EffectQueue.itemOf(cut.number(), i, cut.effects().get(i))));
                }
            }
            queuedCut = cut.number();
            batch.add(queued(queuedCut));
        }
        disk.write(batch);
    }

    private boolean isWorthWaiting(Cut cut) {
        return !copying
                && cut.changes().size() >= BUSY_CUT_CHANGES
                && unfolded.size() < MAX_UNFOLDED_CUTS
                && unfolded.stream().mapToInt(each -> each.changes().size()).sum() < MAX_UNFOLDED_CHANGES;
    }

    /** The writes that bring the rows up to the last final cut. */
    private List<Disk.Write> fold() {
        List<Disk.Write> batch = new ArrayList<>();
        for (Cut cut : unfolded) {
            cut.changes().forEach(change -> batch.add(writeOf(change)));
            if (!copying) {
                batch.add(new Disk.Delete(Disk.Space.CUTS, keyOf(cut)));
                batch.add(moveHead(head.inB, head.epoch, cut));
            }
        }
        unfolded.clear();
        return batch;
    }

    private Pending durable() {
        long durable = disk.durable();
        while (!pending.isEmpty() && pending.element().batch <= durable) {
            stored = pending.remove();
        }
        return stored;
    }

    private Disk.Write moveHead(boolean inB, long epoch, Cut last) {
        head = new Head(inB, epoch, last.number(), last.hash(), last.rowSum());
        return MetaRecords.put(HEAD, HEADS.encode(head));
    }

    private Disk.Write writeOf(Cut.Change change) {
        return writeOf(change, rows());
    }

    static Disk.Write writeOf(Cut.Change change, Disk.Space rows) {
        Bytes key = CutCodec.writePlace(change, new ByteWriter()).toBytes();
        Value value = change.row().value();
        return value == null ? new Disk.Delete(rows, key) : new Disk.Put(rows, key, value.bytes());
    }

    static Disk.Write writeOf(Cut cut) {
        return new Disk.Put(
                Disk.Space.CUTS,
                keyOf(cut),
                CutCodec.write(cut, new ByteWriter()).toBytes());
    }

    static Disk.Write markOf(Cut lastFinal) {
        return MetaRecords.put(UNFOLDED, MARKS.encode(new Unfolded(lastFinal.number(), lastFinal.hash())));
    }

    private static Disk.Write enqueue(Disk.Item effect) {
        return new Disk.Put(Disk.Space.EFFECTS, effect.key(), effect.value());
    }

    private static Disk.Write queued(long cut) {
        return MetaRecords.put(QUEUED, NUMBERS.encode(cut));
    }

    private static Bytes keyOf(Cut cut) {
        return Bytes.copyOf(
                ByteBuffer.allocate(Long.BYTES).putLong(cut.number()).array());
    }

    private Disk.Space rows() {
        return rowsOf(head.inB ^ copying);
    }

    private static Disk.Space rowsOf(boolean inB) {
        return inB ? Disk.Space.ROWS_B : Disk.Space.ROWS_A;
    }
}
