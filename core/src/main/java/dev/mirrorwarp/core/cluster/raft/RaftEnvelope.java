package dev.mirrorwarp.core.cluster.raft;

import dev.mirrorwarp.api.internal.Tag;
import dev.mirrorwarp.core.cluster.config.Voter;
import io.microraft.model.RaftModelFactory;
import io.microraft.model.message.AppendEntriesFailureResponse;
import io.microraft.model.message.AppendEntriesRequest;
import io.microraft.model.message.AppendEntriesSuccessResponse;
import io.microraft.model.message.InstallSnapshotRequest;
import io.microraft.model.message.InstallSnapshotResponse;
import io.microraft.model.message.PreVoteRequest;
import io.microraft.model.message.PreVoteResponse;
import io.microraft.model.message.RaftMessage;
import io.microraft.model.message.VoteRequest;
import io.microraft.model.message.VoteResponse;
import java.util.List;
import java.util.Optional;

/**
 * One of MicroRaft's messages, as a record. {@code flow} is its flow control number. Query numbers are left out, as is the
 * transfer of leadership: we use neither.
 *
 * @param writes how often the sender has stored Raft's state
 * @param writesHeard the most that it has heard the receiver say so
 */
record RaftEnvelope(long world, Voter from, Voter to, long writes, long writesHeard, int term, Body body) {
    sealed interface Body {}

    @Tag(0)
    record Append(int previousTerm, long previousIndex, long commitIndex, List<RaftRecords.LogRecord> lines, long flow)
            implements Body {}

    @Tag(1)
    record Appended(long lastIndex, int lastTerm, long flow) implements Body {}

    /** Ours, not MicroRaft's: a leader's answer to an acknowledgement of an entry that it never had. */
    @Tag(9)
    record Lost(long index, int term) implements Body {}

    @Tag(3)
    record NotAppended(long nextIndex, long flow) implements Body {}

    @Tag(2)
    record Install(
            boolean fromLeader,
            int term,
            long index,
            Optional<RaftRecords.Snapshot> snapshot,
            List<Voter> holders,
            RaftRecords.Group group,
            long flow)
            implements Body {}

    @Tag(6)
    record SendSnapshot(long index, long flow) implements Body {}

    @Tag(4)
    record PreVote(int lastTerm, long lastIndex) implements Body {}

    @Tag(5)
    record PreVoted(boolean granted) implements Body {}

    @Tag(7)
    record Vote(int lastTerm, long lastIndex, boolean sticky) implements Body {}

    @Tag(8)
    record Voted(boolean granted) implements Body {}

    RaftEnvelope with(Body other) {
        return new RaftEnvelope(world, from, to, writes, writesHeard, term, other);
    }

    static Body bodyOf(RaftMessage message, RaftLogStore log) {
        if (message instanceof AppendEntriesRequest m) {
            List<RaftRecords.LogRecord> lines =
                    m.getLogEntries().stream().map(RaftRecords.LogRecord::of).toList();
            return new Append(
                    m.getPreviousLogTerm(),
                    m.getPreviousLogIndex(),
                    m.getCommitIndex(),
                    lines,
                    m.getFlowControlSequenceNumber());
        } else if (message instanceof AppendEntriesSuccessResponse m) {
            return new Appended(m.getLastLogIndex(), log.termAt(m.getLastLogIndex()), m.getFlowControlSequenceNumber());
        } else if (message instanceof AppendEntriesFailureResponse m) {
            return new NotAppended(m.getExpectedNextIndex(), m.getFlowControlSequenceNumber());
        } else if (message instanceof InstallSnapshotRequest m) {
            return new Install(
                    m.isSenderLeader(),
                    m.getSnapshotTerm(),
                    m.getSnapshotIndex(),
                    Optional.ofNullable(m.getSnapshotChunk()).map(RaftRecords.Snapshot::of),
                    VoterEndpoint.votersOf(m.getSnapshottedMembers()),
                    RaftRecords.Group.of(m.getGroupMembersView()),
                    m.getFlowControlSequenceNumber());
        } else if (message instanceof InstallSnapshotResponse m) {
            return new SendSnapshot(m.getSnapshotIndex(), m.getFlowControlSequenceNumber());
        } else if (message instanceof PreVoteRequest m) {
            return new PreVote(m.getLastLogTerm(), m.getLastLogIndex());
        } else if (message instanceof PreVoteResponse m) {
            return new PreVoted(m.isGranted());
        } else if (message instanceof VoteRequest m) {
            return new Vote(m.getLastLogTerm(), m.getLastLogIndex(), m.isSticky());
        }
        return new Voted(((VoteResponse) message).isGranted());
    }

