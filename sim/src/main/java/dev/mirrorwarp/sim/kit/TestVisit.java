package dev.mirrorwarp.sim.kit;

import dev.mirrorwarp.api.internal.Kind;
import dev.mirrorwarp.api.internal.Stepping;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.wire.client.Plan;
import java.time.Duration;
import java.util.Map;

/** A join that a test is putting together. Its last call throws an {@link IllegalStateException} with the reason if it is refused. */
public final class TestVisit {
    private final TestMesh mesh;
    private final String name;
    private final Plan plan;
    private final Kind kind;
    private final ClientLog log;
    private final PlayerLink link;
    private Map<String, ?> claims = Map.of();

    TestVisit(TestMesh mesh, String name, Plan plan, Kind kind, long seed) {
        this.mesh = mesh;
        this.name = name;
        this.plan = plan;
        this.kind = kind;
        log = new ClientLog(plan, kind);
        link = new PlayerLink(seed);
    }

    /** Gives options to the room's rule for joining. */
    public TestVisit options(Record options) {
        plan.options(options);
        return this;
    }

    /** Gives the player's token these claims, as they would stand in its JSON. */
    public TestVisit claims(Map<String, ?> claims) {
        this.claims = claims;
        return this;
    }

    /** Sets the round trip to the player's home, 10 ms by default. Each message takes up to {@code jitter} longer, and none overtakes another. */
    public TestVisit link(Duration roundTrip, Duration jitter) {
        link.set(roundTrip, jitter);
        return this;
    }

    /** Has the client {@linkplain Plan#predictSteps predict} with the room's step. */
    public TestVisit predictSteps() {
        Stepping stepping = kind.stepping();
        if (stepping == null) {
            throw new IllegalStateException("the room has no step");
        }
        plan.predictSteps(stepping.rule());
        return this;
    }

    /** Takes a seat through a mirror. */
    public TestPlayer join(int mirror) {
        SimulatedPlayer device = mesh.connect(plan, mirror, link);
        device.setClaims(claims);
        return mesh.enter(name, device, link, device.room(), log);
    }

    /** Watches through a mirror. */
    public TestPlayer watch(int mirror) {
        plan.spectate();
        return join(mirror);
    }

    /** Takes a seat over the connection that this player has to another room, with that one's claims. */
    public TestPlayer joinBeside(TestPlayer other) {
        if (!other.id().name().equals(name)) {
            throw new IllegalArgumentException(name + " cannot use the connection of " + other.id());
        }
        return mesh.enter(name, other.device(), other.link, other.device().join(plan), log);
    }
}
