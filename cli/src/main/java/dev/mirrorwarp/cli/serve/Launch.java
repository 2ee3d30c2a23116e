package dev.mirrorwarp.cli.serve;

import dev.mirrorwarp.cli.story.StoryWords;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.Jwt;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.story.Cyberdrama;
import dev.mirrorwarp.story.script.StoryFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Starts the server that a configuration describes. */
public final class Launch {
    /** Settings that name a file which must not be served. */
    private static final List<String> PRIVATE_FILES = List.of(
            "mesh.secret_file",
            "meshes.secret_file",
            "auth.jwt.secret_file",
            "admin.token_file",
            "tls.key",
            "game.jar");

    private final Config config;
    private final GameCode code;
    private final MirrorServer.Builder server;

    private Launch(Config config) {
        this.config = config;
        code = GameCode.find(config);
        server = MirrorServer.builder(code.game(config));
    }

    /**
     * Reads a TOML file, with overrides from the environment, and starts its mirror.
     *
     * @throws ConfigException if they have a mistake, or a port cannot be opened
     * @throws Halt if the data directory or its world cannot be used
     */
    public static MirrorServer start(Path file, Map<String, String> environment) {
        Launch launch = new Launch(new Config(file, environment));
        launch.mesh();
        MeshesSection.apply(launch.config, launch.server);
        launch.storage();
        launch.authentication();
        launch.http();
        launch.datagrams();
        launch.limits();
        launch.operations();
        try {
            return launch.server.start();
        } catch (IllegalStateException | UncheckedIOException e) {
            if (e.getCause() instanceof Halt halt) {
                throw halt;
            }
            throw new ConfigException(file + ": " + e.getMessage());
        }
    }

    private void mesh() {
        List<Member> members =
                config.names("mirrors").stream().map(this::member).toList();
        if (!members.isEmpty() && config.find("name").isEmpty()) {
            throw config.refuse(List.of("mirrors"), "say which of the mirrors this is, with name or MIRRORWARP_NAME");
        }
        server.mesh(members);
        config.use("name", it -> server.name(it.text()));
        config.use("listen", it -> server.listen(it.address()));
        config.use("mesh.listen", it -> server.meshListen(it.address()));
        config.secret("mesh.secret", server::meshSecret);
    }

    private Member member(String name) {
        List<String> table = List.of("mirrors", name);
        Supplier<ConfigException> incomplete =
                () -> config.refuse(table, "mirror " + name + " needs an address and a url");
        Setting address = config.find(List.of("mirrors", name, "address")).orElseThrow(incomplete);
        Setting url = config.find(List.of("mirrors", name, "url")).orElseThrow(incomplete);
        Member unlisted = address.blame(() -> new Member(name, address.unresolvedAddress(), null));
        return url.blame(() -> new Member(name, unlisted.address(), url.url()));
    }

    private void storage() {
        StorageConfig.directory(config).ifPresentOrElse(server::dataDirectory, server::inMemory);
        config.use("recordings.directory", it -> server.recordings(it.path()));
        config.use("recordings.keep_days", it -> server.keepRecordings(Duration.ofDays(it.integer())));
        config.use("recordings.max_mb", it -> server.recordingMegabytes(it.integer()));
    }

    private void authentication() {
        config.use("auth.guests", it -> server.guests(it.flag()));
        Optional<Jwt> jwt = jwt();
        jwt.ifPresent(server::authenticator);
        config.use("auth.class", it -> {
            if (jwt.isPresent()) {
                throw it.refuse("set this or [auth.jwt], not both");
            }
            return server.authenticator(code.authenticator(it));
        });
    }