    boolean claimsLead() {
        return body instanceof Append || body instanceof Install || body instanceof PreVote || body instanceof Vote;
    }

    RaftMessage toRaft() {
        RaftModelFactory make = RaftRecords.FACTORY;
        VoterEndpoint sender = new VoterEndpoint(from);
        if (body instanceof Append m) {
            return make.createAppendEntriesRequestBuilder()
                    .setGroupId(world)
                    .setSender(sender)
                    .setTerm(term)
                    .setPreviousLogTerm(m.previousTerm)
                    .setPreviousLogIndex(m.previousIndex)
                    .setCommitIndex(m.commitIndex)
                    .setLogEntries(
                            m.lines.stream().map(RaftRecords.LogRecord::toRaft).toList())
                    .setFlowControlSequenceNumber(m.flow)
                    .build();
        } else if (body instanceof Appended m) {
            return make.createAppendEntriesSuccessResponseBuilder()
                    .setGroupId(world)
                    .setSender(sender)
                    .setTerm(term)
                    .setLastLogIndex(m.lastIndex)
                    .setFlowControlSequenceNumber(m.flow)
                    .build();
        } else if (body instanceof NotAppended m) {
            return make.createAppendEntriesFailureResponseBuilder()
                    .setGroupId(world)
                    .setSender(sender)
                    .setTerm(term)
                    .setExpectedNextIndex(m.nextIndex)
                    .setFlowControlSequenceNumber(m.flow)
                    .build();
        } else if (body instanceof Install m) {
            return make.createInstallSnapshotRequestBuilder()
                    .setGroupId(world)
                    .setSender(sender)
                    .setTerm(term)
                    .setSenderLeader(m.fromLeader)
                    .setSnapshotTerm(m.term)
                    .setSnapshotIndex(m.index)
                    .setTotalSnapshotChunkCount(1)
                    .setSnapshotChunk(
                            m.snapshot.map(RaftRecords.Snapshot::toRaft).orElse(null))
                    .setSnapshottedMembers(VoterEndpoint.all(m.holders))
                    .setGroupMembersView(m.group.toRaft())
                    .setFlowControlSequenceNumber(m.flow)
                    .build();
        } else if (body instanceof SendSnapshot m) {
            return make.createInstallSnapshotResponseBuilder()
                    .setGroupId(world)
                    .setSender(sender)
                    .setTerm(term)
                    .setSnapshotIndex(m.index)
                    .setRequestedSnapshotChunkIndex(0)
                    .setFlowControlSequenceNumber(m.flow)
                    .build();
        } else if (body instanceof PreVote m) {
            return make.createPreVoteRequestBuilder()
                    .setGroupId(world)
                    .setSender(sender)
                    .setTerm(term)
                    .setLastLogTerm(m.lastTerm)
                    .setLastLogIndex(m.lastIndex)
                    .build();
        } else if (body instanceof PreVoted m) {
            return make.createPreVoteResponseBuilder()
                    .setGroupId(world)
                    .setSender(sender)
                    .setTerm(term)
                    .setGranted(m.granted)
                    .build();
        } else if (body instanceof Vote m) {
            return make.createVoteRequestBuilder()
                    .setGroupId(world)
                    .setSender(sender)
                    .setTerm(term)
                    .setLastLogTerm(m.lastTerm)
                    .setLastLogIndex(m.lastIndex)
                    .setSticky(m.sticky)
                    .build();
        }
        return make.createVoteResponseBuilder()
                .setGroupId(world)
                .setSender(sender)
                .setTerm(term)
                .setGranted(((Voted) body).granted)
                .build();
    }
}
