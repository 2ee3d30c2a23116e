package dev.mirrorwarp.core.cluster.config;

import dev.mirrorwarp.core.event.Ruling;
import java.util.List;
import java.util.Optional;

/**
 * A period with one set of active mirrors.
 *
 * @param era the epoch in which the world was last resumed from disk, since when game time has run without a break
 * @param startCut all of the earlier epochs' history up to this cut stands; all later cuts are settled anew
 * @param rulings on events after that cut
 */
public record Epoch(long number, long era, long startCut, List<EpochMember> members, List<Ruling> rulings) {
    /** Whether there is no more to be done about a ruling that a mirror asks for. */
    public boolean grants(Ruling request) {
        return rulings.stream().anyMatch(ruling -> ruling.covers(request));
    }

    public Optional<EpochMember> memberWith(long incarnation) {
        return members.stream()
                .filter(member -> member.incarnation() == incarnation)
                .findAny();
    }
}
