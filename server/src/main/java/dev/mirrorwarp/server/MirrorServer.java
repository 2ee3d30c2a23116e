package dev.mirrorwarp.server;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.node.scheduling.RoomLimits;
import dev.mirrorwarp.core.node.session.SessionSettings;
import dev.mirrorwarp.server.admin.AdminPort;
import dev.mirrorwarp.server.auth.PlayerAuthenticator;
import dev.mirrorwarp.server.datagram.DatagramSettings;
import dev.mirrorwarp.server.gateway.ConnectionLimiter;
import dev.mirrorwarp.server.gateway.OriginPolicy;
import dev.mirrorwarp.server.gateway.StaticFiles;
import dev.mirrorwarp.server.gateway.Tls;
import dev.mirrorwarp.server.meshes.MeshList;
import dev.mirrorwarp.server.meshes.MeshesConfig;
import dev.mirrorwarp.server.net.SocketAddresses;
import dev.mirrorwarp.server.recording.RecordingRetention;
import dev.mirrorwarp.server.runtime.MirrorDriver;
import dev.mirrorwarp.server.runtime.ServerConfig;
import dev.mirrorwarp.server.runtime.ServerLifecycle;
import dev.mirrorwarp.workers.ShardThreads;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * One mirror, with its port for players and its port for other mirrors. Any thread may use it.
 *
 * <pre>{@code
 * try (MirrorServer server = MirrorServer.builder(game).dataDirectory(Path.of("data")).port(8080).start()) {
 *     server.stopped().toCompletableFuture().join();
 * }
 * }</pre>
 *
 * <p>It listens on loopback unless told otherwise. To be reached from elsewhere it needs a {@linkplain
 * Builder#meshSecret mesh secret} and a choice of {@linkplain Builder#authenticator authentication}.
 */
public final class MirrorServer implements AutoCloseable {
    private final ServerConfig config;
    private final ServerLifecycle lifecycle;

    private MirrorServer(ServerConfig config) {
        this.config = config;
        lifecycle = new ServerLifecycle(config);
    }

    public static Builder builder(Game game) {
        return new Builder(requireNonNull(game));
    }

    /**
     * Starts a server that is {@linkplain Builder#bind bound}. It seats players once it is active: a new mesh needs all its
     * mirrors for that, and an old one a majority.
     *
     * @param mesh all mirrors in any order, this one included; or none, for a mirror on its own
     * @throws IllegalStateException if it has been started, the mesh does not suit its settings, or the stored world is damaged
     *     or not its own
     */
    public void start(Collection<Member> mesh) {
        lifecycle.start(mesh);
    }

    /** Where it listens for players. */
    public InetSocketAddress address() {
        return lifecycle.gateway.address();
    }

    /** Where it listens for players' datagrams, if it does. */
    public Optional<InetSocketAddress> datagramAddress() {
        return lifecycle.gateway.datagramAddress();
    }

    /** Where a browser on this machine finds its pages, such as {@code http://127.0.0.1:8080/}. */
    public URI pageUrl() {
        String authority = NetUtil.toSocketAddressString(SocketAddresses.reachable(address()));
        return URI.create((config.tls() == null ? "http://" : "https://") + authority + "/");
    }

    /** How mirrors and clients on this machine reach it. */
    public Member member() {
        return new Member(config.name(), SocketAddresses.reachable(engine().address()), pageUrl());
    }

    /** The way in for the game's own backend, once the server has been started. */
    public Backend backend() {
        return lifecycle.backend;
    }

    /** Where its admin port listens, if it has one. */
    public Optional<InetSocketAddress> adminAddress() {
        return Optional.ofNullable(lifecycle.admin).map(AdminPort::address);
    }

    /** Where it keeps its world, unless that is in memory. */
    public Optional<Path> dataDirectory() {
        return Optional.ofNullable(config.dataDirectory());
    }

    /**
     * Removes another mirror from the mesh for good, whether it is running or down. That waits until a majority of those that
     * stay is active. The result fails if there is no such mirror, if it joins with another data directory first, or if this one is not
     * active or stops first.
     */
    public CompletionStage<Void> remove(String name) {
        return lifecycle.remove(requireNonNull(name));
    }

    /** Completes when the server is closed, or fails with what stopped it. By then its ports and directory are free. */
    public CompletionStage<Void> stopped() {
        return lifecycle.stopped.minimalCompletionStage();
    }

    /**
     * For Mirrorwarp's own tools, which {@linkplain MirrorDriver#call call functions} on the mirror's thread.
     *
     * @hidden internal
     */
    public MirrorDriver engine() {
        return lifecycle.driver;
    }

    /**
     * Sends the players elsewhere, leaves the epoch so that the others need not miss it first, and frees the ports and the
     * directory. It waits at most five seconds for the mesh, and two for {@code onFinal} handlers.
     */
    @Override
    public void close() {
        lifecycle.stop(true);
    }

    /** Stops without a word to players or peers, who see a crash. */
    public void kill() {
        lifecycle.stop(false);
    }

    /** Collects a server's settings. A method that is given a bad value throws {@link IllegalArgumentException}. */
    public static final class Builder {
        private final Game game;
        private String name = "local";
        private InetSocketAddress listen = new InetSocketAddress(InetAddress.getLoopbackAddress(), 8080);
        private @Nullable InetSocketAddress meshListen;
        private boolean datagrams = true;
        private @Nullable InetSocketAddress datagramListen;
        private @Nullable InetSocketAddress datagramAddress;
        private List<Member> mesh = List.of();
        private @Nullable String meshSecret;
        private @Nullable MeshList meshes;
        private @Nullable String meshesSecret;
        private @Nullable SSLContext meshesTrust;
        private boolean abandonsRooms;
        private @Nullable Boolean guests;
        private @Nullable Authenticator authenticator;
        private @Nullable Tls tls;
        private StaticFiles.@Nullable Root pages;
        private Set<String> origins = Set.of();
        private List<IpSubnetFilterRule> proxies = List.of();
        private int maxConnections = 10_000;
        private int maxConnectionsPerAddress = 100;
        private Duration joinTimeout = Duration.ofSeconds(10);
        private Duration idleTimeout = Duration.ofSeconds(15);
        private SessionSettings sessions = SessionSettings.DEFAULT;
        private RoomLimits rooms = RoomLimits.DEFAULT
                .withShards(Runtime.getRuntime().availableProcessors())
                .withMaxRoomBytes(Runtime.getRuntime().maxMemory() / 4)
                .withMemoryBytes(Runtime.getRuntime().maxMemory() / 2);
        private Duration ruleTimeout = ShardThreads.DEFAULT_RULE_LIMIT;
        private Hooks hooks = new Hooks();
        private @Nullable Path dataDirectory;
        private boolean inMemory;
        private @Nullable Path recordings;
        private RecordingRetention retention = RecordingRetention.DEFAULT;
        private @Nullable InetSocketAddress adminListen;
        private @Nullable String adminToken;
        private @Nullable Path pageFolder;
        private Resolver resolver = Resolver.SYSTEM;

        private Builder(Game game) {
            this.game = game;
        }

        /** Says which mirror of the mesh this is: {@code local} by default. */
        public Builder name(String name) {
            this.name = Member.requireName(name);
            return this;
        }

        /** Keeps the world in a folder of its own, which is made if need be. Choose this or {@link #inMemory}. */
        public Builder dataDirectory(Path folder) {
            dataDirectory = requireNonNull(folder);
            return this;
        }

        /** Keeps nothing when it stops, not even what was final: for tests, demos, and worlds that last one match. */
        public Builder inMemory() {
            inMemory = true;
            return this;
        }

        /** Sets the folder for recordings. By default it is {@code recordings} in the data directory, and a server in memory writes none. */
        public Builder recordings(Path folder) {
            recordings = requireNonNull(folder);
            return this;
        }

        /** Deletes a recording this long after its last write: 7 days by default. */
        public Builder keepRecordings(Duration age) {
            retention = new RecordingRetention(age, retention.bytes());
            return this;
        }

        /** Limits what recordings take in all, past which the oldest go: 1,024 MiB by default. */
        public Builder recordingMegabytes(int limit) {
            retention = new RecordingRetention(retention.age(), (long) limit << 20);
            return this;
        }

        /** Replaces the system's way to find the hosts that the mesh names. */
        public Builder resolver(Resolver resolver) {
            this.resolver = requireNonNull(resolver);
            return this;
        }

        /** Sets the TCP port for players: 8080 by default, or 0 for any free one. */
        public Builder port(int port) {
            return listen(new InetSocketAddress(listen.getAddress(), port));
        }

        /** Sets the address and TCP port for players. */
        public Builder listen(InetSocketAddress address) {
            listen = SocketAddresses.requireResolved(address);
            return this;
        }

        /** Says whether players may use datagrams, as they do by default. Those need a UDP port, of the same number as the players' TCP port. */
        public Builder datagrams(boolean enabled) {
            datagrams = enabled;
            return this;
        }

        /** Sets another address and UDP port for players' datagrams. Clients are told the port. */
        public Builder datagramListen(InetSocketAddress address) {
            datagramListen = SocketAddresses.requireResolved(address);
            return this;
        }

        /** Says where clients send datagrams, if that is not the host and port of their WebSocket: beside a proxy, say. It may be unresolved. */
        public Builder datagramAddress(InetSocketAddress address) {
            datagramAddress = requireNonNull(address);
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
            meshListen = SocketAddresses.requireResolved(address);
            return this;
        }

        /**
         * Sets the secret that all mirrors share: 32 random characters or more. It seals their links and signs guests'
         * credentials. A mirror on its own makes one up, and keeps it in its data directory.
         */
        public Builder meshSecret(String secret) {
            meshSecret = PlayerAuthenticator.requireSecret("a mesh secret", secret);
            return this;
        }

        /**
         * Makes this mesh one of several, which share out the rooms by name and forward messages to each other. All need the same names.
         *
         * @param urls for each mesh, this one included, where players reach its mirrors. They are HTTPS, unless they are on loopback
         */
        public Builder meshes(String own, Map<String, List<URI>> urls) {
            meshes = new MeshList(own, urls);
            return this;
        }

        /** Sets the secret that all meshes share: 32 random characters or more. It signs the messages between them. */
        public Builder meshesSecret(String secret) {
            meshesSecret = PlayerAuthenticator.requireSecret("the meshes' secret", secret);
            return this;
        }

        /** Checks other meshes' certificates against the authorities in a PEM file, in place of the JVM's. */
        public Builder meshesTrust(Path authorities) {
            meshesTrust = MeshesConfig.trusting(authorities);
            return this;
        }

        /** Lets it start although the list of meshes has changed, and gives stored rooms to another mesh. Their rows stay on disk. */
        public Builder abandonRooms(boolean allowed) {
            abandonsRooms = allowed;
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

        /** Serves over TLS, from PEM files: a certificate with its chain, and its unencrypted key. They are read again when they change. */
        public Builder tls(Path certificate, Path key) {
            tls = new Tls(certificate, key);
            return this;
        }

        /** Serves a folder's files to anyone, apart from hidden ones and links that lead out of it. */
        public Builder pages(Path folder) {
            pages = StaticFiles.folder(folder);
            pageFolder = folder;
            return this;
        }

        /** Lets pages from other sites connect, such as {@code https://example.com}, or {@code *} for all. */
        public Builder origins(Collection<String> origins) {
            this.origins = origins.stream().map(OriginPolicy::parse).collect(Collectors.toUnmodifiableSet());
            return this;
        }

        /** Believes the {@code X-Forwarded-For} header from these addresses or ranges, such as {@code 10.0.0.0/8}. */
        public Builder trustedProxies(Collection<String> ranges) {
            proxies = ranges.stream().map(ConnectionLimiter::parseRange).toList();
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
            sessions = new SessionSettings(limit, sessions.commandsPerSecond(), List.of());
            return this;
        }

        /** Limits each client's commands: 120 a second by default. */
        public Builder commandsPerSecond(int limit) {
            sessions = new SessionSettings(sessions.updatesPerSecond(), limit, List.of());
            return this;
        }

        /** Limits the rooms in use, which have players connected or timers running: 10,000 by default. Idle rooms do not count. */
        public Builder maxRooms(int limit) {
            rooms = rooms.withMaxRooms(limit);
            return this;
        }

        /** Limits the memory that one room's rows take, past which it cannot grow: a quarter of the heap by default. */
        public Builder maxRoomMegabytes(int limit) {
            long bytes = (long) limit << 20;
            rooms = rooms.withMaxRoomBytes(bytes)
                    .withMemoryBytes(Math.max(Runtime.getRuntime().maxMemory() / 2, 2 * bytes));
            return this;
        }

        /** Limits what one guest may add to the disk in a day: 64 MiB by default. A new room counts as 64 KiB at least. */
        public Builder guestMegabytes(int limit) {
            rooms = rooms.withGuestBytes((long) limit << 20);
            return this;
        }

        /** Limits the processor time of one run of a rule, hook, check or view: a second by default. Past it, the room is quarantined. */
        public Builder ruleTimeout(Duration limit) {
            ruleTimeout = requireTimeout(limit);
            return this;
        }

        /** Sets how many threads run rooms: by default one for each core. Mirrors of one mesh may differ in this. */
        public Builder threads(int count) {
            rooms = rooms.withShards(count);
            return this;
        }

        /** Opens the admin port, for metrics, probes and status. It has no TLS, so keep it on loopback or a private network. */
        public Builder adminListen(InetSocketAddress address) {
            adminListen = SocketAddresses.requireResolved(address);
            return this;
        }

        /** Serves the {@link Backend} on the admin port, 127.0.0.1:9400 by default, to those who bear these 32 characters or more. */
        public Builder adminToken(String token) {
            if (!PlayerAuthenticator.requireSecret("an admin token", token).matches("\\p{Graph}{1,1024}")) {
                throw new IllegalArgumentException("an admin token has up to 1,024 ASCII characters, and no spaces");
            }
            adminToken = token;
            return this;
        }

        /**
         * For Mirrorwarp's own tools.
         *
         * @hidden internal
         */
        public Builder hooks(Hooks hooks) {
            this.hooks = requireNonNull(hooks);
            return this;
        }

        /**
         * Opens the ports and starts the mirror.
         *
         * @throws IllegalStateException if the settings are unsafe or contradict each other, or the data directory is in
         *     use, damaged or out of reach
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
         * Only opens the ports and the data directory, so that servers on free ports can learn each other's {@linkplain MirrorServer#member
         * addresses} before they {@linkplain MirrorServer#start start}. Throws as {@link #start} does.
         */
        public MirrorServer bind() {
            requireStorage();
            ServerConfig config = new ServerConfig(
                    game,
                    name,
                    listen,
                    meshListen == null ? defaultMeshListen() : meshListen,
                    new DatagramSettings(datagrams, datagramListen, datagramAddress),
                    meshSecret,
                    new MeshesConfig(meshes, meshesSecret, meshesTrust, abandonsRooms),
                    guests,
                    authenticator,
                    tls,
                    new StaticFiles(pages, hooks.mounts),
                    origins,
                    new ServerConfig.Limits(
                            maxConnections, maxConnectionsPerAddress, proxies, joinTimeout, idleTimeout),
                    sessions,
                    rooms,
                    ruleTimeout,
                    dataDirectory,
                    recordings != null || dataDirectory == null ? recordings : dataDirectory.resolve("recordings"),
                    retention,
                    resolver,
                    admin(),
                    hooks);
            config.requireFit(mesh);
            return new MirrorServer(config);
        }

        private AdminPort.@Nullable Settings admin() {
            if (adminToken != null && adminToken.equals(meshSecret)) {
                throw new IllegalStateException("the admin token must differ from the mesh secret");
            }
            if (adminListen != null) {
                return new AdminPort.Settings(adminListen, adminToken);
            }
            return adminToken == null
                    ? null
                    : new AdminPort.Settings(new InetSocketAddress(InetAddress.getLoopbackAddress(), 9400), adminToken);
        }

        private void requireStorage() {
            if (inMemory == (dataDirectory != null)) {
                throw new IllegalStateException(
                        "choose either dataDirectory(folder), to keep the world, or inMemory(), to lose it when the server stops");
            }
            if (recordings != null && pageFolder != null && StaticFiles.holds(pageFolder, recordings)) {
                throw new IllegalStateException("anyone could download the recordings in " + recordings
                        + ": keep them outside the pages' folder");
            }
            if (dataDirectory != null && pageFolder != null && StaticFiles.holds(pageFolder, dataDirectory)) {
                throw new IllegalStateException(
                        "anyone could download the world in " + dataDirectory + ": keep it outside the pages' folder");
            }
        }

        /** With a secret, even a mirror on its own takes its port, so that others can be added. */
        private InetSocketAddress defaultMeshListen() {
            return mesh.stream()
                    .filter(member -> meshSecret != null && member.name().equals(name))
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
