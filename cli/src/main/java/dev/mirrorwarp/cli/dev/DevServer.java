package dev.mirrorwarp.cli.dev;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.cli.local.DataFolder;
import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.cli.local.Panel;
import dev.mirrorwarp.cli.serve.ConfigException;
import dev.mirrorwarp.cli.serve.ConfiguredGame;
import dev.mirrorwarp.cli.serve.GameLines;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.workers.TimeLimit;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * A project's game on a local mesh, and the page that shows it with whatever goes wrong in it. No mistake of the author's stops it.
 * Each of the game's own pages gets a script, which reports its errors and reloads it.
 */
public final class DevServer implements AutoCloseable {
    /**
     * What the pages are told, as JSON.
     *
     * @param edition changes with the game, with its pages, and with each start of the command
     * @param running whether some build of the game is
     * @param failure of the last build, or nothing
     * @param starting whether a mirror has yet to join the mesh
     * @param pages the origins of the mirrors that seat players, by name
     */
    record Status(
            String game,
            String edition,
            boolean building,
            boolean running,
            String failure,
            List<String> errors,
            List<String> findings,
            List<String> pageErrors,
            String slowdown,
            boolean starting,
            Map<String, URI> pages) {}

    private record Edition(String id, Problems pageErrors) {}

    private static final ClassLoader LOADER = DevServer.class.getClassLoader();
    private static final String RESOURCES = "dev/mirrorwarp/cli/dev/";
    private static final Duration LOADING_LIMIT = Duration.ofSeconds(10);

    /** What the mirrors run until the game first builds. */
    private static final LocalMesh.Setup NO_GAME =
            new LocalMesh.Setup(Game.builder("no game yet").build(), (server, hooks) -> {}, mirror -> {});

    private final Project project;
    private final Consumer<String> news;
    private final DevConsoles consoles = new DevConsoles();
    private final LocalMesh mesh;
    private final Panel panel;

    private Map<Path, String> code;
    private Map<Path, String> pages;
    private List<Path> pageFolders = List.of();
    private volatile RuleMonitor rules;
    private volatile Edition edition;
    private volatile String name = "";
    private volatile String failure = "";
    private volatile boolean building;
    private volatile boolean running;

    /**
     * Builds the game and starts it. If it does not build, the page says why until it does.
     *
     * @param port of its page; 0 for any free one
     * @param news takes what the author should read, from any thread
     * @throws UncheckedIOException if that port cannot be opened
     */
    public DevServer(Project project, int port, Consumer<String> news) throws InterruptedException {
        this.project = project;
        this.news = news;
        rules = new RuleMonitor(news);
        edition = newEdition(news);
        code = project.codeStamps();
        pages = Map.of();
        mesh = new LocalMesh(consoles.addTo(NO_GAME), DataFolder.temporary().recordingTo(project.recordings()));
        try {
            panel = new Panel(
                    mesh,
                    mesh.controls(),
                    port,
                    this::handle,
                    hooks -> hooks.pages("/", LOADER, RESOURCES + "public/")
                            .share("/dev/state")
                            .share("/dev/error"));
        } catch (RuntimeException e) {
            mesh.close();
            throw e;
        }
        try {
            rebuild();
        } catch (InterruptedException e) {
            close();
            throw e;
        }
    }

    /** Whether some build of the game is running. */
    public boolean isRunning() {
        return running;
    }

    public URI url() {
        return panel.url();
    }

    /**
     * Applies the edits saved since the last call: new code starts a new world, and changed pages are reloaded. Only
     * one thread may call it.
     */
    public void refresh() throws InterruptedException {
        Map<Path, String> codeNow = project.codeStamps();
        if (!codeNow.equals(code)) {
            code = codeNow;
            news.accept("Building again");
            if (rebuild()) {
                news.accept("Restarted, with an empty world");
            }
        }
        Map<Path, String> pagesNow = pageStamps();
        if (!pagesNow.equals(pages)) {
            pages = pagesNow;
            edition = newEdition(news);
        }
    }

    @Override
    public void close() {
        panel.close();
        mesh.close();
    }

    LocalMesh mesh() {
        return mesh;
    }

