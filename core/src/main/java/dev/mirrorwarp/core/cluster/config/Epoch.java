package dev.mirrorwarp.core.cluster.config;

import java.util.List;
import java.util.Optional;

/**
 * A period with one set of active mirrors.
 *
 * @param era the epoch in which the world was last resumed from disk, since when game time has run without a break
 * @param startCut all of the earlier epochs' history up to this cut stands; all later cuts are settled anew
 */
public record Epoch(long number, long era, long startCut, List<EpochMember> members) {
    public Optional<EpochMember> memberWith(long life) {
        return members.stream().filter(member -> member.life() == life).findAny();
    }
}
