package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.RoomLoader;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A mirror's world on disk: the rows of a recent final cut, the settled cuts after that, and the epoch in which they were
 * settled. So it takes the size of the world, however long that has run.
 *
 * <p>A world that is copied from another mirror is written beside the old one, which it replaces in one step when its
 * epoch is adopted. Until then the old one may be the last to hold a final cut.
 */
public final class WorldStore {
    /** Which space has the world's rows, and how far they go. */
    record Head(boolean inB, long epoch, long finalCut, long hash, long rowSum) {
        Disk.Space rows() {
            return inB ? Disk.Space.ROWS_B : Disk.Space.ROWS_A;
        }

        /** The space that the world does not use. */
        Disk.Space spare() {
            return inB ? Disk.Space.ROWS_A : Disk.Space.ROWS_B;
        }
    }

    /** The last final cut, when the rows are behind it. A restart does without: its peers or its own disk say so again. */
    record Unfolded(long cut, long hash) {}

    private record Pending(long batch, long epoch, long cut) {}

    // A busy world changes the same pages in cut after cut, so several cuts are folded in together.
    private static final int BUSY_CUT_CHANGES = 256;
    private static final int MAX_UNFOLDED_CUTS = 10;
    private static final int MAX_UNFOLDED_CHANGES = 65_536;

    /** A snapshot that has kept this many cuts from being folded is closed. That is half a minute. */
    private static final int MAX_SNAPSHOT_CUTS = 150;

    private static final int MAX_QUEUED_PAGES = 32;

    // The names of the records in META.
    private static final String IDENTITY = "identity";
    static final String CATALOG = "catalog";
    static final String HEAD = "head";
    private static final String QUEUED = "queued";
    private static final String INCARNATION = "incarnation";
    private static final String RAFT_STATE = "raft";
    private static final String CONFIG = "config";
    private static final String FORMAT_1_RAFT_STATE = "minutes";
    static final String UNFOLDED = "unfolded";

    private static final Codec<MirrorIdentity> IDENTITIES = Codec.of(MirrorIdentity.class);
    static final Codec<Head> HEADS = Codec.of(Head.class);
    static final Codec<Unfolded> MARKS = Codec.of(Unfolded.class);
    private static final Codec<Long> NUMBERS = Codec.of(Long.class);

    private final Disk disk;
    private final GameRules rules;
    private final MirrorIdentity identity;
    private final RoomIndex index;
    private final RefusalLog refusals;
    private final Queue<Pending> pending = new ArrayDeque<>();

    /** The final cuts after {@link #foldedCut}. The first few may be on their way to the disk. */
    private final Deque<UnfoldedCut> unfolded = new ArrayDeque<>();

    private final List<FinalSnapshot> snapshots = new ArrayList<>();

    private Head head;
    private Pending stored;
    private long foldedCut;

    // How far the disk's own world goes, whatever is being copied beside it.
    private long finalCut;
    private long settledCut;

    /** No room is loaded before the rows have reached this cut, at which the mirror took the world. */
    private long firstCut;

    /** Every effect up to this cut has been queued here, or was handled elsewhere. */
    private long queuedCut;

    private long incarnation;

    private boolean copying;
    private long copiedBatch;
    private @Nullable RoomIndexer copyIndexer;

