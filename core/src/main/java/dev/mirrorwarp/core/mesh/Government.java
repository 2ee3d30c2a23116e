package dev.mirrorwarp.core.mesh;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.membership.Charter;
import dev.mirrorwarp.core.membership.Report;
import dev.mirrorwarp.core.membership.Roster;
import dev.mirrorwarp.core.membership.Steward;
import dev.mirrorwarp.core.membership.Voter;
import dev.mirrorwarp.core.raft.Council;
import dev.mirrorwarp.core.storage.Archive;
import dev.mirrorwarp.wire.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Founds the world or learns of it, keeps this mirror in the council, and while it leads, proposes what the mesh needs. */
final class Government implements Council.Host {
    /** How long an eviction waits if the mirrors do not agree on who is missing. */
    private static final long CONTEST_MICROS = 500_000;

    private final Roster roster;
    private final Links links;
    private final Archive archive;
    private final RandomGenerator entropy;
    private @Nullable Charter charter;
    private @Nullable Council council;

    /** When it first heard a peer. Until they have all had time to answer, silence means nothing. */
    private long awakeMicros = Long.MAX_VALUE;

    private long contestedMicros = Long.MAX_VALUE;

    Government(Roster roster, Links links, Archive archive, RandomGenerator entropy) {
        this.roster = roster;
        this.links = links;
        this.archive = archive;
        this.entropy = entropy;
        Bytes minutes = archive.minutes();
        charter = minutes.length() == 0 ? null : Charter.first(Council.foundingOf(minutes));
    }

    /** The latest that is known to be decided. */
    @Nullable
    Charter charter() {
        return charter;
    }

    Optional<String> leader() {
        return council == null ? Optional.empty() : council.leader().map(Voter::name);
    }

    boolean hasLostItsVote() {
        return council != null && council.hasEnded();
    }

    void receive(Bytes letter) {
        if (council != null) {
            council.receive(letter);
        }
    }

    @Override
    public void decided(Charter decided) {
        if (charter == null) {
            if (archive.isImported() && !decided.founding().importers().contains(archive.voter())) {
                throw new Halt(
                        "this mirror holds an imported world, but its mesh has a world already: import into a new mesh");
            }
            archive.storeMinutes(Council.firstMinutes(decided.founding()));
            charter = decided;
        } else if (decided.founding().world() == charter.founding().world() && decided.version() > charter.version()) {
            charter = decided;
        }
    }

    @Override
    public void send(String mirror, Bytes letter) {
        // A wiped mirror's old voter has its name.
        if (!mirror.equals(roster.name())) {
            links.note(mirror, Mail.RAFT.begin().raw(letter).toBytes());
        }
    }

    @Override
    public void store(Bytes minutes) {
        archive.storeMinutes(minutes);
    }

    /** Founds the world, if this is the first mirror of the list and all on it agree that there is none. */
    void found(Report own, List<Report> others) {
        Map<String, Report> reports = new HashMap<>(Map.of(own.name(), own));
        for (Report other : others) {
            if (other.world() == 0 && other.roster() != own.roster()) {
                links.complain(other.name() + " lists other mirrors, or in another order, than " + roster.names());
            } else if (other.world() == 0) {
                reports.put(other.name(), other);
            }
        }
        if (roster.self() == 0
                && roster.names().stream().allMatch(reports::containsKey)
                && others.stream().allMatch(other -> other.world() == 0)) {
            List<Long> secret =
                    LongStream.generate(entropy::nextLong).limit(4).boxed().toList();
            List<Voter> founders = roster.names().stream()
                    .map(name -> requireNonNull(reports.get(name)).voter())
                    .toList();
            decided(Charter.first(new Charter.Founding(
                    entropy.nextLong() | 1,
                    secret,
                    founders,
                    founders.stream()
                            .filter(founder ->
                                    requireNonNull(reports.get(founder.name())).imported())
                            .toList())));
        }
    }

    /** Lets Raft do what is due. */
    void run(long micros) {
        if (charter == null) {
            return;
        }
        if (council == null) {
            council = new Council(archive.voter(), archive.minutes(), this, entropy, micros);
        }
        List<String> heard = links.heard();
        council.run(
                micros,
                heard,
                heard.stream().mapToLong(links::roundTripMicros).max().orElse(0));
    }

    /** If this mirror leads, makes the next proposal. {@code live} holds its own report too. */
    void lead(List<Report> live, long micros) {
        if (live.size() > 1) {
            awakeMicros = Math.min(awakeMicros, micros);
        }
        long contestedSince = Math.min(contestedMicros, micros);
        contestedMicros = Long.MAX_VALUE;
        if (charter == null || council == null || !council.mayPropose()) {
            return;
        }
        Charter current = charter;
        Council leading = council;
        List<String> names = live.stream().map(Report::name).toList();
        boolean allInTouch = names.containsAll(current.numbers().keySet())
                && live.stream().allMatch(a -> live.stream().allMatch(a::reaches));
        if (!allInTouch && micros - awakeMicros < Links.SILENCE_MICROS) {
            return;
        }
        Steward steward = new Steward(current, roster.name(), live);
        Optional<Charter> proposal = steward.propose();
        if (proposal.filter(steward::isContested).isPresent() && micros - contestedSince < CONTEST_MICROS) {
            contestedMicros = contestedSince;
        } else {
            proposal.ifPresentOrElse(leading::propose, () -> reseat(leading, current, live));
        }
    }

    /** Keeps one voter for each mirror of the mesh: the disk that it has now. */
    private static void reseat(Council council, Charter charter, List<Report> live) {
        List<Voter> voters = council.voters();
        for (Voter voter : voters) {
            // An old report may be of the disk before this one, and a voter that is removed cannot return.
            boolean wiped = live.stream()
                    .anyMatch(report -> report.name().equals(voter.name())
                            && report.version() == charter.version()
                            && !report.voter().equals(voter));
            if (wiped || charter.hasRetired(voter.name())) {
                council.remove(voter);
                return;
            }
        }
        live.stream()
                .map(Report::voter)
                .filter(voter -> charter.numbers().containsKey(voter.name())
                        && voters.stream().noneMatch(seated -> seated.name().equals(voter.name())))
                .findFirst()
                .ifPresent(council::add);
    }

    long deadlineMicros() {
        return council == null ? Long.MAX_VALUE : council.deadlineMicros();
    }
}
