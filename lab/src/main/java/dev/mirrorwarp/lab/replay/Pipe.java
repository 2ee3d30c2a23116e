package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.core.membership.Roster;
import dev.mirrorwarp.core.shedding.Shedding;
import dev.mirrorwarp.core.timeline.Scheme;
import dev.mirrorwarp.lab.input.Row;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** The conversation between a replay and one of its mirror processes, over that process's standard streams. */
final class Pipe {
    sealed interface Message {}

    /** From the mirror, first of all. */
    record Listening(int port) implements Message {}

    /**
     * To the mirror, once all are listening.
     *
     * @param ports where to send for each mirror
     * @param rows how many the match has in all
     */
    record Start(
            Roster roster,
            Mesh.Site site,
            List<Integer> ports,
            String secret,
            Scheme scheme,
            Shedding shedding,
            long deadlineMicros,
            Optional<String> folder,
            int rows)
            implements Message {}

    /** From the mirror, when its clock agrees with the others. */
    record InSync() implements Message {}

    /** To the mirror, when rows of its players are due. */
    record Play(List<Row> rows) implements Message {}

    record Final(long rows) implements Message {}

    /** From the mirror, when all rows are final and its files are written. It keeps going, for its peers' sake. */
    record Done(Figures figures) implements Message {}

    private static final Codec<Message> CODEC = Codec.of(Message.class);

    private final DataInputStream in;
    private final DataOutputStream out;

    Pipe(InputStream in, OutputStream out) {
        this.in = new DataInputStream(new BufferedInputStream(in));
        this.out = new DataOutputStream(new BufferedOutputStream(out));
    }

    /** Throws at the end of the stream, which is how each side learns that the other has gone. */
    Message read() throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return CODEC.decode(Bytes.copyOf(bytes));
    }

    synchronized void write(Message message) throws IOException {
        Bytes bytes = CODEC.encode(message);
        out.writeInt(bytes.length());
        out.write(bytes.toArray());
        out.flush();
    }
}
