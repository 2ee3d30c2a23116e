package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.clock.MeshClock;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.membership.Roster;

/** What all of a mirror's links share. */
record Local(
        Roster roster,
        Hello.Identity identity,
        Secret helloSecret,
        Secret sessionSecret,
        boolean usesPlaceholders,
        MeshClock clock,
        Outbox outbox,
        Inbox inbox,
        Counters counters) {}