    /**
     * Opens a disk and migrates its world to the game's version, or marks an empty one as this mirror's.
     *
     * @throws Halt if it is damaged, another mirror's, or cannot be migrated
     */
    public WorldStore(Disk disk, String mirror, GameRules rules, RandomGenerator entropy) {
        this.disk = disk;
        this.rules = rules;
        index = new RoomIndex(disk);
        Bytes owner = MetaRecords.read(disk, IDENTITY);
        if (owner == null) {
            if (Stream.of(Disk.Space.values())
                    .anyMatch(space -> !disk.scan(space, Bytes.EMPTY, 1).isEmpty())) {
                throw Halt.damaged("it does not say whose it is");
            }
            identity = new MirrorIdentity(mirror, entropy.nextLong() | 1);
            head = new Head(false, 0, 0, 0, 0);
            disk.write(List.of(
                    MetaRecords.put(IDENTITY, IDENTITIES.encode(identity)),
                    MetaRecords.put(HEAD, HEADS.encode(head)),
                    queued(0),
                    MetaRecords.put(CATALOG, Catalog.of(rules).encode()),
                    MetaRecords.put(RAFT_STATE, Bytes.EMPTY)));
            KindGuard.check(disk, rules);
            disk.sync();
        } else {
            identity = IDENTITIES.decode(owner);
            if (!identity.name().equals(mirror)) {
                throw new Halt("the data directory belongs to mirror " + identity.name() + ", not " + mirror);
            }
            KindGuard.check(disk, rules);
            Migration.run(disk, rules);
            head = HEADS.decode(MetaRecords.require(disk, HEAD));
            queuedCut = NUMBERS.decode(MetaRecords.require(disk, QUEUED));
        }
        refusals = new RefusalLog(disk);
        stored = new Pending(0, head.epoch, -1);
        Bytes adopter = MetaRecords.read(disk, INCARNATION);
        incarnation = adopter == null ? 0 : NUMBERS.decode(adopter);
        finalCut = head.finalCut;
        settledCut = head.finalCut;
        StoredWorld world = new StoredWorld(disk);
        for (Cut cut : world.cuts()) {
            settledCut = cut.number();
            finalCut = world.isLastFinal(cut) ? cut.number() : finalCut;
        }
    }

    /** Whether a disk has been part of a mesh, or holds an imported world. */
    static boolean holdsWorld(Disk disk) {
        return !disk.scan(Disk.Space.META, Bytes.EMPTY, 1).isEmpty()
                && (HEADS.decode(MetaRecords.require(disk, HEAD)).finalCut > 0
                        || Stream.of(RAFT_STATE, FORMAT_1_RAFT_STATE)
                                .map(name -> MetaRecords.read(disk, name))
                                .anyMatch(state -> state != null && state.length() > 0));
    }

    /** Whether it holds an imported world, which no mesh has started from yet. */
    public boolean isImported() {
        return head.epoch == 0 && head.finalCut > 0;
    }

    public MirrorIdentity identity() {
        return identity;
    }

    /** Rewrites Raft's state, if it is still in format 1. */
    public void upgradeRaftState(UnaryOperator<Bytes> upgrade) {
        Bytes old = MetaRecords.read(disk, FORMAT_1_RAFT_STATE);
        if (old != null) {
            disk.write(List.of(
                    MetaRecords.put(RAFT_STATE, old.length() == 0 ? old : upgrade.apply(old)),
                    MetaRecords.delete(FORMAT_1_RAFT_STATE)));
            disk.sync();
        }
    }

    /** Raft's state, or nothing if this mirror has never been part of a world. */
    public Bytes raftState() {
        return MetaRecords.require(disk, RAFT_STATE);
    }

    public void storeRaftState(Bytes state) {
        disk.write(List.of(MetaRecords.put(RAFT_STATE, state)));
        disk.sync();
    }

    /** The last that {@link #storeConfig} was given, or null. */
    public @Nullable Bytes config() {
        return MetaRecords.read(disk, CONFIG);
    }

    /** It is durable before any epoch that is adopted afterwards. */
    public void storeConfig(Bytes config) {
        disk.write(List.of(MetaRecords.put(CONFIG, config)));
    }

    /** The last epoch that is durably adopted. */
    public long epoch() {
        return durable().epoch;
    }

    /** Of this mirror, when it last adopted an epoch; or 0. */
    public long incarnation() {
        return incarnation;
    }

    /** The last cut that the disk's own world has as final, once its writes are through. */
    public long finalCut() {
        return finalCut;
    }

    /** Likewise, the last that it has. */
    public long settledCut() {
        return settledCut;
    }

    /** The last cut that is durably settled in an epoch, or -1. */
    public long storedCut(long epoch) {
        Pending durable = durable();
        return durable.epoch == epoch ? durable.cut : -1;
    }

