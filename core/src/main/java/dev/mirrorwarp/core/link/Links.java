package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.link.clock.MeshClock;
import dev.mirrorwarp.core.link.clock.PeerClock;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A process's links to all its peers. A datagram's sender is known by its keys, never by its address. */
public final class Links {
    /** A peer is silent after this long, which is thirty heartbeats. */
    public static final long SILENCE_MICROS = 1_500_000;

    /** One garbled hello is noise. This many, with a peer still unheard, look like the wrong secret. */
    private static final int SUSPICIOUS_HELLOS = 20;

    /** A packet names its link in one byte. */
    private static final int MAX_LINKS = 256;

    /** Takes the messages that are not events. */
    public interface Mailbox {
        void receive(String peer, Bytes message);

        /** There is a new session with the peer, and whatever was under way in the old one is lost. */
        void renewed(String peer);

        /** Whether parcels have to wait.  */
        default boolean isFull() {
            return false;
        }
    }

    /** What a mirror shows its peers. */
    public record Credentials(Roster roster, String title, long fingerprint, Secret meshSecret) {}

    private final LinkContext local;
    private final HelloValidator hellos;
    private final List<Link> bySlot = new ArrayList<>();
    private final Map<String, Link> byName = new HashMap<>();
    private int forgedHellos;

    /**
     * Opens no link yet: that happens as hellos are flushed and answered.
     *
     * @param commandTypes how many the game has
     * @param complaints hears why a mirror was refused
     */
    public Links(
            Credentials credentials,
            int commandTypes,
            MeshClock clock,
            Mailbox mailbox,
            Consumer<String> complaints,
            RandomGenerator entropy,
            Counters counters) {
        Roster roster = credentials.roster();
        Bytes process = Hello.freshNonce(entropy);
        Secret sessionSecret = credentials.meshSecret().derive("session");
        local = new LinkContext(
                new Hello.Identity(
                        roster.name(), roster.address(), process, credentials.title(), credentials.fingerprint()),
                credentials.meshSecret().derive("hello"),
                sessionSecret,
                new BurstSealer(new PacketKeys(sessionSecret, process)),
                clock,
                mailbox,
                commandTypes,
                entropy,
                counters);
        hellos = new HelloValidator(local, complaints);
        roster.names().stream().filter(name -> !name.equals(roster.name())).forEach(this::link);
    }

    /**
     * Takes in a datagram from anyone. A bad one is counted and dropped.
     *
     * @return a datagram to send back to where this one came from, or null
     * @throws Halt if a peer says that another process has this mirror's name
     */
    public byte @Nullable [] receive(byte[] datagram, int length) {
        try {
            if (length > Network.MAX_DATAGRAM_BYTES) {
                throw new DroppedDatagramException(Counter.DROPPED_OVERSIZED);
            }
            ByteReader in = new ByteReader(datagram, 0, length);
            switch (in.u8()) {
                case Hello.KIND -> {
                    return greet(datagram, length);
                }
                case PacketCipher.KIND -> linkIn(in.u8()).receive(datagram, length);
                case PacketCipher.BURST_KIND -> linkIn(in.u8()).receiveBurst(datagram, length);
                case Hello.RIVAL_KIND ->
                    standDown(
                            Hello.verify(datagram, length, local.helloSecret()).raw(Hello.NONCE_BYTES));
                default -> throw new DroppedDatagramException(Counter.DROPPED_MALFORMED);
            }
        } catch (DroppedDatagramException dropped) {
            local.counters().add(dropped.counter);
        } catch (MalformedException e) {
            local.counters().add(Counter.DROPPED_MALFORMED);
        }
        return null;
    }

