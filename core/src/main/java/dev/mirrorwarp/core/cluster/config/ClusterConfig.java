package dev.mirrorwarp.core.cluster.config;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.wire.ByteWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that the mesh has decided about itself. Raft holds it as one value, which a leader replaces with the next version.
 *
 * @param numbers the mirrors of the mesh, active or not, each with the number in its stamps
 * @param retired those that were removed from it
 * @param epochs the latest last, back to one that all its members are known to have on disk
 */
public record ClusterConfig(
        long version,
        Founding founding,
        Map<String, Integer> numbers,
        List<Voter> retired,
        List<Epoch> epochs,
        Optional<Round> round) {

    public ClusterConfig {
        if (epochs.isEmpty()) {
            throw new IllegalArgumentException("a charter has an epoch");
        }
    }

    /**
     * What never changes.
     *
     * @param world random, to tell one world from another
     * @param secret behind the game's random numbers
     * @param importers the founders that bring a world with them, if any do
     */
    public record Founding(long world, List<Long> secret, List<Voter> founders, List<Voter> importers) {
        public Secret worldSecret() {
            ByteWriter material = new ByteWriter();
            secret.forEach(material::fixed64);
            return new Secret(material.toArray());
        }

        /** Keeps the secret out of logs. */
        @Override
        public String toString() {
            return "world " + Long.toHexString(world);
        }
    }

    /** Epoch 0 has the importers' disks in it, or else every founder's empty one, so founding is resuming like any other. */
    public static ClusterConfig first(Founding founding) {
        Map<String, Integer> numbers = new LinkedHashMap<>();
        List<EpochMember> members = new ArrayList<>();
        for (Voter founder : founding.founders()) {
            if (founding.importers().isEmpty() || founding.importers().contains(founder)) {
                members.add(new EpochMember(founder, 0, numbers.size(), 0));
            }
            numbers.put(founder.name(), numbers.size());
        }
        return new ClusterConfig(
                0, founding, numbers, List.of(), List.of(new Epoch(0, 0, 0, members, List.of())), Optional.empty());
    }

    public Epoch epoch() {
        return epochs.get(epochs.size() - 1);
    }

    public int majority() {
        return numbers.size() / 2 + 1;
    }

    public boolean hasRetired(String name) {
        return !numbers.containsKey(name)
                && retired.stream().anyMatch(gone -> gone.name().equals(name));
    }

    /** A mirror that was retired while it was down comes back with a world on its disk. Its replacement comes empty. */
    public boolean hasRetired(Voter voter, long diskEpoch) {
        return retired.contains(voter) || (diskEpoch > 0 && retired.contains(new Voter(voter.name(), 0)));
    }

    public ClusterConfig next(
            Map<String, Integer> numbers, List<Voter> retired, List<Epoch> epochs, @Nullable Round round) {
        return new ClusterConfig(version + 1, founding, numbers, retired, epochs, Optional.ofNullable(round));
    }
}
