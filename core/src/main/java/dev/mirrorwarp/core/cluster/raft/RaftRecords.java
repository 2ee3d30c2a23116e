package dev.mirrorwarp.core.cluster.raft;

import dev.mirrorwarp.api.internal.Tag;
import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Voter;
import io.microraft.MembershipChangeMode;
import io.microraft.model.RaftModelFactory;
import io.microraft.model.groupop.UpdateRaftGroupMembersOp;
import io.microraft.model.impl.DefaultRaftModelFactory;
import io.microraft.model.log.LogEntry;
import io.microraft.model.log.RaftGroupMembersView;
import io.microraft.model.log.SnapshotChunk;
import java.util.List;

/** MicroRaft's log as records, which have an encoding. */
final class RaftRecords {
    static final RaftModelFactory FACTORY = new DefaultRaftModelFactory();

    private RaftRecords() {}

    sealed interface Operation {
        static Operation of(Object operation) {
            if (operation instanceof UpdateRaftGroupMembersOp change) {
                return new Regroup(
                        VoterEndpoint.votersOf(change.getMembers()),
                        VoterEndpoint.votersOf(change.getVotingMembers()),
                        VoterEndpoint.voterOf(change.getEndpoint()),
                        Mode.valueOf(change.getMode().name()));
            }
            return (Operation) operation;
        }

        default Object toRaft() {
            if (this instanceof Regroup change) {
                return FACTORY.createUpdateRaftGroupMembersOpBuilder()
                        .setMembers(VoterEndpoint.all(change.members))
                        .setVotingMembers(VoterEndpoint.all(change.voting))
                        .setEndpoint(new VoterEndpoint(change.voter))
                        .setMode(MembershipChangeMode.valueOf(change.mode.name()))
                        .build();
            }
            return this;
        }
    }

    /** Takes effect only if it is the version after the one that is held. */
    @Tag(0)
    record Decide(ClusterConfig config) implements Operation {}

    @Tag(1)
    record NewTerm() implements Operation {}

    @Tag(2)
    record Regroup(List<Voter> members, List<Voter> voting, Voter voter, Mode mode) implements Operation {}

    /** Stored by position, so it is ours and not MicroRaft's, whose order a new release could change. */
    enum Mode {
        ADD_LEARNER,
        ADD_OR_PROMOTE_TO_FOLLOWER,
        REMOVE_MEMBER
    }

    record LogRecord(long index, int term, Operation operation) {
        static LogRecord of(LogEntry entry) {
            return new LogRecord(entry.getIndex(), entry.getTerm(), Operation.of(entry.getOperation()));
        }

        LogEntry toRaft() {
            return FACTORY.createLogEntryBuilder()
                    .setIndex(index)
                    .setTerm(term)
                    .setOperation(operation.toRaft())
                    .build();
        }
    }

    record Group(long index, List<Voter> members, List<Voter> voting) {
        static Group of(RaftGroupMembersView view) {
            return new Group(
                    view.getLogIndex(),
                    VoterEndpoint.votersOf(view.getMembers()),
                    VoterEndpoint.votersOf(view.getVotingMembers()));
        }

        RaftGroupMembersView toRaft() {
            return FACTORY.createRaftGroupMembersViewBuilder()
                    .setLogIndex(index)
                    .setMembers(VoterEndpoint.all(members))
                    .setVotingMembers(VoterEndpoint.all(voting))
                    .build();
        }
    }

    /** A snapshot is one chunk: the configuration. */
    record Snapshot(long index, int term, ClusterConfig config, Group group) {
        static Snapshot of(SnapshotChunk chunk) {
            return new Snapshot(
                    chunk.getIndex(),
                    chunk.getTerm(),
                    (ClusterConfig) chunk.getOperation(),
                    Group.of(chunk.getGroupMembersView()));
        }

        SnapshotChunk toRaft() {
            return FACTORY.createSnapshotChunkBuilder()
                    .setIndex(index)
                    .setTerm(term)
                    .setOperation(config)
                    .setSnapshotChunkIndex(0)
                    .setSnapshotChunkCount(1)
                    .setGroupMembersView(group.toRaft())
                    .build();
        }
    }
}
