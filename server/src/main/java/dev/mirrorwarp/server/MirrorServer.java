package dev.mirrorwarp.server;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.Listener;
import dev.mirrorwarp.core.Mirror;
import dev.mirrorwarp.core.Settings;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.membership.Roster;
import dev.mirrorwarp.core.players.Hosting;
import dev.mirrorwarp.core.storage.MemoryDisk;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.handler.ssl.SslContext;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One mirror, with its port for players and its port for other mirrors. Any thread may use it.
 *
 * <pre>{@code
 * try (MirrorServer server = MirrorServer.builder(game).port(8080).pages(Path.of("public")).start()) {
 *     server.stopped().toCompletableFuture().join();
 * }
 * }</pre>
 *
 * <p>It listens on loopback unless told otherwise. To be reached from elsewhere it needs a {@linkplain
 * Builder#meshSecret mesh secret} and a choice of {@linkplain Builder#authenticator authentication}.
 */
public final class MirrorServer implements AutoCloseable {
    private final Plan plan;
    private final Log log;
    private final UdpMirror engine;
    private final Gateway gateway;
    private boolean started;

    private MirrorServer(Plan plan) {
        this.plan = plan;
        log = new Log(plan.name());
        Transport transport = Transport.best();
        engine = Addresses.bind("UDP", plan.meshListen(), address -> new UdpMirror(transport, address));
        try {
            gateway = new Gateway(transport, plan, engine, log);
        } catch (RuntimeException e) {
            engine.close();
            throw e;
        }
        // Players must not wait on a mirror that has failed.
        engine.stopped().exceptionally(failure -> {
            gateway.stop();
            return null;
        });
    }

    public static Builder builder(Game game) {
        return new Builder(requireNonNull(game));
    }

    /**
     * Starts a server that is {@linkplain Builder#bind bound}. It seats players once all its peers have answered.
     *
     * @param mesh all mirrors in any order, this one included; or none, for a mirror on its own
     * @throws IllegalStateException if it has been started, or the mesh does not suit its settings
     */
    public synchronized void start(Collection<Member> mesh) {
        if (started) {
            throw new IllegalStateException("the server has been started already");
        }
        plan.requireFit(mesh);
        // A mirror's number must be the same everywhere, however each lists the others.
        List<Member> members = mesh.isEmpty()
                ? List.of(new Member(plan.name(), engine.address(), null))
                : mesh.stream().sorted(Comparator.comparing(Member::name)).toList();
        List<String> names = members.stream().map(Member::name).toList();
        List<URI> urls =
                members.stream().map(Member::url).filter(Objects::nonNull).toList();
        Roster roster = new Roster(names, names.indexOf(plan.name()));
        Settings settings = plan.settings(urls);
        Listener listener = Incidents.loggedTo(log, plan.hooks().listener);
        byte[] secret = plan.secretOrRandom();
        engine.start(
                (entropy, now) -> new Mirror(
                        new Mirror.Setup(plan.game(), roster, new Secret(secret), settings, new MemoryDisk(), listener),
                        entropy,
                        now),
                members.stream().collect(Collectors.toMap(Member::name, Member::address)),
                UdpMirror.monotonicClock());
        // A mirror on its own needs nobody, so its first player need not be turned away.
        while (members.size() == 1 && !engine.call(Mirror::isServing).join()) {
            LockSupport.parkNanos(5_000_000);
        }
        gateway.open(new Secret(secret), urls);
        started = true;
    }

    /** Where it listens for players. */
    public InetSocketAddress address() {
        return gateway.address();
    }

    /** Where a browser on this machine finds its pages, such as {@code http://127.0.0.1:8080/}. */
    public URI pageUrl() {
        String authority = NetUtil.toSocketAddressString(Addresses.reachable(address()));
        return URI.create((plan.tls() == null ? "http://" : "https://") + authority + "/");
    }

    /** How mirrors and clients on this machine reach it. */
    public Member member() {
        return new Member(plan.name(), Addresses.reachable(engine.address()), pageUrl());
    }

    /** Completes when the server is closed, or fails with what stopped it. */
    public CompletionStage<Void> stopped() {
        return engine.stopped();
    }

    /** For Mirrorwarp's own tools, which {@linkplain UdpMirror#call call functions} on the mirror's thread. */
    public UdpMirror engine() {
        return engine;
    }

    /** Tells the players to go elsewhere, frees the ports, and waits for the server's threads to end. */
    @Override
    public void close() {
        gateway.close();
        engine.close();
    }

    /** Collects a server's settings. A method that is given a bad value throws {@link IllegalArgumentException}. */
    public static final class Builder {
        private final Game game;
        private String name = "local";
        private InetSocketAddress listen = new InetSocketAddress(InetAddress.getLoopbackAddress(), 8080);
        private @Nullable InetSocketAddress meshListen;
        private List<Member> mesh = List.of();
        private @Nullable String meshSecret;
        private @Nullable Boolean guests;
        private @Nullable Authenticator authenticator;
        private @Nullable SslContext tls;
        private Pages.@Nullable Root pages;
        private Set<String> origins = Set.of();
        private List<IpSubnetFilterRule> proxies = List.of();
        private int maxConnections = 10_000;
        private int maxConnectionsPerAddress = 100;
        private Duration joinTimeout = Duration.ofSeconds(10);
        private Duration idleTimeout = Duration.ofSeconds(15);
        private Hosting hosting = Hosting.DEFAULT;
        private Hooks hooks = new Hooks();

        private Builder(Game game) {
            this.game = game;
        }

        /** Says which mirror of the mesh this is: {@code local} by default. */
        public Builder name(String name) {
            this.name = Member.requireName(name);
            return this;
        }

        /** Sets the TCP port for players: 8080 by default, or 0 for any free one. */
        public Builder port(int port) {
            return listen(new InetSocketAddress(listen.getAddress(), port));
        }

        /** Sets the address and TCP port for players. */
        public Builder listen(InetSocketAddress address) {
            listen = Addresses.requireResolved(address);
            return this;
        }

        /** Lists all mirrors in any order, this one included. By default it is on its own. */
        public Builder mesh(Collection<Member> members) {
            mesh = List.copyOf(members);
            return this;
        }

        /**
         * Sets the address and UDP port for other mirrors. By default these are the address for players, and the port of
         * this mirror's entry in the mesh.
         */
        public Builder meshListen(InetSocketAddress address) {
            meshListen = Addresses.requireResolved(address);
            return this;
        }

        /**
         * Sets the secret that all mirrors share: 32 random characters or more. It seals their links, signs guests'
         * credentials, and seeds the world's random numbers.
         */
        public Builder meshSecret(String secret) {
            meshSecret = Identities.requireSecret("a mesh secret", secret);
            return this;
        }

        /** Lets in anyone, under a random name. By default only a server on loopback with no authenticator does. */
        public Builder guests(boolean allowed) {
            guests = allowed;
            return this;
        }

        /** Lets in those whose tokens this accepts. See {@link Jwt}. */
        public Builder authenticator(Authenticator authenticator) {
            this.authenticator = requireNonNull(authenticator);
            return this;
        }

        /** Serves over TLS, from PEM files: a certificate with its chain, and its unencrypted PKCS #8 key. */
        public Builder tls(Path certificate, Path key) {
            tls = Tls.load(certificate, key);
            return this;
        }

        /** Serves a folder's files to anyone, apart from hidden ones and links that lead out of it. */
        public Builder pages(Path folder) {
            pages = Pages.folder(folder);
            return this;
        }

        /** Lets pages from other sites connect, such as {@code https://example.com}, or {@code *} for all. */
        public Builder origins(Collection<String> origins) {
            this.origins = origins.stream().map(Origins::parse).collect(Collectors.toUnmodifiableSet());
            return this;
        }

        /** Believes the {@code X-Forwarded-For} header from these addresses or ranges, such as {@code 10.0.0.0/8}. */
        public Builder trustedProxies(Collection<String> ranges) {
            proxies = ranges.stream().map(Census::parseRange).toList();
            return this;
        }

        /** Limits the connections in all: 10,000 by default. */
        public Builder maxConnections(int limit) {
            maxConnections = requirePositive(limit);
            return this;
        }

        /** Limits the connections from one address other than loopback: 100 by default. */
        public Builder maxConnectionsPerAddress(int limit) {
            maxConnectionsPerAddress = requirePositive(limit);
            return this;
        }

        /** Limits the time to send an HTTP request, and to join: 10 seconds by default. An authenticator gets half. */
        public Builder joinTimeout(Duration limit) {
            joinTimeout = requireTimeout(limit);
            return this;
        }

        /** Drops a client that has answered no WebSocket ping for this long: 15 seconds by default. */
        public Builder idleTimeout(Duration limit) {
            idleTimeout = requireTimeout(limit);
            return this;
        }

        /** Limits how often a client is sent changes: 60 times a second by default. */
        public Builder updatesPerSecond(int limit) {
            hosting = new Hosting(limit, hosting.commandsPerSecond(), hosting.maxRooms(), List.of());
            return this;
        }

        /** Limits each client's commands: 120 a second by default. */
        public Builder commandsPerSecond(int limit) {
            hosting = new Hosting(hosting.updatesPerSecond(), limit, hosting.maxRooms(), List.of());
            return this;
        }

        /** Limits the rooms in the world: 10,000 by default. */
        public Builder maxRooms(int limit) {
            hosting = new Hosting(hosting.updatesPerSecond(), hosting.commandsPerSecond(), limit, List.of());
            return this;
        }

        /** For Mirrorwarp's own tools. */
        public Builder hooks(Hooks hooks) {
            this.hooks = requireNonNull(hooks);
            return this;
        }

        /**
         * Opens the ports and starts the mirror.
         *
         * @throws IllegalStateException if the settings are unsafe, or contradict each other
         * @throws UncheckedIOException if a port cannot be opened
         */
        public MirrorServer start() {
            MirrorServer server = bind();
            try {
                server.start(mesh);
                return server;
            } catch (RuntimeException e) {
                server.close();
                throw e;
            }
        }

        /**
         * Only opens the ports, so that servers on free ports can learn each other's {@linkplain MirrorServer#member
         * addresses} before they {@linkplain MirrorServer#start start}. Throws as {@link #start} does.
         */
        public MirrorServer bind() {
            Plan plan = new Plan(
                    game,
                    name,
                    listen,
                    meshListen == null ? defaultMeshListen() : meshListen,
                    meshSecret,
                    guests,
                    authenticator,
                    tls,
                    new Pages(pages, hooks.mounts),
                    origins,
                    new Plan.Limits(maxConnections, maxConnectionsPerAddress, proxies, joinTimeout, idleTimeout),
                    hosting,
                    hooks);
            plan.requireFit(mesh);
            return new MirrorServer(plan);
        }

        private InetSocketAddress defaultMeshListen() {
            return mesh.stream()
                    .filter(member -> mesh.size() > 1 && member.name().equals(name))
                    .map(self -> new InetSocketAddress(
                            listen.getAddress(), self.address().getPort()))
                    .findFirst()
                    .orElse(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        }

        private static int requirePositive(int limit) {
            if (limit < 1) {
                throw new IllegalArgumentException("a limit on connections is 1 or more, not " + limit);
            }
            return limit;
        }

        private static Duration requireTimeout(Duration limit) {
            if (limit.compareTo(Duration.ofMillis(100)) < 0 || limit.compareTo(Duration.ofHours(1)) > 0) {
                throw new IllegalArgumentException("a timeout is from 100 ms to an hour");
            }
            return limit;
        }
    }
}
