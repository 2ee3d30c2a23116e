package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.room.view.Viewer;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** All that goes to one seated client: rows, effects, and the fate of its commands. */
final class UpdateStream {
    /** Rows coalesce, but effects cannot. A client that leaves this much of them unread is dropped, and may resume. */
    static final int MAX_NOTICE_BYTES = 1 << 20;

    private static final int PAGE_BYTES = 32 << 10;
    private static final int MAX_PAGES_PER_UPDATE = 8;

    private final ClientSocket socket;

    /** The client has had the final notices from before this time, or came after them. */
    private final long sinceMicros;

    /** A client may claim to resume from any time, but the room's effects from before its seat are not for it. */
    private final long seatedMicros;

    /** What a client that resumes has missed, but for the last page. It comes before all else. */
    private final Queue<Bytes> missedPages = new ArrayDeque<>();

    private ByteWriter notices = new ByteWriter();
    private long appliedBeforeLap;
    private long appliedSent = -1;
    private long finalSent = -1;
    private long sentMicros;

    UpdateStream(ClientSocket socket, long sinceMicros, long seatedMicros) {
        this.seatedMicros = seatedMicros;
        this.socket = socket;

        this.sinceMicros = sinceMicros;
    }

    /**
     * Begins with the final notices that the client has missed. A page ends at a cut and says so, so a client on a thin line
     * neither takes one long message for silence, nor starts over if it loses this connection too.
     */
    void resume(List<Notice> missed) {
        long cut = 0;
        for (Notice notice : missed) {
            long reached = Cuts.reachedAt(notice.micros());
            if (reached > cut && notices.length() >= PAGE_BYTES) {
                missedPages.add(
                        new Op.Final(0, Cuts.micros(reached)).write(notices).toBytes());
                notices.clear();
            }
            cut = reached;
            add(notice);
        }
    }

    void add(Notice notice) {
        boolean entitled = notice.micros() >= seatedMicros || notice.audience() instanceof Audience.Only;
        if (entitled && notice.micros() >= sinceMicros) {
            notices.raw(notice.op());
        }
    }

    void add(Op op) {
        op.write(notices);
    }

    /**
     * Sends what the client lacks after the view's last refresh, or a heartbeat.
     *
     * @param applied the player's last applied command, tentatively
     * @param last what is final
     * @param out scratch
     * @return false if the client is too slow to keep
     */
    boolean update(Viewer viewer, long gameMicros, long applied, Op.Final last, ByteWriter out) {
        while (!missedPages.isEmpty() && socket.isWritable()) {
            socket.send(ServerMessage.Update.begin(gameMicros, out.clear()).raw(missedPages.remove()));
        }
        if (!socket.isWritable()) {
            viewer.follow(null);
            return notices.length() <= MAX_NOTICE_BYTES;
        }
        int empty = ServerMessage.Update.begin(gameMicros, out.clear()).length();
        viewer.follow(out);
        if (viewer.beginLap()) {
            appliedBeforeLap = applied;
        }
        viewer.catchUp(out, out.length() + PAGE_BYTES);
        for (int page = 1; !viewer.isUpToDate() && page < MAX_PAGES_PER_UPDATE && socket.isWritable(); page++) {
            socket.send(out);
            viewer.catchUp(ServerMessage.Update.begin(gameMicros, out.clear()), PAGE_BYTES);
        }
        // The client drops its predictions on this, so the rows that replace them must be there.
        long reflected = viewer.isUpToDate() ? applied : Math.min(applied, appliedBeforeLap);
        if (viewer.hasFinishedLap() && reflected != appliedSent) {
            new Op.Applied(reflected).write(out);
            appliedSent = reflected;
        }
        boolean heartbeat = gameMicros - sentMicros >= ServerMessage.HEARTBEAT_MICROS / 2;
        // In one message with the notices that it covers, so that a client that resumes gets each once.
        if (notices.length() > 0 || last.number() != finalSent || heartbeat) {
            finalSent = last.number();
            new Op.Final(finalSent, Math.max(sinceMicros, last.micros())).write(out.raw(notices));
            notices = notices.length() > PAGE_BYTES ? new ByteWriter() : notices.clear();
            sentMicros = gameMicros;
        }
        if (out.length() > empty) {
            socket.send(out);
        }
        return true;
    }

    boolean hasNotices() {
        return notices.length() > 0;
    }
}