    Status status() {
        Map<String, URI> origins = new HashMap<>();
        boolean starting = false;
        for (int number = 0; number < LocalMesh.NAMES.size(); number++) {
            String state = mesh.state(number);
            starting |= state.equals("starting");
            if (running && (state.equals("active") || state.equals("overloaded"))) {
                origins.put(LocalMesh.NAMES.get(number), mesh.server(number).pageUrl());
            }
        }
        Edition now = edition;
        return new Status(
                name,
                now.id,
                building,
                running,
                failure,
                rules.errors(),
                rules.findings(),
                now.pageErrors.list(),
                rules.slowdown(),
                starting,
                origins);
    }

    /** Returns whether the new build runs. */
    private boolean rebuild() throws InterruptedException {
        building = true;
        try {
            restart(project.build());
            failure = "";
        } catch (BuildException | ConfigException e) {
            failure = String.valueOf(e.getMessage());
        } catch (TimeoutException e) {
            failure = lineOf(e) + "making the game has taken over " + LOADING_LIMIT.toSeconds() + " seconds";
        } catch (RuntimeException e) {
            failure = lineOf(e) + "the game cannot start: " + e;
        } finally {
            building = false;
        }
        if (!failure.isEmpty()) {
            news.accept(
                    failure + (running ? "\nThe game before this change is still running" : "\nWaiting for a change"));
        }
        return failure.isEmpty();
    }

    private void restart(ConfiguredGame configured) throws BuildException, TimeoutException, InterruptedException {
        Game game = TimeLimit.call(configured::game, LOADING_LIMIT);
        Consumer<Hooks> packed = TimeLimit.call(configured::pages, LOADING_LIMIT);
        project.updateTypes(TypeScriptDeclarations.of(game));
        RuleMonitor monitor = new RuleMonitor(news);
        monitor.scan(game);
        pageFolders = project.pages().stream().toList();
        BiConsumer<MirrorServer.Builder, Hooks> additions = pagesOf(packed, pageFolders)
                .andThen((server, hooks) -> {
                    hooks.pages(PageScript.PATH, LOADER, RESOURCES + "injected/")
                            .htmlEditor(html -> PageScript.addTo(html, url(), edition.id));
                    monitor.attach(hooks);
                });
        running = false;
        mesh.restart(consoles.addTo(new LocalMesh.Setup(game, additions, monitor::attach)));
        for (int number = 0; number < LocalMesh.NAMES.size(); number++) {
            monitor.attach(mesh.server(number));
        }
        rules = monitor;
        name = game.name();
        pages = pageStamps();
        edition = newEdition(news);
        running = true;
    }

    private static Edition newEdition(Consumer<String> news) {
        return new Edition(UUID.randomUUID().toString(), new Problems(error -> news.accept("In the page: " + error)));
    }

    private static String lineOf(Throwable cause) {
        return GameLines.of(cause).stream().findFirst().map(line -> line + ": ").orElse("");
    }

    private Map<Path, String> pageStamps() {
        return Project.stamps(pageFolders, file -> true);
    }

    private @Nullable CompletionStage<Hooks.Response> handle(Hooks.Request request) {
        return switch (request.method() + " " + request.path()) {
            case "GET /dev/state" ->
                CompletableFuture.completedFuture(
                        Hooks.Response.json(JsonMapper.shared().writeValueAsString(status())));
            case "GET /dev/consoles" ->
                CompletableFuture.completedFuture(
                        Hooks.Response.json(JsonMapper.shared().writeValueAsString(consoles.linksTo(mesh))));
            case "POST /dev/error" -> {
                Edition now = edition;
                // A page that has yet to reload may complain of what has been mended.
                if (request.query().getOrDefault("edition", List.of()).contains(now.id)) {
                    now.pageErrors.add(request.body());
                }
                yield CompletableFuture.completedFuture(Hooks.Response.text(200, "Noted."));
            }
            default -> null;
        };
    }

    /** Pages come from their sources where those are at hand, so that a change needs no build. */
    private static BiConsumer<MirrorServer.Builder, Hooks> pagesOf(Consumer<Hooks> packed, List<Path> folders) {
        return (server, hooks) -> folders.stream()
                .filter(Files::isDirectory)
                .findFirst()
                .ifPresentOrElse(server::pages, () -> packed.accept(hooks));
    }
}
