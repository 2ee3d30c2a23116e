package dev.mirrorwarp.server.runtime;

import dev.mirrorwarp.core.cluster.MirrorReport;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.membership.MeshView;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.server.gateway.Gateway;
import dev.mirrorwarp.server.udp.AddressBook;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** What a server does a few times a second, on its mirror's thread, to keep up with the mesh. */
final class MaintenanceTask {
    static final long PERIOD_MILLIS = 200;

    private final AddressBook book;
    private final Gateway gateway;
    private final ServerHealth health;
    private final HoldupLogger holdups;
    private final Map<String, CompletableFuture<Void>> removals = new HashMap<>();
    private final BooleanSupplier isDiskLow;
    private List<URI> urls;

    MaintenanceTask(
            AddressBook book,
            Gateway gateway,
            ServerHealth health,
            ThrottledLog log,
            BooleanSupplier isDiskLow,
            List<URI> urls) {
        holdups = new HoldupLogger(log);
        this.isDiskLow = isDiskLow;
        this.book = book;
        this.gateway = gateway;
        this.health = health;
        this.urls = urls;
    }

    void run(Mirror mirror) {
        MeshView view = mirror.view();
        List<String> names = namesIn(view);
        mirror.setDiskLow(isDiskLow.getAsBoolean());
        book.refresh(names, mirror.heard());
        health.observe(mirror, isDiskLow.getAsBoolean());
        holdups.observe(view.holdup());
        // Until it is active, it may know only of the founders.
        if (view.stage() != MirrorReport.Stage.ACTIVE) {
            return;
        }
        List<URI> current = book.urlsOf(names);
        if (!current.equals(urls)) {
            urls = current;
            gateway.allowOriginsOf(current);
            mirror.recommend(current.stream().map(URI::toString).toList());
        }
        removals.forEach((name, result) -> {
            if (!names.contains(name)) {
                result.complete(null);
            } else if (!mirror.isRetiring(name)) {
                result.completeExceptionally(new IllegalStateException(
                        name + " has joined with another data directory: ask again to remove that one"));
            }
        });
        removals.values().removeIf(CompletableFuture::isDone);
    }

    /** See {@link MirrorServer#remove}. */
    CompletableFuture<Void> remove(Mirror mirror, String name) {
        MeshView view = mirror.view();
        if (name.equals(view.name())) {
            throw new IllegalArgumentException(name + " cannot remove itself: ask a mirror that is staying");
        } else if (view.stage() != MirrorReport.Stage.ACTIVE) {
            throw new IllegalStateException(view.name() + " is not active in the mesh: wait, or ask another mirror");
        } else if (!namesIn(view).contains(name)) {
            throw new IllegalArgumentException(
                    "the mesh has no mirror named " + name + ", only " + String.join(", ", namesIn(view)));
        }
        mirror.retire(name);
        return removals.computeIfAbsent(name, absent -> new CompletableFuture<>());
    }

    /** Call it once the mirror's thread has ended. */
    void close() {
        removals.values()
                .forEach(removal -> removal.completeExceptionally(new IllegalStateException("the mirror has stopped")));
        book.close();
    }

    private static List<String> namesIn(MeshView view) {
        return view.mirrors().stream().map(MeshView.Entry::name).toList();
    }
}
