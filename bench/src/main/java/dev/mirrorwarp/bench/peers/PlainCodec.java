package dev.mirrorwarp.bench.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.duel.DuelGame;
import java.nio.ByteBuffer;

/** A player's command as a peer's user would send it: a tag, the player's id, and the command's 200 bytes. */
public final class PlainCodec {
    private static final int ID_BYTES = 1 + 8;
    private static final byte MOVE = 0;
    private static final byte STRIKE = 1;

    public static final int BYTES = 1 + ID_BYTES + DuelGame.COMMAND_BYTES;

    private PlainCodec() {}

    public static byte[] encode(CommandSequence.Act act) {
        ByteBuffer out = ByteBuffer.allocate(BYTES);
        putId(out, act.player());
        if (act.command() instanceof DuelGame.Move move) {
            putNote(out.put(MOVE).putDouble(move.to().x()).putDouble(move.to().y()), move.note());
        } else {
            DuelGame.Strike strike = (DuelGame.Strike) act.command();
            putId(out.put(STRIKE), strike.target());
            putNote(out, strike.note());
        }
        return out.array();
    }

    /** Reads from a buffer that is backed by an array. */
    public static CommandSequence.Act decode(ByteBuffer in) {
        return new CommandSequence.Act(
                id(in),
                in.get() == MOVE
                        ? new DuelGame.Move(
                                new DuelGame.Position(in.getDouble(), in.getDouble()), text(in, in.getShort()))
                        : new DuelGame.Strike(id(in), text(in, in.getShort())));
    }

    private static void putId(ByteBuffer out, PlayerId id) {
        byte[] bytes = id.name().getBytes(UTF_8);
        out.put((byte) bytes.length).put(bytes);
    }

    private static void putNote(ByteBuffer out, String note) {
        byte[] bytes = note.getBytes(UTF_8);
        out.putShort((short) bytes.length).put(bytes);
    }

    private static PlayerId id(ByteBuffer in) {
        return new PlayerId(text(in, in.get()));
    }

    @SuppressWarnings("ByteBufferBackingArray") // The offset is respected.
    private static String text(ByteBuffer in, int length) {
        String text = new String(in.array(), in.arrayOffset() + in.position(), length, UTF_8);
        in.position(in.position() + length);
        return text;
    }
}
