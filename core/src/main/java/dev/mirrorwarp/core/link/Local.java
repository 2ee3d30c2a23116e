package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.clock.MeshClock;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.membership.Roster;
import java.util.function.BooleanSupplier;

/** What all of a mirror's links share. */
record Local(
        Roster roster,
        Hello.Identity identity,
        Secret helloSecret,
        Secret sessionSecret,
        BooleanSupplier usesPlaceholders,
        MeshClock clock,
        Outbox outbox,
        Inbox inbox,
        Counters counters) {}
