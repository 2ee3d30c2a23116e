package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.core.link.clock.Stamper;
import dev.mirrorwarp.core.node.scheduling.Admission;
import dev.mirrorwarp.core.node.scheduling.AwakeRooms;
import dev.mirrorwarp.core.node.scheduling.RoomLimits;
import dev.mirrorwarp.core.node.scheduling.RoomScheduler;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.store.FinalSnapshot;
import dev.mirrorwarp.core.store.RefusalLog;
import dev.mirrorwarp.core.store.RoomIndex;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * What a mirror's sessions need of the rest of it.
 *
 * @param incarnation the incarnation that is their home
 * @param finalWorld opens the world at the last final cut
 * @param world gives the identity of the world, once the mirror serves
 * @param oneWayMicros gives the time to an incarnation; 0 to this one, and to one that is gone
 */
public record SessionContext(
        String mirror,
        long incarnation,
        GameRules rules,
        AwakeRooms rooms,
        RoomScheduler scheduler,
        Admission admission,
        RoomIndex index,
        RefusalLog refusals,
        Supplier<FinalSnapshot> finalWorld,
        LongSupplier world,
        LongUnaryOperator oneWayMicros,
        Stamper stamper,
        RoomLimits limits,
        RandomGenerator entropy) {
    /** The world's identity as clients know it: never 0, and below 2^53. */
    long worldForClients() {
        return world.getAsLong() >>> 11 | 1;
    }
}
