package dev.mirrorwarp.core.cluster.config;

import java.util.List;
import java.util.stream.Stream;

/**
 * A change of epoch under way. The stayers stop settling and report their settled cuts, and the lowest starts the epoch.
 *
 * @param id the version of the configuration that began it
 * @param stayers who bring the world into the epoch; when it is resumed, the one that reads it from disk
 * @param joiners who copy it from them
 * @param outcasts incarnations whose world differs from the others'
 */
public record Round(long id, long era, List<EpochMember> stayers, List<EpochMember> joiners, List<Long> outcasts) {
    public boolean hasStayer(long incarnation) {
        return stayers.stream().anyMatch(member -> member.incarnation() == incarnation);
    }

    public List<EpochMember> members() {
        return Stream.concat(stayers.stream(), joiners.stream()).toList();
    }
}
