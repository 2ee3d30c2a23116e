package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.room.view.RoomView;
import dev.mirrorwarp.core.room.view.Viewer;
import dev.mirrorwarp.core.room.view.Views;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.Steps;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.Refusal;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a mirror towards a game's client, and shows it a recording as one player was shown the room. Any other room that the client
 * asks for is empty, and every command is refused. Not safe for two threads.
 */
public final class PlaybackHome {
    /** One connection of a client. */
    public static final class Peer {
        private final Consumer<Bytes> socket;
        private final Map<Long, Channel> channels = new LinkedHashMap<>();

        private Peer(Consumer<Bytes> socket) {
            this.socket = socket;
        }
    }

    /** {@code viewer} is null for a room other than the recorded one. */
    private record Channel(Peer peer, long number, @Nullable Viewer viewer) {
        void send(ByteWriter message) {
            ByteWriter out = number == 0 ? new ByteWriter() : ServerMessage.OnChannel.begin(number, new ByteWriter());
            peer.socket.accept(out.raw(message).toBytes());
        }
    }

    private static final long UPDATE_MICROS = 16_667;

    private final GameRules rules;
    private final String room;
    private final KindRules kind;
    private final RowSource rows;
    private final RoomView view;
    private final PlayerId player;
    private final Set<Peer> peers = new LinkedHashSet<>();
    private ServerMessage.Playhead playhead = new ServerMessage.Playhead(0, 0);

    public PlaybackHome(GameRules rules, String room, RowSource rows, PlayerId player) {
        this.rules = rules;
        this.room = room;
        this.rows = rows;
        this.player = player;
        kind = rules.kindOf(room);
        view = new RoomView(new Views(rules, kind), new ViewHost());
    }

    /** Notes that a row may have changed. All of a recording is final. */
    public void touch(Key key) {
        view.touch(key);
        view.touchFinal(List.of(new Cut.Change(room, new Row(key, null))));
    }

    public Peer open(Consumer<Bytes> socket) {
        Peer peer = new Peer(socket);
        peers.add(peer);
        return peer;
    }

    public void closed(Peer peer) {
        peers.remove(peer);
        List.copyOf(peer.channels.keySet()).forEach(channel -> leave(peer, channel));
    }

    /** Throws {@link MalformedException} at what no client sends. */
    public void receive(Peer peer, Bytes bytes) {
        ClientMessage message = ClientMessage.decode(bytes);
        if (message instanceof ClientMessage.Ping ping) {
            peer.socket.accept(new ServerMessage.Pong(ping.echo(), playhead.gameMicros()).encode());
        } else if (message instanceof ClientMessage.OnChannel on) {
            receive(peer, on.channel(), on.message());
        } else {
            receive(peer, 0, message);
        }
    }

    /** Sends every client the time, the rows that have changed, and those of the effects that are for the player. */
    public void update(ServerMessage.Playhead now, List<EmittedEffect> effects) {
        playhead = now;
        Steps steps = kind.steps();
        long tick = steps == null ? 0 : steps.ticks().at(now.gameMicros());
        long micros = steps == null ? now.gameMicros() : steps.ticks().microsOf(tick);
        view.refresh(micros);
        for (Peer peer : peers) {
            if (!peer.channels.isEmpty()) {
                peer.socket.accept(now.encode());
            }
            for (Channel channel : peer.channels.values()) {
                ByteWriter out = ServerMessage.Update.begin(micros, new ByteWriter());
                if (channel.viewer != null) {
                    channel.viewer.follow(out);
                    channel.viewer.beginLap();
                    channel.viewer.catchUp(out, Integer.MAX_VALUE);
                    if (steps != null) {
                        new Op.Tick(tick, 0).write(out);
                    }
                    effects.stream()
                            .filter(effect -> effect.audience() instanceof Audience.Room
                                    || effect.audience().equals(Audience.only(player)))
                            .forEach(effect -> new Op.Effect(
                                            Op.Stage.FINAL, effect.id(), effect.type(), effect.payload())
                                    .write(out));
                }
                channel.send(new Op.Final(0, micros).write(out));
            }
        }
    }

    private void receive(Peer peer, long number, ClientMessage message) {
        Channel channel = peer.channels.get(number);
        if (message instanceof ClientMessage.OtherVersion) {
            say(
                    peer,
                    number,
                    new ServerMessage.Closed(Farewell.WRONG_VERSION, "the protocol here is " + ClientMessage.VERSION));
        } else if (message instanceof ClientMessage.Join join
                && channel == null
                && peer.channels.size() < ClientMessage.MAX_CHANNELS) {
            join(peer, number, join);
        } else if (message instanceof ClientMessage.Command command && channel != null) {
            Op refusal = new Op.Refused(command.number(), command.number(), Refusal.DENIED, "this is a recording");
            say(peer, number, new ServerMessage.Update(playhead.gameMicros(), List.of(refusal)));
        } else if (message instanceof ClientMessage.Leave || message instanceof ClientMessage.Detach) {
            leave(peer, number);
            say(peer, number, new ServerMessage.Closed(Farewell.LEFT, ""));
        }
    }

    /** A page seldom knows the recorded room's name, so any of its kind will do. */
    private void join(Peer peer, long number, ClientMessage.Join join) {
        KindRules asked = rules.kindOf(join.room());
        boolean isRecorded = asked == kind;
        String name = isRecorded ? room : join.room().endsWith(":") ? join.room() + player.name() : join.room();
        long micros = playhead.gameMicros();
        peer.channels.put(number, new Channel(peer, number, isRecorded ? view.watch(player) : null));
        peer.socket.accept(playhead.encode());
        say(
                peer,
                number,
                new ServerMessage.Welcome(
                        player,
                        name,
                        "",
                        "recording",
                        List.of(),
                        micros,
                        UPDATE_MICROS,
                        micros,
                        1,
                        0,
                        false,
                        1,
                        micros,
                        0,
                        Views.schemaOf(rules, asked)));
        if (!isRecorded) {
            say(peer, number, new ServerMessage.Update(micros, List.of(new Op.Reset(), new Op.Synced())));
        }
    }

    private void leave(Peer peer, long number) {
        Channel channel = peer.channels.remove(number);
        if (channel != null && channel.viewer != null) {
            view.unwatch(channel.viewer);
        }
    }

    private static void say(Peer peer, long channel, ServerMessage message) {
        peer.socket.accept(message.on(channel).encode());
    }

    private final class ViewHost implements RoomView.Host {
        @Override
        public RowSource rows(boolean finalOnly) {
            return rows;
        }

        @Override
        public RowSource rowsAt(long micros) {
            return rows;
        }

        /** As on a mirror, a row whose audience cannot be worked out is shown to nobody. */
        @Override
        public <T extends @Nullable Object> @Nullable T callGame(
                String code, @Nullable PlayerId viewer, Supplier<T> function) {
            try {
                return function.get();
            } catch (RuntimeException | StackOverflowError e) {
                return null;
            }
        }
    }
}