    private Optional<Jwt> jwt() {
        Optional<Jwt> shared = config.secret("auth.jwt.secret", Jwt::secret, Jwt::secretFile);
        Optional<Setting> keys = config.find("auth.jwt.keys_file");
        Optional<Setting> url = config.find("auth.jwt.keys_url");
        Optional<Setting> issuer = config.find("auth.jwt.issuer");
        Optional<Setting> audience = config.find("auth.jwt.audience");
        if (shared.isPresent() && keys.isPresent()) {
            throw keys.get().refuse("set this or a JWT secret, not both");
        }
        if (url.isPresent() && (shared.isPresent() || keys.isPresent())) {
            throw url.get().refuse("set only one of this, keys_file and a JWT secret");
        }
        Optional<Jwt> jwt = shared.or(() -> keys.map(it -> it.blame(() -> Jwt.publicKeys(it.path()))))
                .or(() -> url.map(it -> it.blame(() -> Jwt.publicKeys(it.url()))));
        // Without this, a secret that was meant to come from the environment would leave the mirror open to guests.
        if (jwt.isEmpty() && (config.hasTable("auth.jwt") || issuer.isPresent() || audience.isPresent())) {
            throw config.refuse(
                    List.of("auth", "jwt"), "[auth.jwt] needs a secret, secret_file, keys_file or keys_url");
        }
        return jwt.map(any -> issuer.map(it -> any.issuer(it.text())).orElse(any))
                .map(any -> audience.map(it -> any.audience(it.text())).orElse(any));
    }

    private void http() {
        Optional<Setting> certificate = config.find("tls.certificate");
        Optional<Setting> key = config.find("tls.key");
        if (certificate.isPresent() && key.isPresent()) {
            certificate
                    .get()
                    .blame(() -> server.tls(certificate.get().path(), key.get().path()));
        } else if (certificate.isPresent() || key.isPresent() || config.hasTable("tls")) {
            throw config.refuse(List.of("tls"), "[tls] needs a certificate and a key");
        }
        Hooks hooks = new Hooks().settings(EngineConfig.read(config));
        if (code.type() == Cyberdrama.class) {
            hooks.http(StoryWords.handler(config.find("game.file")
                    .map(file -> StoryFile.read(file.path()))
                    .orElseGet(Cyberdrama::bundled)));
        }
        server.hooks(
                config.find("http.pages").isPresent() ? hooks : hooks.pages("/", code.pageLoader(), code.pageFolder()));
        config.use("http.pages", it -> server.pages(requirePublic(it)));
        config.use("http.origins", it -> server.origins(it.list()));
        config.use("http.trusted_proxies", it -> server.trustedProxies(it.list()));
    }

    private void datagrams() {
        config.use("datagrams.enabled", it -> server.datagrams(it.flag()));
        config.use("datagrams.listen", it -> server.datagramListen(it.address()));
        config.use("datagrams.address", it -> server.datagramAddress(it.hostAndPort()));
    }

    private Path requirePublic(Setting pages) {
        List<Path> files = new ArrayList<>(List.of(config.file()));
        PRIVATE_FILES.forEach(key -> config.find(key).ifPresent(it -> files.add(it.path())));
        if (code.type() == Cyberdrama.class) {
            // A game's file must stay private: a story's holds its secrets and endings.
            config.find("game.file").ifPresent(it -> files.add(it.path()));
        }
        for (Path file : files) {
            if (real(file).startsWith(real(pages.path()))) {
                throw pages.refuse("anyone could then download " + file + ": give the pages a folder of their own");
            }
        }
        return pages.path();
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            return path.toAbsolutePath().normalize();
        }
    }

    private void operations() {
        config.use("admin.listen", it -> server.adminListen(it.address()));
        config.secret("admin.token", server::adminToken);
        config.use("log.format", it -> LogFormat.named(it.text()).apply());
    }

    private void limits() {
        config.use("limits.connections", it -> server.maxConnections(it.integer()));
        config.use("limits.connections_per_address", it -> server.maxConnectionsPerAddress(it.integer()));
        config.use("limits.join_timeout_ms", it -> server.joinTimeout(it.millis()));
        config.use("limits.idle_timeout_ms", it -> server.idleTimeout(it.millis()));
        config.use("limits.updates_per_second", it -> server.updatesPerSecond(it.integer()));
        config.use("limits.commands_per_second", it -> server.commandsPerSecond(it.integer()));
        config.use("limits.rooms", it -> server.maxRooms(it.integer()));
        config.use("limits.room_mb", it -> server.maxRoomMegabytes(it.integer()));
        config.use("limits.guest_mb", it -> server.guestMegabytes(it.integer()));
        config.use("limits.rule_timeout_ms", it -> server.ruleTimeout(it.millis()));
        config.use("limits.threads", it -> server.threads(it.integer()));
    }
}
