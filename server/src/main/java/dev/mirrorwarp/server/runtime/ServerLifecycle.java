package dev.mirrorwarp.server.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Listeners;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.MemoryDisk;
import dev.mirrorwarp.core.store.PlacementGuard;
import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.server.admin.AdminPort;
import dev.mirrorwarp.server.gateway.Gateway;
import dev.mirrorwarp.server.meshes.BacklogMonitor;
import dev.mirrorwarp.server.meshes.ForwardingService;
import dev.mirrorwarp.server.net.SocketAddresses;
import dev.mirrorwarp.server.net.Transport;
import dev.mirrorwarp.server.recording.RecordingService;
import dev.mirrorwarp.server.sqlite.SqliteDisk;
import dev.mirrorwarp.server.udp.AddressBook;
import dev.mirrorwarp.server.udp.Advertisement;
import java.net.URI;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's parts, and the order in which they start and stop. See {@link MirrorServer}. */
public final class ServerLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(MirrorServer.class);
    private static final long POLL_MILLIS = 5;
    private static final long START_MILLIS = 10_000;
    private static final long LEAVE_MILLIS = 5_000;
    private static final Duration HANDLERS_PATIENCE = Duration.ofSeconds(2);

    public final MirrorDriver driver;
    public final Gateway gateway;
    public final Backend backend;
    public final @Nullable AdminPort admin;
    public final CompletableFuture<Void> stopped = new CompletableFuture<>();

    private final ServerConfig config;
    private final ThrottledLog log;
    private final Disk disk;
    private final FinalEffectDispatcher dispatcher;
    private final @Nullable RecordingService recordings;
    private final AtomicBoolean stopping = new AtomicBoolean();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private volatile @Nullable MaintenanceTask maintenance;
    private volatile @Nullable Throwable failure;

    /** Until then, a failure is thrown from {@link #start} and not logged. */
    private volatile boolean running;

    /** Opens the ports and the data directory. */
    public ServerLifecycle(ServerConfig config) {
        this.config = config;
        log = new ThrottledLog(config.name());
        log.onFailure(config.hooks().onFailure());
        Transport transport = Transport.best();
        ReadBatcher batcher = new ReadBatcher(config.sessions().updatesPerSecond());
        driver = SocketAddresses.bind(
                "UDP",
                config.meshListen(),
                address -> new MirrorDriver(transport, address, batcher, config.ruleLimit(), this::fail));

        Gateway opened = null;
        AdminPort adminOpened = null;
        try {
            opened = new Gateway(transport, config, driver, log);
            if (config.admin() != null) {
                adminOpened = new AdminPort(transport, config.admin());
            }
            Path directory = config.dataDirectory();
            disk = directory == null
                    ? new MemoryDisk()
                    : SqliteDisk.open(directory, config.hooks().diskBytes(), driver::wake);
        } catch (RuntimeException | Halt e) {
            if (opened != null) {
                opened.close();
            }
            if (adminOpened != null) {
                adminOpened.close();
            }
            driver.close();
            throw unchecked(e);
        }
        gateway = opened;
        admin = adminOpened;
        dispatcher = new FinalEffectDispatcher(config.game(), disk, log, driver::fail);
        backend = new Backend(driver, dispatcher);
        // A tool that runs several mirrors brings one service for them all.
        recordings = config.recordings() == null
                        || config.hooks().settings().recording().scope() != RecordingScope.NONE
                ? null
                : new RecordingService(config.recordings(), config.retention(), log::warn);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The maintenance task ends with the mirror's thread.
    public synchronized void start(Collection<Member> mesh) {
        if (maintenance != null || stopping.get()) {
            throw new IllegalStateException("the server has been started already, or closed");
        }
        config.requireFit(mesh);
        // Founders must have the same roster, however each lists the others.
        List<Member> members = mesh.isEmpty()
                ? List.of(new Member(config.name(), SocketAddresses.reachable(driver.address()), null))
                : mesh.stream().sorted(Comparator.comparing(Member::name)).toList();
        List<String> names = members.stream().map(Member::name).toList();
        int self = names.indexOf(config.name());
        AddressBook book = new AddressBook(config, members, log);
        List<URI> urls = book.urlsOf(names);
        byte[] secret = secret();
        Settings settings = config.settings(urls);
        Mirror.Setup setup = new Mirror.Setup(
                config.game(),
                new Roster(names, self, Advertisement.format(members.get(self))),
                new Secret(secret),
                recordings == null ? settings : settings.with(recordings.settings(RecordingScope.CHOSEN)),
                dispatcher.watchedDisk(),
                listener(),
                config.meshes().placement());
        if (disk instanceof SqliteDisk durable && durable.isNew()) {
            log.info("has a new, empty data directory: " + config.dataDirectory());
        }
        BacklogMonitor backlogs = new BacklogMonitor(setup.placement(), log);
        ForwardingService forwarding = setup.placement().meshes().size() == 1
                ? null
                : new ForwardingService(config.meshes(), driver, backlogs, log);
        ServerHealth health = new ServerHealth(config, dispatcher, gateway, backlogs);
        MaintenanceTask task = new MaintenanceTask(
                book, gateway, health, log, () -> disk instanceof SqliteDisk durable && durable.isLow(), urls);
        maintenance = task;
        driver.start((entropy, now) -> newMirror(setup, entropy, now), book::addressOf, MirrorDriver.monotonicClock());
        GameRules rules;
        try {
            // However long a migration takes, nothing may read the disk's effects before it is over.
            rules = driver.call(Mirror::rules).join();
            // A mirror on its own needs nobody, so its first player need not be turned away. Others only check their
            // disk.
            until(
                    mirror -> names.size() > 1
                            || mirror.isServing()
                            || !mirror.heard().isEmpty(),
                    START_MILLIS);
            gateway.open(new Secret(secret), urls, forwarding);
            if (forwarding != null) {
                forwarding.start();
            }
            driver.loop()
                    .scheduleWithFixedDelay(
                            () -> driver.step((mirror, now) -> task.run(mirror)),
                            0,
                            MaintenanceTask.PERIOD_MILLIS,
                            TimeUnit.MILLISECONDS);
        } catch (RuntimeException e) {
            throw unchecked(Objects.requireNonNullElse(failure, e));
        }
        dispatcher.start();
        if (admin != null) {
            admin.open(new AdminPort.Subject(
                    config.name(), rules, setup.settings().recording().scope(), driver, health, backend));
        }
        running = true;
        if (failure != null) {
            throw unchecked(failure);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The inner future is composed with the outer.
    public CompletionStage<Void> remove(String name) {
        MaintenanceTask task = maintenance;
        if (task == null) {
            throw new IllegalStateException("the server has not been started");
        }
        // The last step takes the caller's own steps off the mirror's thread.
        return driver.call(mirror -> task.remove(mirror, name))
                .thenCompose(removal -> removal)
                .whenCompleteAsync((done, refusal) -> {})
                .minimalCompletionStage();
    }

    /** Stops once. Every caller waits until the ports and the directory are free. */
    public void stop(boolean gracefully) {
        if (stopping.compareAndSet(false, true)) {
            try {
                release(gracefully);
            } finally {
                released.complete(null);
                Throwable cause = failure;
                if (cause == null) {
                    stopped.complete(null);
                } else {
                    stopped.completeExceptionally(cause);
                }
            }
        }
        released.join();
    }

    private void release(boolean gracefully) {
        if (gracefully) {
            gateway.stop();
            leave();
        } else {
            driver.halt();
            gateway.abort();
        }
        // The mirror's thread ends after the gateway's, which hands it connections until then.
        gateway.close();
        driver.close();
        if (admin != null) {
            admin.close();
        }
        dispatcher.close(gracefully ? HANDLERS_PATIENCE : Duration.ZERO);
        MaintenanceTask task = maintenance;
        if (task != null) {
            task.close();
        }
        if (recordings != null) {
            recordings.close();
        }
        if (disk instanceof SqliteDisk durable) {
            durable.close();
        }
    }

    private void leave() {
        if (!running || failure != null) {
            return;
        }
        try {
            boolean left = until(
                    mirror -> {
                        mirror.leave();
                        return mirror.hasLeft();
                    },
                    LEAVE_MILLIS);
            log.info(left ? "has left" : "stops, although the mesh has not confirmed that it has left");
        } catch (CompletionException e) {
            LOG.debug("The mirror stopped before it had left", e);
        }
    }

    /** Asks on the mirror's thread until the answer is yes, or time is up. Throws if the mirror stops. */
    private boolean until(Predicate<Mirror> condition, long limitMillis) {
        CompletableFuture<Boolean> met = new CompletableFuture<>();
        ask(condition, met);
        return met.completeOnTimeout(false, limitMillis, TimeUnit.MILLISECONDS).join();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Either outcome reaches met.
    private void ask(Predicate<Mirror> condition, CompletableFuture<Boolean> met) {
        driver.call(condition::test).whenComplete((yes, fault) -> {
            if (fault != null) {
                met.completeExceptionally(fault);
            } else if (yes) {
                met.complete(true);
            } else if (!met.isDone()) {
                CompletableFuture.delayedExecutor(POLL_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                        .execute(() -> ask(condition, met));
            }
        });
    }

    /** Players must not wait on a mirror that has failed, nor its successor for the directory. */
    private void fail(Throwable cause) {
        failure = cause;
        if (running) {
            MirrorDriver.report(LOG, config.name(), cause);
        }
        new Thread(() -> stop(true), "stop").start();
    }

    private Mirror newMirror(Mirror.Setup setup, RandomGenerator entropy, long nowMicros) {
        PlacementGuard.findStranded(setup.disk(), setup.placement()).ifPresent(stranded -> {
            if (!config.meshes().abandonsRooms()) {
                throw new Halt("the stored world is unchanged, and has " + stranded
                        + ": go back to the old list, or set meshes.abandon_rooms to go on without them");
            }
            log.warn("abandons " + stranded);
        });
        Mirror mirror = new Mirror(setup, entropy, nowMicros);
        PlacementGuard.remember(setup.disk(), setup.placement());
        return mirror;
    }

    private Listener listener() {
        Listener meter = admin == null ? new Listener() {} : admin.telemetry;
        Listener recorder = new WallClockRecorder(disk, System::currentTimeMillis);
        return IncidentLogger.loggedTo(
                log, new Listeners(meter, recorder), config.hooks().listener());
    }

    private byte[] secret() {
        String given = config.meshSecret();
        if (given != null) {
            return given.getBytes(UTF_8);
        } else if (disk instanceof SqliteDisk durable) {
            return durable.secret();
        }
        byte[] random = new byte[32];
        new SecureRandom().nextBytes(random);
        return random;
    }

    private static RuntimeException unchecked(Throwable failure) {
        return failure instanceof RuntimeException e ? e : new IllegalStateException(failure.getMessage(), failure);
    }
}
