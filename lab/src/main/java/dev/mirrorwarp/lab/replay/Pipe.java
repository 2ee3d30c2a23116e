package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The conversation between a replay and one of its mirror processes, over that process's standard streams. */
final class Pipe {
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
