package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.Counters;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One incarnation's events, and its streams to and from the other active mirrors. */
public final class Streams {
    final BooleanSupplier usesPlaceholders;
    final Inbox inbox;
    final Counters counters;

    // What the next packets will say.
    long gameMicros;
    CutProgress progress = CutProgress.NONE;
    long backlog;

    final Links links;
    private final Outbox outbox = new Outbox();
    private final Map<StreamPeer, PeerStreams> byPeer = new LinkedHashMap<>();

    /** {@code usesPlaceholders} is false while every event is to be repaired in full. */
    public Streams(Links links, BooleanSupplier usesPlaceholders, Inbox inbox, Counters counters) {
        this.links = links;
        this.usesPlaceholders = usesPlaceholders;
        this.inbox = inbox;
        this.counters = counters;
    }

    public Outbox outbox() {
        return outbox;
    }

    public boolean hasPeers() {
        return !byPeer.isEmpty();
    }

    /** Ends the streams with all but these members, and opens them with each that is new. */
    public void regroup(StreamPeer self, List<StreamPeer> others, long startCut) {
        retainOnly(others);
        for (StreamPeer other : others) {
            Link link = links.link(other.name());

            link.streams = byPeer.computeIfAbsent(
                    other, added -> new PeerStreams(this, self, other, startCut, link.roundTrip));
        }
    }

    public void close() {
        retainOnly(List.of());
    }

    /** Sends for the payload of a placeholder. */
    public void fetch(Stamp stamp) {
        for (PeerStreams streams : byPeer.values()) {
            if (streams.origin() == stamp.mirror()) {
                streams.receiver.fetch(stamp, links.localMicros());
            }
        }
    }

    /**
     * Sets what the next packets say.
     *
     * @param gameMicros a time before which this mirror will stamp nothing more
     * @param backlog how many events wait to run here
     */
    public void announce(long gameMicros, CutProgress progress, long backlog) {
        this.gameMicros = gameMicros;
        this.progress = progress;
        this.backlog = backlog;
    }

    /** Every peer's event stamped before this time has been delivered, or its placeholder has. */
    public long completeBeforeMicros() {
        long least = Long.MAX_VALUE;
        for (PeerStreams streams : byPeer.values()) {
            least = Math.min(least, streams.receiver.complete().micros());
        }
        return least;
    }

    /** The most events that any peer has yet to receive from us, or to run. */
    public long mostOutstanding() {
        return most(PeerStreams::outstanding);
    }

    /** The same, less those that are on their way or lost: what waits at a peer, in its socket or its backlog. */
    public long mostOverdue(long gameMicros) {
        return most(streams -> streams.overdue(gameMicros));
    }

    /**
     * A peer whose link has no room for another of a room's commands, or null. Rooms that take over an eighth of a link are refused
     * first, so that one of them cannot keep the others out.
     *
     * @param waitingBytes of that room's commands that are not yet events
     * @param recentBytes of its commands in the last few cuts
     */
    public @Nullable String fullLink(long waitingBytes, long recentBytes) {
        for (Map.Entry<StreamPeer, PeerStreams> peer : byPeer.entrySet()) {
            if (peer.getValue().isFull(waitingBytes, recentBytes)) {
                return peer.getKey().name();
            }
        }
        return null;
    }

    /**
     * Whether a room that sends this much may make events now. A link is taken for wide until it has shown otherwise, so admission lets in
     * a burst that a narrow one would take long over. Commands that wait unstamped hold up no cut meanwhile.
     */
    public boolean takesBurst(long bytes) {
        for (PeerStreams peer : byPeer.values()) {
            if (!peer.takesBurst(bytes)) {
                return false;
            }
        }
        return true;
    }

    /** A peer from which an event or a payload from before a time is still awaited, if there is one. */
    public Optional<String> incompleteAt(long micros) {
        return byPeer.entrySet().stream()
                .filter(peer -> peer.getValue().receiver.awaitedMicros() < micros)
                .map(peer -> peer.getKey().name())
                .findFirst();
    }

    /** Forgets what belongs to a final cut. */
    public void dropThrough(long cut) {
        outbox.dropThrough(cut);
        byPeer.values().forEach(streams -> streams.receiver.dropThrough(cut));
    }

    private long most(ToLongFunction<PeerStreams> count) {
        long most = 0;
        for (PeerStreams streams : byPeer.values()) {
            most = Math.max(most, count.applyAsLong(streams));
        }
        return most;
    }

    private void retainOnly(List<StreamPeer> others) {
        for (StreamPeer member : List.copyOf(byPeer.keySet())) {
            if (!others.contains(member)) {
                byPeer.remove(member);
                links.link(member.name()).streams = null;
            }
        }
    }
}
