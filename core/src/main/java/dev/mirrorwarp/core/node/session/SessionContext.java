package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.core.link.clock.Stamper;
import dev.mirrorwarp.core.node.scheduling.Admission;
import dev.mirrorwarp.core.node.scheduling.AwakeRooms;
import dev.mirrorwarp.core.node.scheduling.RoomLimits;
import dev.mirrorwarp.core.node.scheduling.RoomScheduler;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.store.RoomIndex;
import java.util.random.RandomGenerator;

/**
 * What a mirror's sessions need of the rest of it.
 *
 * @param incarnation the incarnation that is their home
 */
public record SessionContext(
        String mirror,
        long incarnation,
        GameRules rules,
        AwakeRooms rooms,
        RoomScheduler scheduler,
        Admission admission,
        RoomIndex index,
        Stamper stamper,
        RoomLimits limits,
        RandomGenerator entropy) {}
