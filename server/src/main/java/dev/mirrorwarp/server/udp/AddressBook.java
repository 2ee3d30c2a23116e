package dev.mirrorwarp.server.udp;

import dev.mirrorwarp.core.link.Peer;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.net.SocketAddresses;
import dev.mirrorwarp.server.runtime.ServerConfig;
import dev.mirrorwarp.server.runtime.ThrottledLog;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the addresses of a mirror's peers: from its own configuration, or else from what each peer advertises. Host
 * names are resolved on other threads, and the last answer is used meanwhile. Only the mirror's thread calls it, apart
 * from {@link #close}.
 */
public final class AddressBook implements AutoCloseable {
    /** Time enough for a handshake over a long link, before a silent peer is tried at its next address. */
    private static final long SILENT_NANOS = TimeUnit.SECONDS.toNanos(2);

    /**
     * How often to resolve a peer that is not silent. One that has moved can still send to us, while it receives
     * nothing.
     */
    private static final long HEARD_NANOS = TimeUnit.SECONDS.toNanos(15);

    private static final class Entry {
        final Member member;
        final String advertised;
        volatile @Nullable InetSocketAddress address;
        volatile boolean asking;
        long askedNanos = System.nanoTime() - HEARD_NANOS;

        Entry(Member member, String advertised) {
            this.member = member;
            this.advertised = advertised;
            address = member.address().isUnresolved() ? null : member.address();
        }
    }

    private final Map<String, Entry> listed = new HashMap<>();
    private final Map<String, Entry> unlisted = new HashMap<>();
    private final ServerConfig config;
    private final ThrottledLog log;
    private final ExecutorService lookups = Executors.newCachedThreadPool(new DefaultThreadFactory("resolver", true));

    public AddressBook(ServerConfig config, Collection<Member> mesh, ThrottledLog log) {
        this.config = config;
        this.log = log;
        mesh.forEach(member -> listed.put(member.name(), new Entry(member, "")));
    }

    /** Where to send for a peer, if that is known yet. */
    @Nullable
    public InetSocketAddress addressOf(Peer peer) {
        Entry entry = entryOf(peer.name());
        boolean news = !listed.containsKey(peer.name())
                && !peer.address().isEmpty()
                && (entry == null || !entry.advertised.equals(peer.address()));
        if (news) {
            try {
                entry = new Entry(Advertisement.parse(peer.name(), peer.address()), peer.address());
                unlisted.put(peer.name(), entry);
            } catch (IllegalArgumentException e) {
                log.warn("cannot read the address that a peer gives", peer.name());
            }
        }
        return entry == null ? null : entry.address;
    }

    /** The player URLs of these mirrors, leaving out those that have none. */
    public List<URI> urlsOf(List<String> names) {
        return names.stream()
                .sorted()
                .map(this::entryOf)
                .filter(Objects::nonNull)
                .map(entry -> entry.member.url())
                .filter(Objects::nonNull)
                .toList();
    }

    /** Starts the lookups that are due. Failures are logged only for the mirrors of the mesh, and not for removed ones. */
    public void refresh(List<String> mesh, List<String> heard) {
        long now = System.nanoTime();
        Stream.concat(listed.values().stream(), unlisted.values().stream()).forEach(entry -> {
            String name = entry.member.name();
            boolean silent = !heard.contains(name);
            boolean due = !entry.asking && now - entry.askedNanos >= (silent ? SILENT_NANOS : HEARD_NANOS);
            if (due && !name.equals(config.name()) && SocketAddresses.needsLookup(entry.member.address())) {
                entry.asking = true;
                entry.askedNanos = now;
                lookups.execute(() -> lookUp(entry, silent, mesh.contains(name)));
            }
        });
    }

    @Override
    public void close() {
        lookups.shutdownNow();
    }

    private @Nullable Entry entryOf(String name) {
        return listed.getOrDefault(name, unlisted.get(name));
    }

    private void lookUp(Entry entry, boolean silent, boolean missed) {
        InetSocketAddress named = entry.member.address();
        try {
            // Sort the addresses, so that trying the next one reaches them all even if DNS shuffles its answers.
            List<InetSocketAddress> found = config.resolver().resolve(named.getHostString()).stream()
                    .filter(this::canReach)
                    .sorted(Comparator.comparingInt((InetAddress host) -> host.getAddress().length)
                            .thenComparing(InetAddress::getHostAddress))
                    .map(host -> new InetSocketAddress(host, named.getPort()))
                    .toList();
            if (found.isEmpty()) {
                throw new UnknownHostException(named.getHostString() + " has no address within reach of "
                        + NetUtil.toAddressString(config.meshListen().getAddress())
                        + ", where this mirror listens for its mesh");
            }
            int current = found.indexOf(entry.address);
            if (current < 0 || silent) {
                entry.address = found.get((current + 1) % found.size());
            }
        } catch (UnknownHostException | RuntimeException e) {
            if (missed) {
                log.warn(
                        "cannot find " + entry.member.name() + ", and will keep trying",
                        String.valueOf(e.getMessage()));
            }
        } finally {
            entry.asking = false;
        }
    }

    private boolean canReach(InetAddress host) {
        InetAddress own = config.meshListen().getAddress();
        return own.isAnyLocalAddress()
                || (own.getClass() == host.getClass() && (host.isLoopbackAddress() || !own.isLoopbackAddress()));
    }
}
