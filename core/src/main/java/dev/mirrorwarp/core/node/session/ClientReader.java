package dev.mirrorwarp.core.node.session;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.RoomNames;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Reads clients' messages: holds each connection to its limits, opens its channels, and passes on what comes for them. */
final class ClientReader {
    private final SessionContext context;
    private final SessionManager manager;
    private final IdentityHashMap<KindRules, OptionsCheck> optionsChecks = new IdentityHashMap<>();

    ClientReader(SessionContext context, SessionManager manager) {
        this.context = context;
        this.manager = manager;
        for (KindRules kind : context.rules().kinds()) {
            optionsChecks.put(
                    kind,
                    new OptionsCheck(
                            kind.lifecycle().options(), context.rules().game().evolution()));
        }
    }

    /** A message that is out of turn ends its channel. One that cannot be read, or has no channel, ends the connection. */
    void receive(Client client, Bytes bytes) {
        RoomChannel channel = null;
        try {
            ClientMessage message = ClientMessage.decode(bytes);
            long number = 0;
            if (message instanceof ClientMessage.OnChannel on) {
                number = on.channel();
                message = on.message();
            }
            channel = client.channels.get(number);
            receive(client, number, channel, message);
        } catch (MalformedException e) {
            if (channel == null) {
                manager.dismiss(client, Farewell.BAD_MESSAGE, String.valueOf(e.getMessage()));
            } else {
                manager.dismiss(channel, Farewell.BAD_MESSAGE, String.valueOf(e.getMessage()));
            }
        }
    }

    private void receive(Client client, long number, @Nullable RoomChannel channel, ClientMessage message) {
        long now = context.stamper().micros();
        int limit = manager.settings().commandsPerSecond();
        long cost = 1_000_000 / limit;
        Session session = channel == null ? null : channel.session;
        boolean resent =
                message instanceof ClientMessage.Command command && session != null && session.isResent(command);
        boolean spared = message instanceof ClientMessage.Input
                ? session != null && session.inputs.spend(now)
                : resent && client.spendResent(cost, now);
        boolean withinRate = spared || client.spendMessage(cost, now);
        if (!withinRate && !client.spendExcess(cost, now)) {
            manager.dismiss(client, Farewell.FLOODING, "the limit is " + limit + " messages a second");
        } else if (message instanceof ClientMessage.Ping ping) {
            if (client.socket.isWritable()) {
                client.send(new ServerMessage.Pong(ping.echo(), now).encode());
            }
        } else if (message instanceof ClientMessage.OtherVersion other) {
            manager.dismiss(
                    client,
                    Farewell.WRONG_VERSION,
                    "this mirror speaks version " + ClientMessage.VERSION + ", not " + other.version());
        } else if (message instanceof ClientMessage.Join join) {
            join(client, number, join);
        } else if (message instanceof ClientMessage.AskTicket ask) {
            requestTicket(client, ask);
        } else if (message instanceof ClientMessage.Detach) {
            if (channel != null) {
                manager.detach(channel);
            }
        } else if (session != null) {
            play(session, message, withinRate);
        } else if (channel != null && channel.spectator != null) {
            if (!(message instanceof ClientMessage.Leave)) {
                throw new MalformedException(
                        "a spectator sends no " + (message instanceof ClientMessage.Input ? "inputs" : "commands"));
            }
            manager.dismiss(channel, Farewell.LEFT, "");
        } else if (channel != null || number > client.lastChannel) {
            throw new MalformedException("a client joins, and waits for its welcome");
        }
        // What is left was on its way when its channel ended.
    }

    private void requestTicket(Client client, ClientMessage.AskTicket ask) {
        if (client.player == null || client.askedForTicket) {
            manager.dismiss(client, Farewell.BAD_MESSAGE, "a client asks for a ticket once, after a welcome");
        } else {
            client.askedForTicket = true;
            client.socket.requestTicket(ask.transport());
        }
    }

    private void join(Client client, long number, ClientMessage.Join join) {
        if (number <= client.lastChannel) {
            throw new MalformedException("a client joins once on each channel, and their numbers rise");
        }
        if (RoomNames.isTooLong(join.room())) {
            throw new MalformedException("a room's name has at most " + RoomNames.MAX_LENGTH + " characters");
        }
        KindRules kind = context.rules().kindOf(join.room());
        OptionsCheck options = requireNonNull(optionsChecks.get(kind));
        ServerMessage answer = refusal(client, join, kind);
        if (answer == null && !join.spectate()) {
            answer = options.objection(join.options());
        }
        if (answer instanceof ServerMessage.OptionsType) {
            client.send(answer.on(number).encode());
            return;
        }

        Bytes value = join.spectate() ? Bytes.EMPTY : options.valueOf(join.options());
        RoomChannel channel = new RoomChannel(client, number, join, value);
        client.lastChannel = number;
        client.channels.put(number, channel);
        if (answer instanceof ServerMessage.Closed closed) {
            manager.dismiss(channel, closed.reason(), closed.detail());
        } else {
            client.socket.authenticate(channel, join.token(), kind.lifecycle().claims());
        }
    }

    private @Nullable ServerMessage refusal(Client client, ClientMessage.Join join, KindRules kind) {
        int oldest = context.rules().game().oldestClient();
        // Before the token, which another world may well refuse too, but for a reason that would mislead.
        if (join.world() != 0 && join.world() != context.worldForClients()) {
            return new ServerMessage.Closed(Farewell.OTHER_WORLD, "the mesh holds another world now");
        } else if (join.gameVersion() < oldest) {
            return new ServerMessage.Closed(
                    Farewell.UPDATE_REQUIRED,
                    "the client is for version " + join.gameVersion() + " of the game, which needs version " + oldest
                            + " or later");
        } else if (!client.spendJoin(context.stamper().micros())) {
            return new ServerMessage.Closed(Farewell.UNAVAILABLE, "the client joins too often");
        } else if (client.channels.size() >= ClientMessage.MAX_CHANNELS) {
            return new ServerMessage.Closed(
                    Farewell.TOO_MANY_ROOMS, "a connection holds " + ClientMessage.MAX_CHANNELS + " rooms at most");
        } else if (!kind.hasRooms()) {
            return new ServerMessage.Closed(
                    Farewell.NO_SUCH_ROOM, "name a room of one of the game's kinds, as in kind:name");
        }
        return null;
    }

    private void play(Session session, ClientMessage message, boolean withinRate) {
        if (message instanceof ClientMessage.Command command) {
            session.receive(command, withinRate, context.stamper().micros());
        } else if (message instanceof ClientMessage.Input input) {
            session.inputs.receive(input, withinRate);
        } else {
            session.leaving = true;
            session.drain();
        }
        // An input shows only in a step, which is followed by an update anyway.
        if (!(message instanceof ClientMessage.Input && withinRate)) {
            manager.stir(session.room.name());
        }

        if (session.isSwamped()) {
            manager.dismiss(session.channel, Farewell.UNAVAILABLE, "the mesh is overloaded");
        }
    }
}