    /** How many settled cuts are on their way to the disk. */
    public long unstoredCuts() {
        return Math.max(0, settledCut - Math.max(finalCut, durable().cut));
    }

    /** The last cut that the rows and the index have durably reached. */
    public long foldedCut() {
        long durable = disk.durable();
        while (!unfolded.isEmpty() && unfolded.getFirst().batch <= durable) {
            foldedCut = unfolded.removeFirst().cut.number();
        }
        return foldedCut;
    }

    /** Whether the rows on disk are recent enough for rooms to be loaded from them. */
    public boolean canLoadRooms() {
        return foldedCut() >= firstCut;
    }

    public RoomLoader loader(String room) {
        return new StoredRoomLoader(room, disk, rows(), index, rules);
    }

    public RoomIndex index() {
        return index;
    }

    public RefusalLog refusals() {
        return refusals;
    }

    /** Opens the world at its last final cut. */
    public FinalSnapshot snapshot() {
        long folded = foldedCut();
        FinalSnapshot snapshot = new FinalSnapshot(
                unfolded.isEmpty() ? folded : unfolded.getLast().cut.number(),
                disk,
                rows(),
                List.copyOf(unfolded),
                rules);
        snapshots.add(snapshot);
        return snapshot;
    }

    /** Ends an incarnation: from here on, {@link #epoch} is the last word on what it adopted. */
    public void sync() {
        snapshots.forEach(FinalSnapshot::close);
        write(new ArrayList<>(), true);
        disk.sync();
    }

    /** Begins to take up the stored world. */
    public Restoration restore() {
        startOver(false, head.finalCut);
        return new Restoration(disk, head, new CutCodec(rules), index);
    }

    /** Begins to take another mirror's world, through {@link #copied} and {@link #finalized}. */
    public void beginCopy() {
        startOver(true, 0);
        disk.write(List.of(new Disk.Clear(rows())));
    }

