package dev.mirrorwarp.core.cluster.config;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.wire.ByteWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * All that the mesh has decided about itself. Raft holds it as one value, which a leader replaces with the next version.
 *
 * @param numbers the mirrors of the mesh, active or not, each with the number in its stamps
 * @param retired those that were removed from it
 * @param epochs the latest last, back to one that all its members are known to have on disk
 * @param departures oldest first; for each mirror, those since the last epoch that it is known to have on disk
 */
public record ClusterConfig(
        long version,
        Founding founding,
        Map<String, Integer> numbers,
        List<Voter> retired,
        List<Epoch> epochs,
        List<Departure> departures,
        Optional<Round> round) {

    private static final int MAX_RETIRED = 64;

    public ClusterConfig {
        if (epochs.isEmpty()) {
            throw new IllegalArgumentException("a configuration has an epoch");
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
                0,
                founding,
                numbers,
                List.of(),
                List.of(new Epoch(0, 0, 0, members, List.of())),
                List.of(),
                Optional.empty());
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

    /**
     * Whether the mesh's history has all that a disk knows to be final. It may not, if the mesh went on from another mirror's backup.
     * A configuration that is older than the disk's epoch says no too, and so does one that has forgotten a very old backup.
     */
    public boolean includes(Voter voter, DiskState disk) {
        return disk.finalCut() == 0
                || departures.stream()
                        .filter(gone -> gone.isOf(voter)
                                && disk.mayBeOf(gone.incarnation())
                                && gone.lastEpoch() >= disk.epoch())
                        .findFirst()
                        .map(gone -> disk.finalCut() <= gone.lastCut())
                        .orElseGet(() -> disk.epoch() <= epoch().number()
                                && epoch().members().stream()
                                        .anyMatch(member ->
                                                member.voter().equals(voter) && disk.mayBeOf(member.incarnation())));
    }

    /** Whether this is known to be of the same history as an epoch in which an incarnation is active. One from before that epoch is not. */
    public boolean agreesWith(Epoch active, long incarnation) {
        return epoch().number() <= active.number()
                ? epoch().equals(active)
                : epoch().memberWith(incarnation).isPresent()
                        || departures.stream()
                                .anyMatch(gone ->
                                        gone.incarnation() == incarnation && gone.lastEpoch() >= active.number());
    }

    public ClusterConfig withRound(Round next) {
        return new ClusterConfig(version + 1, founding, numbers, retired, epochs, departures, Optional.of(next));
    }

    /** Ends the round. */
    public ClusterConfig withEpoch(Epoch next) {
        Map<String, Integer> all = new TreeMap<>(numbers);
        next.members().forEach(member -> all.put(member.name(), member.number()));
        Stream<Departure> leavers = epoch().members().stream()
                .filter(member -> !next.members().contains(member))
                .map(member -> new Departure(member.voter(), member.incarnation(), epoch().number(), Long.MAX_VALUE));
        return new ClusterConfig(
                version + 1,
                founding,
                all,
                retired.stream()
                        .filter(voter -> voter.volume() != 0 || !all.containsKey(voter.name()))
                        .toList(),
                Stream.concat(epochs.stream(), Stream.of(next)).toList(),
                Stream.concat(departures.stream(), leavers)
                        .map(gone -> new Departure(
                                gone.voter(),
                                gone.incarnation(),
                                gone.lastEpoch(),
                                Math.min(gone.lastCut(), next.startCut())))
                        .toList(),
                Optional.empty());
    }

    /** Forgets what came before the latest epoch, which all its members have on disk. A retired mirror may yet need to learn that it left. */
    public ClusterConfig withEpochStored() {
        List<String> members = epoch().members().stream().map(EpochMember::name).toList();
        return new ClusterConfig(
                version + 1,
                founding,
                numbers,
                retired,
                List.of(epoch()),
                departures.stream()
                        .filter(gone -> (numbers.containsKey(gone.voter().name())
                                        || hasRetired(gone.voter().name()))
                                && !members.contains(gone.voter().name()))
                        .toList(),
                round);
    }

    /** Removes a mirror for good. Volume 0 stands for any disk. */
    public ClusterConfig without(Voter voter) {
        Map<String, Integer> rest = new TreeMap<>(numbers);
        rest.remove(voter.name());
        List<Voter> all = Stream.concat(retired.stream(), Stream.of(voter))
                .skip(Math.max(0, retired.size() + 1 - MAX_RETIRED))
                .toList();
        return new ClusterConfig(version + 1, founding, rest, all, epochs, departures, round);
    }
}
