package dev.mirrorwarp.core;

import dev.mirrorwarp.core.clock.MeshClock;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.membership.Roster;
import dev.mirrorwarp.core.rules.Rulebook;
import dev.mirrorwarp.core.storage.Archive;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** What all of one process's lives share. */
record Surroundings(
        Roster roster,
        Rulebook rules,
        MeshClock clock,
        Links links,
        Archive archive,
        Supplier<Settings> settings,
        Listener listener,
        RandomGenerator entropy,
        Counters counters) {}
