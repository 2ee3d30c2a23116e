package dev.mirrorwarp.story;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.node.session.SessionSettings;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.audit.Audit;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.PageModel;
import dev.mirrorwarp.wire.client.Plan;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;

/** One performance on three mirrors, 40 ms apart. An audit holds each final cut against one machine's. */
final class Troupe {
    static final List<String> MIRRORS = List.of("a", "b", "c");

    final Audit audit = new Audit(this::rules);
    final Simulation simulation;

    Troupe(String yaml) {
        this(Stories.read(yaml), 1);
    }

    Troupe(Story story, long seed) {
        this(mirror -> story, seed);
    }

    /** {@code files} gives each mirror's story, whenever it starts. */
    Troupe(IntFunction<Story> files, long seed) {
        simulation = Simulation.of(Cyberdrama.game(files.apply(0)), MIRRORS)
                .games(mirror -> Cyberdrama.game(files.apply(mirror)))
                .seed(seed)
                .settings(mirror -> Settings.DEFAULT.with(new SessionSettings(60, 120, MIRRORS)))
                .listeners(mirror -> strict(audit.witness(MIRRORS.get(mirror))))
                .build();
        assertThat(simulation.runUntilInSync(Duration.ofMinutes(1))).isTrue();
    }

    Actor join(String name, int home) {
        Actor actor = new Actor(this, connect(name, home), new PlayerId(name));
        runUntil(() -> actor.find(PageModel.PLAYBILL).isPresent());
        return actor;
    }

    /** Tries to join, and waits for the answer. */
    SimulatedPlayer knock(String name, int home) {
        SimulatedPlayer client = connect(name, home);
        settle();
        return client;
    }

    /** Brings a new player on stage. */
    Actor cast(String role, int home) {
        Actor actor = join("player of " + role, home);
        actor.take(role);
        return actor;
    }

    void run(long millis) {
        simulation.run(Duration.ofMillis(millis));
    }

    void runUntil(BooleanSupplier condition) {
        for (int step = 0; !condition.getAsBoolean(); step++) {
            assertThat(step).as("steps spent waiting").isLessThan(24_000);
            run(5);
        }
    }

    /** Waits until all that has been played is final on every running mirror. */
    void settle() {
        long cut = audit.finalCut() + 6;
        runUntil(() -> simulation.mirrors().stream()
                .allMatch(each -> !each.isUp() || each.mirror().lastFinal().number() >= cut));
    }

    private SimulatedPlayer connect(String name, int home) {
        return simulation.player(
                Plan.at(MIRRORS.get(home)).room("tonight").token(name),
                mirror -> mirror.equals(MIRRORS.get(home)) ? 1_000 : 30_000);
    }

    private GameRules rules() {
        return simulation.mirror(0).mirror().rules();
    }

    /** A rule that throws does so on every mirror alike, which the audit alone would accept. */
    private static Listener strict(Listener witness) {
        return (Listener) Proxy.newProxyInstance(
                Troupe.class.getClassLoader(), new Class<?>[] {Listener.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("finalized")) {
                        assertThat(((Cut) arguments[0]).receipts())
                                .noneMatch(receipt -> receipt.outcome() == Outcome.FAILED);
                    }
                    return method.invoke(witness, arguments);
                });
    }

    long count(Counter counter) {
        return simulation.mirrors().stream()
                .mapToLong(mirror -> mirror.count(counter))
                .sum();
    }
}
