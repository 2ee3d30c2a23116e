package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.room.view.Viewer;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** All that goes to one client from one room: rows, effects, and the fate of its commands. */
final class UpdateStream {
    /** Rows coalesce, but effects cannot. A client that leaves this much of them unread is dropped, and may resume. */
    static final int MAX_NOTICE_BYTES = 1 << 20;

    private static final int PAGE_BYTES = 32 << 10;
    private static final int MAX_PAGES_PER_UPDATE = 8;

    private final RoomChannel channel;

    /** How far behind the times that it is given the client is. */
    private final long delayMicros;

    /** The client has had the final notices from before this time, or came after them. */
    private final long sinceMicros;

    /** What a client that resumes has missed. It comes before all else. */
    private final Queue<Notice> missed = new ArrayDeque<>();

    private final List<Notice> notices = new ArrayList<>();

    // A client may claim to resume from any time, but the room's effects are for it only while it has its seat.
    private long seatedMicros;
    private long unseatedMicros = Long.MAX_VALUE;

    private boolean open;
    private long noticeBytes;
    private long appliedBeforeLap;
    private long finalBeforeLap;
    private long appliedSent = -1;
    private long finalSent;
    private long sentMicros;
    private long finalSentMicros;
    private Op.@Nullable Tick tickSent;

    UpdateStream(RoomChannel channel, long sinceMicros, long seatedMicros, long delayMicros) {
        this.channel = channel;
        this.delayMicros = delayMicros;
        this.sinceMicros = sinceMicros;
        this.seatedMicros = seatedMicros;
    }

    void welcome(ServerMessage.Welcome welcome) {
        channel.send(new ByteWriter().raw(welcome.encode()));
    }

    /** Begins with the final notices that the client has missed, oldest first. */
    void resume(List<Notice> notices) {
        missed.addAll(notices);
    }

    void add(Notice notice) {
        if (notice.micros() >= sinceMicros) {
            notices.add(notice);
            noticeBytes += notice.op().length();
        }
    }

    /** Call before each {@link #update}. The first call may correct the time from which the player has had their seat. */
    void open(long seatedMicros) {
        if (!open) {
            open = true;
            this.seatedMicros = Math.max(this.seatedMicros, seatedMicros);
        }
    }

    /**
     * In place of an update, shows only that the home is alive.
     *
     * @return false if more notices wait than a client may be owed
     */
    boolean hold(Viewer viewer, long gameMicros, ByteWriter out) {
        viewer.follow(null);
        if (ServerMessage.isHeartbeatDue(sentMicros, gameMicros) && channel.isWritable()) {
            sentMicros = gameMicros;
            channel.send(begin(gameMicros, out));
        }
        return noticeBytes <= MAX_NOTICE_BYTES;
    }

    /**
     * Sends what the client lacks after the view's last refresh, or a heartbeat.
     *
     * @param tick null unless the client plays in a room that steps
     * @param applied the player's last applied command, tentatively
     * @param last what is final
     * @param out scratch
     * @return false if the client is too slow to keep
     */
    boolean update(
            Viewer viewer, long gameMicros, Op.@Nullable Tick tick, long applied, Op.Final last, ByteWriter out) {
        if (!sendMissed(gameMicros, out) || !channel.isWritable()) {
            viewer.follow(null);
            return noticeBytes <= MAX_NOTICE_BYTES;
        }
        int empty = begin(gameMicros, out).length();
        viewer.follow(out);
        if (viewer.beginLap()) {
            appliedBeforeLap = applied;
            finalBeforeLap = last.number();
        }
        viewer.catchUp(out, out.length() + PAGE_BYTES);
        for (int page = 1; !viewer.isUpToDate() && page < MAX_PAGES_PER_UPDATE && channel.isWritable(); page++) {
            channel.send(out);
            viewer.catchUp(begin(gameMicros, out), PAGE_BYTES);
        }
        if (tick != null) {
            // Every update carries it, but one that the client has is no reason for another.
            boolean repeats = out.length() == empty && tick.equals(tickSent);
            tick.write(out);
            tickSent = tick;
            empty = repeats ? out.length() : empty;
        }

        // The client drops its predictions on these two numbers, so the rows that replace them must be there.
        long finalNumber = finalSent;
        if (viewer.hasFinishedLap()) {
            long reflected = viewer.isUpToDate() ? applied : Math.min(applied, appliedBeforeLap);
            finalNumber = viewer.isUpToDate() ? last.number() : finalBeforeLap;
            if (reflected != appliedSent) {
                new Op.Applied(reflected).write(out);
                appliedSent = reflected;
            }
        }
        // The final time alone can wait for another message, unless the client has had none for a while.
        boolean isFinalDue =
                ServerMessage.isHeartbeatDue(out.length() > empty ? finalSentMicros : sentMicros, gameMicros);
        if (!notices.isEmpty() || finalNumber != finalSent || isFinalDue) {
            writeNotices(finalNumber, last.micros(), out);
            finalSentMicros = gameMicros;
        }
        if (out.length() > empty) {
            sentMicros = gameMicros;
            channel.send(out);
        }
        return true;
    }

    /** Tells a player who has lost their seat the fate of their commands, and what they heard up to that time. */
    void finish(long gameMicros, Op.Final last, long lostMicros, ByteWriter out) {
        unseatedMicros = open ? lostMicros + 1 : 0;
        if (sendMissed(gameMicros, out)) {
            writeNotices(last.number(), last.micros(), begin(gameMicros, out));
            channel.send(out);
        }
    }

    boolean hasNotices() {
        return !notices.isEmpty();
    }

    private ByteWriter begin(long gameMicros, ByteWriter out) {
        return ServerMessage.Update.begin(Math.max(0, gameMicros - delayMicros), out.clear());
    }

    /**
     * Returns whether all are sent. A page ends at a cut and says so, so a client that loses this connection too does not start
     * over.
     */
    private boolean sendMissed(long gameMicros, ByteWriter out) {
        while (!missed.isEmpty() && channel.isWritable()) {
            begin(gameMicros, out);
            long endMicros = 0;
            while (!missed.isEmpty()
                    && (out.length() < PAGE_BYTES || missed.element().micros() < endMicros)) {
                endMicros = Cuts.micros(Cuts.reachedAt(missed.element().micros()) + 1);
                write(missed.remove(), out);
            }
            channel.send(finalOf(0, endMicros).write(out));
        }
        return missed.isEmpty();
    }

    /** The final time goes in one message with the notices that it covers, so that a client that resumes gets each once. */
    private void writeNotices(long finalNumber, long finalMicros, ByteWriter out) {
        notices.forEach(notice -> write(notice, out));
        notices.clear();
        noticeBytes = 0;
        finalSent = finalNumber;
        finalOf(finalNumber, finalMicros).write(out);
    }

    private Op finalOf(long number, long micros) {
        return new Op.Final(number, Math.max(sinceMicros, Math.min(micros, unseatedMicros)));
    }

    private void write(Notice notice, ByteWriter out) {
        if (notice.audience() instanceof Audience.Only
                || (notice.micros() >= seatedMicros && notice.micros() < unseatedMicros)) {
            out.raw(notice.op());
        }
    }
}