    private byte @Nullable [] greet(byte[] datagram, int length) throws DroppedDatagramException {
        Hello hello;
        try {
            hello = hellos.admit(datagram, length);
        } catch (DroppedDatagramException dropped) {
            if (dropped.counter == Counter.DROPPED_FORGED
                    && heard().size() < bySlot.size()
                    && ++forgedHellos == SUSPICIOUS_HELLOS) {
                hellos.complain("hellos keep failing authentication: do all mirrors have the same mesh secret?");
            }
            throw dropped;
        }
        String name = hello.sender().name();
        if (!byName.containsKey(name) && bySlot.size() >= MAX_LINKS - Roster.MAX_MIRRORS) {
            throw hellos.refuse(name + " is one name too many: restart this mirror to forget those that are gone");
        }
        if (link(name).greet(hello)) {
            return null;
        }
        local.counters().add(Counter.DROPPED_UNKNOWN);
        hellos.complain("a second process claims to be " + name + ", which is running already");
        return hello.refuseAsRival(local.helloSecret());
    }

    private void standDown(Bytes nonce) throws DroppedDatagramException {
        for (Link link : bySlot) {
            if (link.handshake.isCallingWith(nonce)) {
                throw new Halt(link.name() + " refuses this mirror: another process is running as "
                        + local.identity().name());
            }
        }
        throw new DroppedDatagramException(Counter.DROPPED_REPLAYED);
    }

    /** Sends a message that may be lost. */
    public void note(String peer, Bytes message) {
        withSession(peer, session -> {
            if (message.length() <= ControlChannel.MAX_NOTE_BYTES) {
                session.control.note(message, link(peer).loss);
            } else {
                session.parcelsOut.addNote(message);
            }
        });
    }

    /** Sends a message that arrives once and in order, unless the session is renewed first. */
    public void parcel(String peer, Bytes message) {
        withSession(peer, session -> session.parcelsOut.add(message));
    }

    /** About how many bytes of parcels wait to be sent to a peer. */
    public long parcelBacklogBytes(String peer) {
        LinkSession session = link(peer).handshake.session();
        return session == null ? 0 : session.parcelsOut.backlogBytes();
    }

    /** Says why a peer is being ignored, once for each reason. */
    public void complain(String reason) {
        hellos.complain(reason);
    }

    /** Sends all that is due. */
    public void flush(Network network) {
        Network counted = (peer, datagram, length) -> {
            local.counters().add(Counter.DATAGRAMS_SENT);
            local.counters().add(Counter.BYTES_SENT, length);
            network.send(peer, datagram, length);
        };
        local.bursts().beginFlush();
        bySlot.forEach(link -> link.flush(counted));
    }

    /** The peers that are not silent. */
    public List<String> heard() {
        return bySlot.stream()
                .filter(link -> localMicros() - link.heardMicros < SILENCE_MICROS)
                .map(Link::name)
                .toList();
    }

    /** The longest that a peer who is not yet silent has gone unheard. */
    public long pauseMicros() {
        return bySlot.stream()
                .mapToLong(link -> localMicros() - link.heardMicros)
                .filter(pause -> pause < SILENCE_MICROS)
                .max()
                .orElse(0);
    }

    /** The peers that there has ever been a session with. */
    public List<String> known() {
        return bySlot.stream()
                .filter(link -> link.handshake.session() != null)
                .map(Link::name)
                .toList();
    }

    public long roundTripMicros(String peer) {
        return link(peer).roundTrip.micros();
    }

    public PeerClock clockOf(String peer) {
        return link(peer).clock;
    }

    /** When, on the local clock, there is next something to send. */
    public long deadlineMicros() {
        long least = Long.MAX_VALUE;
        for (Link link : bySlot) {
            least = Math.min(least, link.deadlineMicros());
        }
        return least;
    }

    int commandTypes() {
        return local.commandTypes();
    }

    long localMicros() {
        return local.clock().localMicros();
    }

    Link link(String name) {
        Link link = byName.get(name);
        if (link == null) {
            link = new Link(local, name, bySlot.size());
            bySlot.add(link);
            byName.put(name, link);
        }
        return link;
    }

    private void withSession(String peer, Consumer<LinkSession> action) {
        LinkSession session = link(peer).handshake.session();
        if (session != null) {
            action.accept(session);
        }
    }

    private Link linkIn(int slot) throws DroppedDatagramException {
        if (slot >= bySlot.size()) {
            throw new DroppedDatagramException(Counter.DROPPED_UNKNOWN);
        }
        return bySlot.get(slot);
    }
}
