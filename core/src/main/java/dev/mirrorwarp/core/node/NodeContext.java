package dev.mirrorwarp.core.node;

import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.core.link.clock.MeshClock;
import dev.mirrorwarp.core.node.profile.Profiler;
import dev.mirrorwarp.core.node.scheduling.Shard;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.store.WorldStore;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** What all of one process's incarnations share. */
record NodeContext(
        Roster roster,
        GameRules rules,
        MeshClock clock,
        Links links,
        WorldStore store,
        LongSupplier world,
        List<Shard> shards,
        Runnable onNews,
        Supplier<Settings> settings,
        Listener listener,
        RandomGenerator entropy,
        Counters counters,
        Profiler profiler) {}
