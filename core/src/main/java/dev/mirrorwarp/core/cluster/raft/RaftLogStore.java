package dev.mirrorwarp.core.cluster.raft;

import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import io.microraft.model.log.LogEntry;
import io.microraft.model.log.RaftGroupMembersView;
import io.microraft.model.log.SnapshotChunk;
import io.microraft.model.log.SnapshotEntry;
import io.microraft.model.persistence.RaftEndpointPersistentState;
import io.microraft.model.persistence.RaftTermPersistentState;
import io.microraft.persistence.RaftStore;
import io.microraft.persistence.RestoredRaftState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Raft's term, vote and log. They are small and seldom change, so they go to disk whole. */
final class RaftLogStore implements RaftStore {
    /** {@code writes} counts the times that it has been stored. */
    record Stored(
            ClusterConfig.Founding founding,
            long writes,
            int term,
            Optional<Voter> votedFor,
            Optional<RaftRecords.Snapshot> snapshot,
            List<RaftRecords.LogRecord> log) {}

    static final Codec<Stored> CODEC = Codec.of(Stored.class);

    final ClusterConfig.Founding founding;
    private final Consumer<Bytes> disk;
    private final List<RaftRecords.LogRecord> log;
    private int term;
    private Optional<Voter> votedFor;
    private Optional<RaftRecords.Snapshot> snapshot;
    private Stored written;

    /** {@code disk} returns once the bytes are durable. */
    RaftLogStore(Stored stored, Consumer<Bytes> disk) {
        this.disk = disk;
        founding = stored.founding;
        term = stored.term;
        votedFor = stored.votedFor;
        snapshot = stored.snapshot;
        log = new ArrayList<>(stored.log);
        written = stored;
    }

    RestoredRaftState restore(Voter self) {
        SnapshotEntry entry = snapshot.map(stored -> RaftRecords.FACTORY
                        .createSnapshotEntryBuilder()
                        .setIndex(stored.index())
                        .setTerm(stored.term())
                        .setSnapshotChunks(List.of(stored.toRaft()))
                        .setGroupMembersView(stored.group().toRaft())
                        .build())
                .orElse(null);
        return new RestoredRaftState(
                RaftRecords.FACTORY
                        .createRaftEndpointPersistentStateBuilder()
                        .setLocalEndpoint(new VoterEndpoint(self))
                        .setVoting(founding.founders().contains(self)
                                || snapshot.filter(stored ->
                                                stored.group().voting().contains(self))
                                        .isPresent())
                        .build(),
                new RaftRecords.Group(0, founding.founders(), founding.founders()).toRaft(),
                RaftRecords.FACTORY
                        .createRaftTermPersistentStateBuilder()
                        .setTerm(term)
                        .setVotedFor(votedFor.map(VoterEndpoint::new).orElse(null))
                        .build(),
                entry,
                log.stream().map(RaftRecords.LogRecord::toRaft).toList());
    }

    /** Nothing to keep: whether it votes follows from the founders, the snapshot and the log. */
    @Override
    public void persistAndFlushLocalEndpoint(RaftEndpointPersistentState state) {}

    /** Nothing to keep: they are the founders. */
    @Override
    public void persistAndFlushInitialGroupMembers(RaftGroupMembersView members) {}

    @Override
    public void persistAndFlushTerm(RaftTermPersistentState state) {
        term = state.getTerm();
        votedFor = Optional.ofNullable(state.getVotedFor()).map(VoterEndpoint::voterOf);
        flush();
    }

    @Override
    public void persistLogEntries(List<LogEntry> entries) {
        entries.forEach(entry -> log.add(RaftRecords.LogRecord.of(entry)));
    }

    @Override
    public void persistSnapshotChunk(SnapshotChunk chunk) {
        // A snapshot from a leader may contradict the log, whose later lines then go too.
        if (log.stream().noneMatch(line -> line.index() == chunk.getIndex() && line.term() == chunk.getTerm())) {
            log.clear();
        }
        snapshot = Optional.of(RaftRecords.Snapshot.of(chunk));
        truncateLogEntriesUntil(chunk.getIndex());
    }

    @Override
    public void truncateLogEntriesFrom(long index) {
        log.removeIf(line -> line.index() >= index);
    }

    @Override
    public void truncateLogEntriesUntil(long index) {
        log.removeIf(line -> line.index() <= index);
    }

    /** Nothing to do: a snapshot is one chunk, so there is never part of one, and each replaces the last. */
    @Override
    public void deleteSnapshotChunks(long index, int count) {}

    @Override
    public void flush() {
        if (!written.equals(new Stored(founding, written.writes, term, votedFor, snapshot, log))) {
            Stored next = new Stored(founding, written.writes + 1, term, votedFor, snapshot, List.copyOf(log));
            disk.accept(CODEC.encode(next));
            written = next;
        }
    }

    /** The term of an entry, or 0 if there is none or a snapshot has replaced it. */
    int termAt(long index) {
        return log.stream()
                .filter(line -> line.index() == index)
                .map(RaftRecords.LogRecord::term)
                .findFirst()
                .or(() -> snapshot.filter(stored -> stored.index() == index).map(RaftRecords.Snapshot::term))
                .orElse(0);
    }

    /** Whether this log is sure not to have held an entry. */
    boolean lacks(long index, int entryTerm) {
        return entryTerm > 0
                && index >= snapshot.map(RaftRecords.Snapshot::index).orElse(0L)
                && termAt(index) != entryTerm;
    }

    /** Keeps the term and the vote. */
    void clear() {
        log.clear();
        snapshot = Optional.empty();
        flush();
    }

    long writes() {
        return written.writes;
    }
}
