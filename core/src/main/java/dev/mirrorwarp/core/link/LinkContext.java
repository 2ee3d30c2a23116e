package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.link.clock.MeshClock;
import java.util.random.RandomGenerator;

/** What all of a mirror's links share. */
record LinkContext(
        Hello.Identity identity,
        Secret helloSecret,
        Secret sessionSecret,
        BurstSealer bursts,
        MeshClock clock,
        Links.Mailbox mailbox,
        int commandTypes,
        RandomGenerator entropy,
        Counters counters) {}
