package dev.mirrorwarp.wire.protocol;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.MalformedException;
import java.util.ArrayList;
import java.util.List;

/** What a home sends. */
public sealed interface ServerMessage {
    /** A home sends a seated client something at least this often, so that silence means a dead connection. */
    long HEARTBEAT_MICROS = 250_000;

    /** A home looks twice in each such period, so half of it is already too long to wait. */
    static boolean isHeartbeatDue(long lastMicros, long nowMicros) {
        return nowMicros - lastMicros >= HEARTBEAT_MICROS / 2;
    }

    /** Game time becomes final in steps of this length. */
    long FINAL_STEP_MICROS = 200_000;

    /**
     * The player is in the room, tentatively.
     *
     * @param token what to join with next time, if the home has issued a guest's credential or picked one of several; otherwise empty
     * @param mirrors where clients reach the mesh's mirrors, as far as this one knows
     * @param finalMicros what to resume from, until an update gives a later time
     * @param nextNumber no new command may have a lower number
     * @param unknownThrough commands up to this one must not be sent again, and their fate cannot be told
     * @param missedEffects whether final effects since the last connection are lost to this client
     * @param world tells this world from any other, and is never 0
     * @param enteredMicros when the client first joined the room, for it to repeat when it resumes
     * @param delayMicros how far a spectator is behind. Times in the room's messages are that much before those in pongs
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
            long world,
            long enteredMicros,
            long delayMicros,
            Schema schema)
            implements ServerMessage {}

    record Update(long gameMicros, List<Op> ops) implements ServerMessage {
        /** Starts an update, for steps to be written after it. */
        public static ByteWriter begin(long gameMicros, ByteWriter out) {
            return out.u8(1).unsigned(gameMicros);
        }
    }

    record Pong(long echo, long gameMicros) implements ServerMessage {}

    /** The last message on a channel. The home closes the connection with its last channel. */
    record Closed(Farewell reason, String detail) implements ServerMessage {}

    /** A piece of a long message, for a client that has asked for that. No other message comes between the pieces. */
    record Part(boolean last, Bytes bytes) implements ServerMessage {
        /** Starts a part, for its bytes to be written after it. */
        public static ByteWriter begin(boolean last, ByteWriter out) {
            return out.u8(4).bool(last);
        }
    }

    /**
     * Answers a join whose options are not of the room's type. The channel has not opened, and the client may join again.
     *
     * @param type as {@link Schema#describe} gives it
     */
    record OptionsType(String name, Bytes type) implements ServerMessage {}

    /**
     * Where and how the client may send datagrams.
     *
     * @param host empty for the WebSocket's
     * @param port 0 for the WebSocket's
     * @param id names the connection there
     * @param secret the keys for sealed UDP, or the hash of the certificate for WebTransport
     */
    record Ticket(String host, int port, Bytes id, Bytes secret) implements ServerMessage {}

    /**
     * Only from a recording that is being watched: its time now, and how fast that runs. It takes the place of the pongs' time.
     *
     * @param percent of normal speed; 0 while paused
     */
    record Playhead(long gameMicros, int percent) implements ServerMessage {}

    /** A message from a further room on the connection. One that comes without this is on channel 0. */
    record OnChannel(long channel, ServerMessage message) implements ServerMessage {
        /** Starts one, for the message to be written after it. */
        public static ByteWriter begin(long channel, ByteWriter out) {
            return out.u8(6).unsigned(channel);
        }
    }

    /** This message as it goes on a channel. */
    default ServerMessage on(long channel) {
        return channel == 0 ? this : new OnChannel(channel, this);
    }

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
            out.bool(welcome.missedEffects).unsigned(welcome.world).unsigned(welcome.enteredMicros);
            welcome.schema.write(out.unsigned(welcome.delayMicros));
        } else if (this instanceof Update update) {
            Update.begin(update.gameMicros, out);
            Op previous = null;
            for (Op op : update.ops) {
                op.writeAfter(previous, out);
                previous = op;
            }
        } else if (this instanceof Pong pong) {
            out.u8(2).unsigned(pong.echo).unsigned(pong.gameMicros);
        } else if (this instanceof Closed closed) {
            out.u8(3).choice(closed.reason).text(closed.detail);
        } else if (this instanceof Part part) {
            Part.begin(part.last, out).raw(part.bytes);
        } else if (this instanceof OptionsType options) {
            out.u8(5).text(options.name).bytes(options.type);
        } else if (this instanceof Ticket ticket) {
            out.u8(7).text(ticket.host).unsigned(ticket.port).bytes(ticket.id).bytes(ticket.secret);
        } else if (this instanceof Playhead playhead) {
            out.u8(9).unsigned(playhead.gameMicros).unsigned(playhead.percent);
        } else if (this instanceof OnChannel on) {
            OnChannel.begin(on.channel, out).raw(on.message.encode());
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
        int kind = in.below(10);
        ServerMessage message = switch (kind) {
            case 2 -> new Pong(in.unsigned(), in.unsigned());
            case 4 -> new Part(in.bool(), in.raw(in.remaining()));
            case 6 -> new OnChannel(readChannel(in), readFromRoom(in.u8(), in));
            case 7 -> new Ticket(in.text(), in.below(1 << 16), in.bytes(), in.bytes());
            case 9 -> new Playhead(in.unsigned(), in.below(Integer.MAX_VALUE));
            default -> readFromRoom(kind, in);
        };
        in.requireEnd();
        return message;
    }

    private static ServerMessage readFromRoom(int kind, ByteReader in) {
        return switch (kind) {
            case 0 -> readWelcome(in);
            case 1 -> readUpdate(in);
            case 3 -> new Closed(in.choice(Farewell.values()), in.text());
            case 5 -> new OptionsType(in.text(), in.bytes());
            default -> throw new MalformedException("no message on a channel is of kind " + kind);
        };
    }

    private static long readChannel(ByteReader in) {
        long channel = in.unsigned();
        if (channel == 0) {
            throw new MalformedException("channel 0 goes without a number");
        }
        return channel;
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
                in.unsigned(),
                in.unsigned(),
                in.unsigned(),
                Schema.read(in));
    }

    private static Update readUpdate(ByteReader in) {
        long gameMicros = in.unsigned();
        List<Op> ops = new ArrayList<>();
        while (in.remaining() > 0) {
            ops.add(Op.readAfter(ops.isEmpty() ? null : ops.get(ops.size() - 1), in));
        }
        return new Update(gameMicros, ops);
    }
}
