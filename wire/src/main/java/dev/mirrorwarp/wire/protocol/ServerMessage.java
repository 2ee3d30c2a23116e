package dev.mirrorwarp.wire.protocol;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.util.ArrayList;
import java.util.List;

/** What a home sends. */
public sealed interface ServerMessage {
    /** A home sends a seated client something at least this often, so that silence means a dead connection. */
    long HEARTBEAT_MICROS = 250_000;

    /**
     * The player is in the room, tentatively.
     *
     * @param token what to join with next time, if the home has issued a guest's credential; otherwise empty
     * @param mirrors where clients reach the mesh's mirrors, as far as this one knows
     * @param finalMicros what to resume from, until an update gives a later time
     * @param nextNumber no new command may have a lower number
     * @param unknownThrough commands up to this one must not be sent again, and their fate cannot be told
     * @param missedEffects whether final effects since the last connection are lost to this client
     */
    record Welcome(
            PlayerId player,
            String room,
            String token,
            String mirror,
            List<String> mirrors,
            long gameMicros,
            long updateMicros,
            long finalMicros,
            long nextNumber,
            long unknownThrough,
            boolean missedEffects,
            Schema schema)
            implements ServerMessage {}

    record Update(long gameMicros, List<Op> ops) implements ServerMessage {
        /** Starts an update, for steps to be written after it. */
        public static ByteWriter begin(long gameMicros, ByteWriter out) {
            return out.u8(1).unsigned(gameMicros);
        }
    }

    record Pong(long echo, long gameMicros) implements ServerMessage {}

    /** The last message. */
    record Closed(Farewell reason, String detail) implements ServerMessage {}

    default Bytes encode() {
        ByteWriter out = new ByteWriter();
        if (this instanceof Welcome welcome) {
            out.u8(0)
                    .text(welcome.player.name())
                    .text(welcome.room)
                    .text(welcome.token)
                    .text(welcome.mirror);
            out.list(welcome.mirrors, out::text).unsigned(welcome.gameMicros).unsigned(welcome.updateMicros);
            out.unsigned(welcome.finalMicros).unsigned(welcome.nextNumber).unsigned(welcome.unknownThrough);
            welcome.schema.write(out.bool(welcome.missedEffects));
        } else if (this instanceof Update update) {
            Update.begin(update.gameMicros, out);
            update.ops.forEach(op -> op.write(out));
        } else if (this instanceof Pong pong) {
            out.u8(2).unsigned(pong.echo).unsigned(pong.gameMicros);
        } else if (this instanceof Closed closed) {
            out.u8(3).choice(closed.reason).text(closed.detail);
        }
        return out.toBytes();
    }

    /**
     * Reads a whole message.
     *
     * @throws MalformedException if it is none
     */
    static ServerMessage decode(Bytes bytes) {
        ByteReader in = bytes.reader();
        ServerMessage message = switch (in.below(4)) {
            case 0 -> readWelcome(in);
            case 1 -> readUpdate(in);
            case 2 -> new Pong(in.unsigned(), in.unsigned());
            default -> new Closed(in.choice(Farewell.values()), in.text());
        };
        in.requireEnd();
        return message;
    }

    private static Welcome readWelcome(ByteReader in) {
        return new Welcome(
                Codec.of(PlayerId.class).read(in),
                in.text(),
                in.text(),
                in.text(),
                in.list(in::text),
                in.unsigned(),
                in.unsigned(),
                in.unsigned(),
                in.unsigned(),
                in.unsigned(),
                in.bool(),
                Schema.read(in));
    }

    private static Update readUpdate(ByteReader in) {
        long gameMicros = in.unsigned();
        List<Op> ops = new ArrayList<>();
        while (in.remaining() > 0) {
            ops.add(Op.read(in));
        }
        return new Update(gameMicros, ops);
    }
}
