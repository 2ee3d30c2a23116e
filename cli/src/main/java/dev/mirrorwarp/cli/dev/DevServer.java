package dev.mirrorwarp.cli.dev;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.cli.local.Panel;
import dev.mirrorwarp.cli.serve.ConfigException;
import dev.mirrorwarp.cli.serve.ConfiguredGame;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.sim.audit.NondeterminismScanner;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A project's game on a local mesh, with the determinism checks on, and the page that shows it. */
public final class DevServer implements AutoCloseable {
    /** What the page is told, as JSON. */
    record Status(String game, int edition, boolean building, String failure, List<String> findings) {}

    /** Findings differ by key, so one bad rule could produce any number of them. */
    private static final int MAX_FINDINGS = 20;

    private final Project project;
    private final Consumer<String> news;
    private final Set<String> findings = new CopyOnWriteArraySet<>();
    private final AtomicInteger edition = new AtomicInteger();
    private final LocalMesh mesh;
    private final Panel panel;

    private Map<Path, String> code;
    private Map<Path, String> pages;
    private List<Path> pageFolders = List.of();
    private volatile String name = "";
    private volatile String failure = "";
    private volatile boolean building;

    /**
     * Builds the game and starts it.
     *
     * @param port of its page; 0 for any free one
     * @param news takes what the author should read, from any thread
     * @throws UncheckedIOException if that port cannot be opened
     */
    public DevServer(Project project, int port, Consumer<String> news) throws BuildException, InterruptedException {
        this.project = project;
        this.news = news;
        code = project.codeStamps();
        LocalMesh.Setup setup = build();
        pages = pageStamps();
        mesh = new LocalMesh(setup);
        examine(setup.game());
        try {
            panel = new Panel(
                    mesh,
                    mesh.controls(),
                    port,
                    this::handle,
                    hooks -> hooks.pages("/", DevServer.class.getClassLoader(), "dev/mirrorwarp/cli/dev/public/"));
        } catch (RuntimeException e) {
            mesh.close();
            throw e;
        }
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
            rebuild();
        }
        Map<Path, String> pagesNow = pageStamps();
        if (!pagesNow.equals(pages)) {
            pages = pagesNow;
            edition.incrementAndGet();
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
        return new Status(name, edition.get(), building, failure, List.copyOf(findings));
    }

    private void rebuild() throws InterruptedException {
        building = true;
        news.accept("Building again");
        try {
            LocalMesh.Setup setup = build();
            mesh.restart(setup);
            examine(setup.game());
            failure = "";
            pages = pageStamps();
            edition.incrementAndGet();
            news.accept("Restarted, with an empty world");
        } catch (BuildException | ConfigException e) {
            failure = String.valueOf(e.getMessage());
            news.accept(failure + "\nThe game before this change is still running");
        } finally {
            building = false;
        }
    }

    private LocalMesh.Setup build() throws BuildException, InterruptedException {
        ConfiguredGame configured = project.build();
        Game game = configured.game();
        project.updateTypes(TypeScriptDeclarations.of(game));
        pageFolders = project.pages().stream().toList();
        return new LocalMesh.Setup(
                game, pagesOf(configured, pageFolders), mirror -> mirror.rules().runTwice(this::found));
    }

    private void examine(Game game) {
        name = game.name();
        findings.clear();
        NondeterminismScanner.in(game).forEach(this::found);
    }

    private void found(String finding) {
        if (findings.size() < MAX_FINDINGS && findings.add(finding)) {
            news.accept("Determinism check: " + finding);
        }
    }

    private Map<Path, String> pageStamps() {
        return Project.stamps(pageFolders, file -> true);
    }

    private @Nullable CompletionStage<Hooks.Response> handle(Hooks.Request request) {
        return request.path().equals("/dev/state")
                ? CompletableFuture.completedFuture(
                        Hooks.Response.json(JsonMapper.shared().writeValueAsString(status())))
                : null;
    }

    /** Pages come from their sources where those are at hand, so that a change needs no build. */
    private static BiConsumer<MirrorServer.Builder, Hooks> pagesOf(ConfiguredGame configured, List<Path> folders) {
        Consumer<Hooks> packed = configured.pages();
        return (server, hooks) -> folders.stream()
                .filter(Files::isDirectory)
                .findFirst()
                .ifPresentOrElse(server::pages, () -> packed.accept(hooks));
    }
}
