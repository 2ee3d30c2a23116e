package dev.mirrorwarp.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.server.MirrorServer;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An operator's requests to a running mirror, as files in its data directory. Whoever may write there may ask, so there is no
 * port or password to guard. A request is taken or withdrawn by deleting it, which only one side can do.
 */
public final class Requests implements AutoCloseable {
    /** What can be asked. The request's file ends in its name. */
    public enum Verb {
        REMOVE,
        RELEASE,
        DELETE;

        private String suffix() {
            return "." + name().toLowerCase(Locale.ROOT);
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(Requests.class);
    private static final String FOLDER = "requests";

    private static final String ANSWER = ".answer";
    private static final String DONE = "done";
    private static final long POLL_MILLIS = 200;
    private static final Duration PICK_UP = Duration.ofSeconds(5);

    private final MirrorServer server;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();

    /** Answers requests until it is closed. Those from before are dropped: nobody waits for them any more. */
    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the thread.
    public Requests(MirrorServer server) {
        this.server = server;
        server.dataDirectory().map(directory -> directory.resolve(FOLDER)).ifPresent(folder -> {
            try {
                Files.createDirectories(folder);
                for (Path stale : list(folder, "*")) {
                    Files.deleteIfExists(stale);
                }
                thread.scheduleWithFixedDelay(() -> take(folder), 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (IOException e) {
                LOG.warn("The mirror takes no requests: {}", e.toString());
            }
        });
    }

    /** Asks the mirror in a data directory to remove another mirror, or to release or delete a room. Returns why it has not, if it has not. */
    public static Optional<String> ask(Path directory, Verb verb, String name, Duration patience)
            throws InterruptedException {
        String id = UUID.randomUUID().toString();
        Path request = directory.resolve(FOLDER).resolve(id + verb.suffix());
        Path answer = request.resolveSibling(id + ANSWER);
        Optional<String> absent = Optional.of("no mirror is running in " + directory
                + ": run this beside one that is staying, with its configuration and name");
        try {
            publish(request, name);
            if (!await(() -> !Files.exists(request), PICK_UP) && Files.deleteIfExists(request)) {
                return absent;
            } else if (!await(() -> Files.exists(answer), patience)) {
                return Optional.of(name
                        + (verb == Verb.REMOVE
                                ? " is not removed yet, since that needs a majority of the mesh and of those that stay."
                                : " has not changed yet, since that needs a majority of the mesh.")
                        + " The request stands until the mirror that took it stops");
            }
            String text = Files.readString(answer);
            Files.delete(answer);
            return text.equals(DONE) ? Optional.empty() : Optional.of(text);
        } catch (NoSuchFileException e) {
            return absent;
        } catch (IOException e) {
            return Optional.of(
                    "cannot leave a request in " + directory + ": run this as the mirror's user (" + e + ")");
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private void take(Path folder) {
        try {
            for (Verb verb : Verb.values()) {
                for (Path request : list(folder, "*" + verb.suffix())) {
                    String name = new String(Files.readAllBytes(request), UTF_8);
                    String id = request.getFileName().toString().replace(verb.suffix(), "");
                    if (Files.deleteIfExists(request)) {
                        CompletableFuture.completedStage(name)
                                .thenCompose(same -> perform(verb, name, id))
                                .whenComplete((done, failure) -> answer(request.resolveSibling(id + ANSWER), failure));
                    }
                }
            }
        } catch (IOException e) {
            LOG.debug("A request could not be read", e);
        }
    }

    private CompletionStage<Void> perform(Verb verb, String name, String key) {
        return switch (verb) {
            case REMOVE -> server.remove(name);
            case RELEASE -> server.backend().release(name, key).thenAccept(Requests::requireApplied);
            case DELETE -> server.backend().delete(name, key).thenAccept(Requests::requireApplied);
        };
    }

    private static void requireApplied(Backend.Answer answer) {
        if (answer.outcome() != Backend.Outcome.APPLIED) {
            throw new IllegalStateException(answer.reason());
        }
    }

    private static void answer(Path file, @Nullable Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        try {
            publish(file, cause == null ? DONE : String.valueOf(cause.getMessage()));
        } catch (IOException e) {
            LOG.warn("A request could not be answered: {}", e.toString());
        }
    }

    private static void publish(Path file, String text) throws IOException {
        Path draft = Files.write(file.resolveSibling(file.getFileName() + ".new"), text.getBytes(UTF_8));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static List<Path> list(Path folder, String glob) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
            List<Path> found = new ArrayList<>();
            files.forEach(found::add);
            return found;
        }
    }

    private static boolean await(BooleanSupplier condition, Duration patience) throws InterruptedException {
        for (long start = System.nanoTime();
                System.nanoTime() - start < patience.toNanos() && !condition.getAsBoolean(); ) {
            Thread.sleep(POLL_MILLIS / 4);
        }
        return condition.getAsBoolean();
    }
}
