package dev.mirrorwarp.bench.link;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.duel.DuelGame;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.link.CutProgress;
import dev.mirrorwarp.core.link.EncodedEvent;
import dev.mirrorwarp.core.link.Inbox;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.core.link.StreamPeer;
import dev.mirrorwarp.core.link.Streams;
import dev.mirrorwarp.core.link.clock.MeshClock;
import dev.mirrorwarp.server.net.Transport;
import dev.mirrorwarp.server.runtime.MirrorDriver;
import dev.mirrorwarp.server.udp.UdpPort;
import dev.mirrorwarp.wire.Bytes;
import io.netty.channel.EventLoopGroup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** A mirror's links, streams and socket, with no timeline behind them. */
final class LinkNode implements Inbox, Links.Mailbox {
    /** How many events, and the sum of their checksums. */
    record Count(long events, long sum) {
        Count plus(Count other) {
            return new Count(events + other.events, sum + other.sum);
        }
    }

    private static final int BATCH = 512;

    /** Half of what admission allows a mirror to have outstanding. */
    private static final int WINDOW_EVENTS = 8_192;

    private static final long EPOCH = 1;

    /** All nodes share one clock, which stands in for mesh time. */
    private static final LongSupplier CLOCK = MirrorDriver.monotonicClock();

    private final EventLoopGroup loop = Transport.best().newLoop("link");

    private final Counters counters = new Counters();
    private final MeshClock clock = new MeshClock(CLOCK.getAsLong(), counters);

    private final Map<String, InetSocketAddress> addresses = new HashMap<>();
    private final Map<Integer, Long> completeCuts = new HashMap<>();
    private final Roster roster;
    private final List<PlayerId> players;
    private final List<Bytes> payloads;
    /** The end of each payload, which is also the end of its frame. A receiver reads it where it lies, as Aeron's does. */
    private final long[] lastWords;

    private final Links links;
    private final Streams streams;

    private final UdpPort port;
    private long completeCut;
    private boolean due;
    private boolean sending;
    private long sent;
    private long sentSum;
    private long received;
    private long receivedSum;

    LinkNode(Roster roster, byte[] secret) {
        this.roster = roster;
        CommandSequence script =
                new CommandSequence(roster.self(), roster.names().size());
        players = Stream.generate(() -> script.next().player())
                .limit(CommandSequence.PLAYERS / roster.names().size())
                .toList();
        SplittableRandom random = new SplittableRandom(roster.self());
        payloads = players.stream()
                .map(player -> {
                    byte[] bytes = new byte[DuelGame.COMMAND_BYTES];
                    random.nextBytes(bytes);
                    return Bytes.copyOf(bytes);
                })
                .toList();
        lastWords = payloads.stream()
                .mapToLong(payload -> payload.slice(payload.length() - Long.BYTES, payload.length())
                        .reader()
                        .fixed64())
                .toArray();
        links = new Links(
                new Links.Credentials(roster, "link", 0, new Secret(secret)),
                1,
                clock,
                this,
                System.err::println,
                new SecureRandom(),
                counters);
        streams = new Streams(links, () -> true, this, counters);

        port = new UdpPort(
                Transport.best(),
                loop,
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                (datagram, length, sender) -> {
                    clock.advance(CLOCK.getAsLong());
                    links.receive(datagram, length);
                    turnSoon();
                });
    }

    void start(List<LinkNode> mesh) {
        loop.execute(() -> {
            List<LinkNode> others = mesh.stream().filter(other -> other != this).toList();
            for (LinkNode other : others) {
                addresses.put(other.roster.name(), other.port.address());
                completeCuts.put(other.roster.self(), 0L);
            }
            streams.regroup(member(), others.stream().map(LinkNode::member).toList(), 0);
            var unused = loop.scheduleAtFixedRate(this::turnSoon, 0, 1, TimeUnit.MILLISECONDS);
        });
    }

    void setSending(boolean sending) {
        loop.execute(() -> this.sending = sending);
    }

    Count sent() {
        return CompletableFuture.supplyAsync(() -> new Count(sent, sentSum), loop)
                .join();
    }

    Count received() {
        return CompletableFuture.supplyAsync(() -> new Count(received, receivedSum), loop)
                .join();
    }

    long retransmits() {
        return CompletableFuture.supplyAsync(() -> counters.get(Counter.RETRANSMITS), loop)
                .join();
    }

    void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    @Override
    public void event(EncodedEvent event) {
        received++;
        receivedSum += event.sequence()
                * event.packet().between(event.end() - Long.BYTES, event.end()).fixed64();
    }

    @Override
    public void progress(int mirror, CutProgress progress) {
        completeCuts.merge(mirror, progress.settledCut(), Math::max);
        if (Collections.min(completeCuts.values()) > completeCut) {
            // As in a mirror, events are kept until all peers have their whole cut.
            streams.dropThrough(++completeCut);
        }
    }

    @Override
    public void placeholder(Placeholder placeholder) {
        throw new IllegalStateException("no event is an overwrite");
    }

    @Override
    public void receive(String peer, Bytes message) {
        throw new IllegalStateException("no control message is sent");
    }

    @Override
    public void renewed(String peer) {}

    private StreamPeer member() {
        return new StreamPeer(roster.name(), roster.self(), EPOCH);
    }

    /** As in a mirror, all that has arrived is read before the next turn. */
    @SuppressWarnings("FutureReturnValueIgnored") // A node that stops loses events, which fails the trial.
    private void turnSoon() {
        if (!due) {
            due = true;
            loop.schedule(
                    () -> {
                        due = false;
                        turn();
                    },
                    0,
                    TimeUnit.MILLISECONDS);
        }
    }

    private void turn() {
        if (addresses.isEmpty()) {
            return;
        }
        clock.advance(CLOCK.getAsLong());
        long now = clock.localMicros();
        long appended = sending ? Math.min(BATCH, WINDOW_EVENTS - streams.mostOutstanding()) : 0;
        for (int i = 0; i < appended; i++) {
            append(now);
        }
        streams.announce(now, new CutProgress(EPOCH, Cuts.reachedAt(streams.completeBeforeMicros()), 0, 0), 0);
        links.flush(
                (peer, datagram, length) -> port.send(requireNonNull(addresses.get(peer.name())), datagram, length));
        port.flush();
        if (appended > 0 || links.deadlineMicros() <= now) {
            turnSoon();
        }
    }

    private void append(long now) {
        int player = (int) (++sent % players.size());
        Event event = new Event(
                new Header(new Stamp(now, roster.self(), sent), "r0", players.get(player), sent, false, false, null),
                0,
                payloads.get(player));
        sentSum += sent * lastWords[player];
        streams.outbox().append(event, null);
    }
}