    public void copied(List<Cut.Change> changes) {
        copiedBatch = disk.write(
                changes.stream().map(change -> writeOf(change, rows())).toList());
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

    /** The copy has the rows of a cut, and all effects up to it that its donor had not handled. Begins to check the rows. */
    public RoomIndexer copiedThrough(Cut base) {
        queuedCut = Math.max(queuedCut, base.number());
        disk.write(List.of(queued(queuedCut)));
        foldedCut = base.number();
        copyIndexer = new RoomIndexer(disk, rows(), index, base.rowSum(), new RoomIndexer.Visitor() {});
        return copyIndexer;
    }

    /**
     * Enters an epoch.
     *
     * @param cuts the last final cut, and the settled ones from there to the epoch's start
     * @param first whether it is the first epoch since the mirror took this world
     */
    public void adopt(long epoch, long adopter, List<Cut> cuts, boolean first) {
        long startCut = cuts.get(cuts.size() - 1).number();
        firstCut = first ? startCut : firstCut;
        finalCut = Math.max(finalCut, cuts.get(0).number());
        settledCut = startCut;
        List<Disk.Write> batch = new ArrayList<>(List.of(new Disk.Clear(Disk.Space.CUTS)));
        if (copying) {
            // A copy is folded cut by cut, so its rows are those of the last final one.
            batch.add(new Disk.Clear(head.rows()));
            batch.add(moveHead(!head.inB, epoch, cuts.get(0)));
        } else {
            waiting().forEach(each -> batch.add(writeOf(each.cut)));
            batch.add(moveHead(head.inB, epoch, Cut.bare(head.finalCut, head.hash, head.rowSum)));
        }
        incarnation = adopter;
        batch.add(MetaRecords.put(INCARNATION, NUMBERS.encode(adopter)));
        cuts.stream().skip(1).map(WorldStore::writeOf).forEach(batch::add);
        refusals.adopt(startCut, copying, batch);
        copying = false;
        copyIndexer = null;
        pending.add(new Pending(disk.write(batch), epoch, startCut));
    }

    public void settled(Cut cut) {
        settledCut = cut.number();
        pending.add(new Pending(disk.write(List.of(writeOf(cut))), head.epoch, cut.number()));
    }

    public void finalized(Cut cut) {
        if (copyIndexer != null) {
            copyIndexer.changing(cut);
        }
        finalCut = copying ? finalCut : Math.max(finalCut, cut.number());
        cut.rooms().forEach(index::count);
        unfolded.add(new UnfoldedCut(cut));
        List<Disk.Write> batch = new ArrayList<>(copying ? List.of() : List.of(markOf(cut)));
        if (cut.number() > queuedCut) {
            for (int i = 0; i < cut.effects().size(); i++) {
                if (!rules.handlersOf(cut.effects().get(i)).isEmpty()) {
                    batch.add(enqueue(
                            EffectQueue.itemOf(cut.number(), i, cut.effects().get(i))));
                }
            }
            queuedCut = cut.number();
            batch.add(queued(queuedCut));
        }
        snapshots.stream()
                .filter(snapshot -> cut.number() - snapshot.cut() > MAX_SNAPSHOT_CUTS)
                .forEach(FinalSnapshot::close);
        if (!copying) {
            refusals.finalized(cut.number(), batch);
        }
        write(batch, !isWorthWaiting(cut));
    }

    private void startOver(boolean copy, long cut) {
        snapshots.forEach(FinalSnapshot::close);
        unfolded.clear();
        refusals.discardCopy();
        copying = copy;
        copyIndexer = null;
        foldedCut = cut;
    }

    private boolean isWorthWaiting(Cut cut) {
        List<UnfoldedCut> waiting = waiting();
        return !copying
                && cut.number() > firstCut
                && cut.changes().size() >= BUSY_CUT_CHANGES
                && waiting.size() < MAX_UNFOLDED_CUTS
                && waiting.stream().mapToInt(each -> each.cut.changes().size()).sum() < MAX_UNFOLDED_CHANGES;
    }

    /** The final cuts that are not yet on their way into the rows. */
    private List<UnfoldedCut> waiting() {
        return unfolded.stream().filter(each -> each.batch == Long.MAX_VALUE).toList();
    }

    /** Writes a batch, and with it, if asked, folds in the final cuts as far as the open snapshots allow. */
    private void write(List<Disk.Write> batch, boolean fold) {
        snapshots.removeIf(snapshot -> !snapshot.isOpen());
        long limit =
                fold ? snapshots.stream().mapToLong(FinalSnapshot::cut).min().orElse(Long.MAX_VALUE) : -1;
        List<UnfoldedCut> folded =
                waiting().stream().filter(each -> each.cut.number() <= limit).toList();
        for (UnfoldedCut each : folded) {
            each.cut.changes().forEach(change -> batch.add(writeOf(change, rows())));
            each.cut.rooms().forEach(room -> index.write(room, batch));
            if (!copying) {
                batch.add(new Disk.Delete(Disk.Space.CUTS, keyOf(each.cut)));
                batch.add(moveHead(head.inB, head.epoch, each.cut));
            }
        }
        if (!batch.isEmpty() || !folded.isEmpty()) {
            long number = disk.write(batch);
            folded.forEach(each -> each.batch = number);
        }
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

    static Disk.Write writeOf(Cut.Change change, Disk.Space rows) {
        Bytes key = DiskKeys.ofRow(change.room(), change.row().key());
        Value value = change.row().value();
        return value == null ? new Disk.Delete(rows, key) : new Disk.Put(rows, key, value.bytes());
    }

    static Disk.Write writeOf(Cut cut) {
        return new Disk.Put(
                Disk.Space.CUTS,
                keyOf(cut),
                CutCodec.writeStored(cut, new ByteWriter()).toBytes());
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
        return DiskKeys.sortable(cut.number(), new ByteWriter()).toBytes();
    }

    private Disk.Space rows() {
        return copying ? head.spare() : head.rows();
    }
}
