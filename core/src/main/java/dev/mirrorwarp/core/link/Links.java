package dev.mirrorwarp.core.link;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.clock.MeshClock;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.membership.Progress;
import dev.mirrorwarp.core.membership.Roster;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.MalformedException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;

/** A mirror's links to all its peers. A datagram's sender is known by its keys, never by its address. */
public final class Links {
    /** One garbled hello is noise. This many, with a peer still unheard, look like the wrong secret. */
    private static final int SUSPICIOUS_HELLOS = 20;

    private final Local local;
    private final Doorman doorman;
    private final Map<Integer, Link> links = new TreeMap<>();
    private int forgedHellos;

    /** What a mirror shows its peers. */
    public record Credentials(Roster roster, String title, long fingerprint, Secret meshSecret) {}

    /**
     * Opens no link yet: that happens as hellos are flushed and answered.
     *
     * @param usesPlaceholders false to have every event repaired in full
     * @param complaints hears why a mirror was refused
     */
    public Links(
            Credentials credentials,
            BooleanSupplier usesPlaceholders,
            MeshClock clock,
            Inbox inbox,
            Consumer<String> complaints,
            RandomGenerator entropy,
            Counters counters) {
        Roster roster = credentials.roster();
        local = new Local(
                roster,
                new Hello.Identity(
                        roster.names().get(roster.self()),
                        credentials.title(),
                        credentials.fingerprint(),
                        roster.fingerprint()),
                credentials.meshSecret().derive("hello"),
                credentials.meshSecret().derive("session"),
                usesPlaceholders,
                clock,
                new Outbox(),
                inbox,
                counters);
        doorman = new Doorman(local, complaints);
        roster.peers().forEach(peer -> links.put(peer, new Link(local, peer, entropy)));
    }

    public Outbox outbox() {
        return local.outbox();
    }

    /** Takes in a datagram from anyone. A bad one is counted and dropped. */
    public void receive(byte[] datagram, int length) {
        try {
            if (length > Network.MAX_DATAGRAM_BYTES) {
                throw new Dropped(Counter.DROPPED_OVERSIZED);
            }
            ByteReader in = new ByteReader(datagram, 0, length);
            switch (in.u8()) {
                case Hello.KIND -> greet(datagram, length);
                case Seal.KIND -> link(in.u8()).receive(datagram, length);
                default -> throw new Dropped(Counter.DROPPED_MALFORMED);
            }
        } catch (Dropped dropped) {
            local.counters().add(dropped.counter);
        } catch (MalformedException e) {
            local.counters().add(Counter.DROPPED_MALFORMED);
        }
    }

    private void greet(byte[] datagram, int length) throws Dropped {
        Hello hello;
        try {
            hello = doorman.admit(datagram, length);
        } catch (Dropped dropped) {
            if (dropped.counter == Counter.DROPPED_FORGED && !areUp() && ++forgedHellos == SUSPICIOUS_HELLOS) {
                doorman.complain("hellos keep failing authentication: do all mirrors have the same mesh secret?");
            }
            throw dropped;
        }
        if (!link(hello.from()).handshake.receive(hello)) {
            throw doorman.refuse(
                    "another process claims to be " + hello.sender().name() + ", which is already in the mesh");
        }
    }

    /** Sends for the payload of a placeholder. */
    public void fetch(Stamp stamp) {
        requireNonNull(links.get(stamp.mirror()))
                .receiver
                .fetch(stamp, local.clock().localMicros());
    }

    /**
     * Sends all that is due.
     *
     * @param gameMicros a time before which this mirror will stamp nothing more
     * @param backlog how many events wait to run here
     */
    public void flush(long gameMicros, Progress progress, long backlog, Network network) {
        Network counted = (mirror, datagram) -> {
            local.counters().add(Counter.DATAGRAMS_SENT);
            local.counters().add(Counter.BYTES_SENT, datagram.length);
            network.send(mirror, datagram);
        };
        links.values().forEach(link -> link.flush(gameMicros, progress, backlog, counted));
    }

    /** Every peer's event stamped before this time has been delivered, or its placeholder has. */
    public long completeBeforeMicros() {
        return least(link -> link.receiver.complete().micros());
    }

    /** The most events that any peer has yet to receive from us, or to run. */
    public long worstPeerBacklog() {
        long worst = 0;
        for (Link link : links.values()) {
            worst = Math.max(worst, link.peerBacklog());
        }
        return worst;
    }

    /** Forgets what belongs to a final cut. */
    public void dropThrough(long cut) {
        local.outbox().dropThrough(cut);
        links.values().forEach(link -> link.receiver.dropThrough(cut));
    }

    /** When, on the local clock, there is next something to send. */
    public long deadlineMicros() {
        return least(Link::deadlineMicros);
    }

    private boolean areUp() {
        return links.values().stream().allMatch(link -> link.handshake.isDone());
    }

    private long least(ToLongFunction<Link> measure) {
        long least = Long.MAX_VALUE;
        for (Link link : links.values()) {
            least = Math.min(least, measure.applyAsLong(link));
        }
        return least;
    }

    private Link link(int peer) throws Dropped {
        Link link = links.get(peer);
        if (link == null) {
            throw new Dropped(Counter.DROPPED_UNKNOWN);
        }
        return link;
    }
}
