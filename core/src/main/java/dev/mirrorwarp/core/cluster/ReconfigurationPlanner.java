package dev.mirrorwarp.core.cluster;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Epoch;
import dev.mirrorwarp.core.cluster.config.EpochMember;
import dev.mirrorwarp.core.cluster.config.Round;
import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.link.Roster;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the leader proposes, given the configuration and the reports of the mirrors that it hears. One procedure serves eviction,
 * joining, restart and rulings: choose the members, have the stayers stop settling, and start the epoch at the lowest cut that they
 * have settled.
 *
 * <p>That loses nothing final, since a cut is final only once every member has settled it. For the same reason a single
 * member's disk is enough to resume from: its process has ended, so nothing became final without it.
 */
public final class ReconfigurationPlanner {

    private static final int CLEAR_LEAD_CUTS = 5;

    private final ClusterConfig config;
    private final Epoch epoch;
    private final String leader;
    private final Map<String, MirrorReport> live = new TreeMap<>();

    public ReconfigurationPlanner(ClusterConfig config, String leader, Collection<MirrorReport> reports) {
        this.config = config;
        this.epoch = config.epoch();
        this.leader = leader;
        reports.stream()
                .filter(report ->
                        !config.hasRetired(report.voter(), report.disk().epoch()))
                .forEach(report -> live.put(report.name(), report));
    }

    /** The next configuration, if anything needs deciding and can be decided. */
    public Optional<ClusterConfig> propose() {
        return retire().or(() -> config.round().map(this::continueRound).orElseGet(this::review));
    }

    /**
     * Whether a proposal begins a round without an active mirror that some still hear. One mirror's links fall silent, and
     * recover, at slightly different moments, and in between it can look as if another were to blame.
     */
    public boolean isContested(ClusterConfig proposal) {
        return proposal.round().filter(round -> round.id() == proposal.version()).stream()
                .anyMatch(round -> epoch.members().stream()
                        .filter(member -> !round.hasStayer(member.incarnation())
                                && !round.outcasts().contains(member.incarnation()))
                        .anyMatch(this::seemsActive));
    }

    private boolean seemsActive(EpochMember member) {
        MirrorReport report = live.get(member.name());
        return report == null
                ? live.values().stream().anyMatch(other -> other.hears().contains(member.name()))
                : report.incarnation() == member.incarnation() && report.stage() == MirrorReport.Stage.ACTIVE;
    }

    private Optional<ClusterConfig> retire() {
        return live.values().stream()
                .filter(this::isCurrent)
                .flatMap(report -> report.retire().stream())
                .filter(name -> config.numbers().containsKey(name) && mayRetire(name))
                .findFirst()
                // The disk of a mirror that is down may not be known.
                .map(name ->
                        config.without(live.containsKey(name) ? live.get(name).voter() : new Voter(name, 0)));
    }

    /** The others must be able to carry on by themselves. */
    private boolean mayRetire(String name) {
        return stayers(List.of()).stream()
                        .filter(stayer -> !stayer.name().equals(name))
                        .count()
                > (config.numbers().size() - 1) / 2;
    }

    private Optional<ClusterConfig> review() {
        // While a member is still copying the world, no round begins: it would be listed as a joiner again, start
        // over, and so cause the next round, without end.
        if (epoch.members().stream().map(this::reportOf).anyMatch(report -> report != null && isEntering(report))) {
            return Optional.empty();
        }
        boolean disputed = epoch.members().stream()
                .map(this::reportOf)
                .anyMatch(report -> report != null && isCurrent(report) && report.disputes());
        if (disputed
                || !isSound(epoch.members())
                || hasStraggler()
                || requestsOf(epoch.members()).findAny().isPresent()) {
            return beginRound(List.of());
        }
        boolean stored = epoch.members().stream()
                .allMatch(member -> requireNonNull(reportOf(member)).disk().epoch() == epoch.number());
        if (stored && config.epochs().size() > 1) {
            return Optional.of(config.withEpochStored());
        }
        // Newcomers wait for the last ones to be in, who would otherwise have to start over.
        List<MirrorReport> stayers = stayers(List.of());
        return stored && !joiners(stayers, List.of()).isEmpty() ? beginRound(List.of()) : Optional.empty();
    }

    /** Whether a member has yet to get the world, and has someone to get it from. Finality waits for it in any case. */
    private boolean isEntering(MirrorReport member) {
        return (member.stage() == MirrorReport.Stage.OUTSIDE || member.stage() == MirrorReport.Stage.READY)
                && epoch.members().stream()
                        .map(this::reportOf)
                        .anyMatch(donor ->
                                donor != null && donor.stage() == MirrorReport.Stage.ACTIVE && donor.reaches(member));
    }

    private Optional<ClusterConfig> continueRound(Round round) {
        if (!isSound(round.members())) {
            return beginRound(round.outcasts());
        }
        Map<EpochMember, MirrorReport.Frozen> answers = new LinkedHashMap<>();
        for (EpochMember stayer : round.stayers()) {
            requireNonNull(reportOf(stayer))
                    .frozen()
                    .filter(frozen -> frozen.round() == round.id())
                    .ifPresent(frozen -> answers.put(stayer, frozen));
        }
        if (answers.size() < round.stayers().size()) {
            return Optional.empty();
        }
        if (round.stayers().stream().anyMatch(stayer -> isAloneInBeingSlow(requireNonNull(reportOf(stayer))))) {
            return beginRound(round.outcasts());
        }
        long cut = answers.values().stream()
                .mapToLong(MirrorReport.Frozen::settledCut)
                .min()
                .orElseThrow();
        Map<Long, List<Long>> incarnationsByHash = new LinkedHashMap<>();
        answers.forEach((stayer, frozen) -> incarnationsByHash
                .computeIfAbsent(frozen.hashAt(cut), hash -> new ArrayList<>())
                .add(stayer.incarnation()));
        if (incarnationsByHash.size() > 1) {
            List<Long> most = Collections.max(incarnationsByHash.values(), Comparator.comparingInt(List::size));
            return beginRound(round.stayers().stream()
                    .map(EpochMember::incarnation)
                    .filter(incarnation -> !most.contains(incarnation))
                    .toList());
        }
        return Optional.of(config.withEpoch(
                new Epoch(epoch.number() + 1, round.era(), cut, round.members(), rulingsAfter(cut, round))));
    }

    /** A ruling stands in every epoch until one starts after its event. */
    private List<Ruling> rulingsAfter(long cut, Round round) {
        return Stream.concat(epoch.rulings().stream(), requestsOf(round.stayers()))
                .filter(ruling -> ruling.stamp().cut() > cut)
                .distinct()
                .toList();
    }

    /** The rulings that these members ask for, and that the latest epoch lacks. A report from before that epoch may be out of date. */
    private Stream<Ruling> requestsOf(List<EpochMember> members) {
        return members.stream()
                .map(this::reportOf)
                .filter(Objects::nonNull)
                .filter(report -> report.disk().epoch() == epoch.number())
                .flatMap(report -> report.requests().stream())
                .filter(request -> !epoch.grants(request));
    }

    private Optional<ClusterConfig> beginRound(List<Long> outcasts) {
        List<MirrorReport> stayers = stayers(outcasts);
        boolean resuming = stayers.isEmpty();
        if (resuming) {
            stayers = source().stream().toList();
        }
        List<MirrorReport> joiners = joiners(stayers, outcasts);
        long added = joiners.stream()
                .filter(joiner -> !config.numbers().containsKey(joiner.name()))
                .count();
        // Outcasts count towards the majority: they rejoin only after a round has put them out, so waiting for them
        // would never end.
        if (stayers.isEmpty()
                || stayers.size() + joiners.size() + outcastsAlive(outcasts)
                        <= (config.numbers().size() + added) / 2) {
            return Optional.empty();
        }
        Round round = new Round(
                config.version() + 1,
                resuming ? epoch.number() + 1 : epoch.era(),
                resuming
                        ? enlist(stayers)
                        : stayers.stream()
                                .map(stayer ->
                                        epoch.memberWith(stayer.incarnation()).orElseThrow())
                                .toList(),
                enlist(joiners),
                outcasts);
        return config.round()
                        .filter(old -> old.members().equals(round.members())
                                && old.outcasts().equals(outcasts))
                        .isPresent()
                ? Optional.empty()
                : Optional.of(config.withRound(round));
    }

    private long outcastsAlive(List<Long> outcasts) {
        return live.values().stream()
                .filter(report -> outcasts.contains(report.incarnation()))
                .count();
    }

    /**
     * The active mirrors that can carry on together: those of a group who all reach each other, and are a majority if any such group is.
     * One that cannot keep up goes too, if a majority can with ease.
     */
    private List<MirrorReport> stayers(List<Long> outcasts) {
        Predicate<MirrorReport> mayStay = report -> isActive(report) && !outcasts.contains(report.incarnation());
        List<MirrorReport> willing = live.values().stream()
                .filter(report ->
                        config.numbers().containsKey(report.name()) && report.stage() != MirrorReport.Stage.LEAVING)
                .toList();
        List<MirrorReport> group = Cliques.of(willing)
                .filter(clique -> clique.stream().anyMatch(mayStay))
                .max(Comparator.<List<MirrorReport>, Boolean>comparing(clique -> clique.size() >= config.majority())
                        .thenComparingLong(
                                clique -> clique.stream().filter(mayStay).count())
                        .thenComparing(clique ->
                                clique.stream().anyMatch(report -> report.name().equals(leader))))
                .orElse(List.of());
        List<MirrorReport> stayers = epoch.members().stream()
                .map(this::reportOf)
                .filter(Objects::nonNull)
                .filter(group::contains)
                .filter(mayStay)
                .filter(report -> !isAloneInBeingSlow(report))
                .toList();
        return stayers.stream().filter(report -> !isStraggler(report, stayers)).toList();
    }

    /** Whether it wants a room quarantined for timers that a majority have long since run, going by their answers to a round. */
    private boolean isAloneInBeingSlow(MirrorReport asker) {
        return asker.requests().stream()
                .filter(request -> request.action() == Ruling.Action.QUARANTINE_IF_SLOW_FOR_MOST)
                .anyMatch(request -> live.values().stream()
                                .filter(other -> !other.equals(asker)
                                        && isActive(other)
                                        && other.frozen()
                                                .filter(answer -> answer.settledCut()
                                                        >= request.stamp().cut() + CLEAR_LEAD_CUTS)
                                                .isPresent())
                                .count()
                        >= config.majority());
    }

    private boolean hasStraggler() {
        List<MirrorReport> active =
                live.values().stream().filter(this::isActive).toList();
        return active.stream().anyMatch(report -> isStraggler(report, active));
    }

    /** Without a mirror whose rules are slow the others get more load, so they need time to spare. A slow disk is its own affair. */
    private boolean isStraggler(MirrorReport report, List<MirrorReport> all) {
        boolean isDisk = report.holdup()
                .filter(holdup -> holdup.cause() == Holdup.Cause.DISK)
                .isPresent();
        return report.pace() == Pace.BEHIND
                && all.stream()
                                .filter(other -> other.pace() == Pace.EASY
                                        || (isDisk
                                                && other.pace() == Pace.STRAINED
                                                && other.holdup().isEmpty()))
                                .count()
                        >= config.majority();
    }

    private boolean isActive(MirrorReport report) {
        return report.stage() == MirrorReport.Stage.ACTIVE
                && epoch.memberWith(report.incarnation()).isPresent();
    }

    /** The mirrors to let in, each of which reaches all the others. One that is not ready would hold up finality, so it joins only if needed. */
    private List<MirrorReport> joiners(List<MirrorReport> stayers, List<Long> outcasts) {
        List<MirrorReport> wanted = live.values().stream()
                .filter(report -> isWanted(report, stayers.size())
                        && !stayers.contains(report)
                        && !outcasts.contains(report.incarnation()))
                .filter(report -> config.includes(report.voter(), report.disk())
                        && stayers.stream().allMatch(report::reaches))
                .toList();
        List<MirrorReport> joiners = new ArrayList<>();
        int size = config.numbers().size();
        for (MirrorReport report :
                Cliques.of(wanted).max(Comparator.comparingInt(List::size)).orElseThrow()) {
            if (config.numbers().containsKey(report.name()) || size++ < Roster.MAX_MIRRORS) {
                joiners.add(report);
            }
        }
        return joiners;
    }

    private boolean isWanted(MirrorReport report, int stayers) {
        return report.stage() == MirrorReport.Stage.READY
                || (report.stage() == MirrorReport.Stage.OUTSIDE
                        && config.numbers().containsKey(report.name())
                        && (stayers < config.majority()
                                || epoch.memberWith(report.incarnation()).isPresent()));
    }

    /**
     * A mirror whose disk holds all that is final, now that no active one is left. That is any member of the latest epoch
     * that has it on disk. But if a member turns out never to have stored that epoch, nothing became final in it, and the
     * epoch before serves as well.
     */
    private Optional<MirrorReport> source() {
        for (int i = config.epochs().size() - 1; i >= 0; i--) {
            Epoch candidate = config.epochs().get(i);
            // A stale report could be from before the epoch. One that knows the current configuration cannot.
            List<MirrorReport> returned = live.values().stream()
                    .filter(report -> isCurrent(report) && config.numbers().containsKey(report.name()))
                    .filter(report -> candidate.members().stream()
                            .anyMatch(member -> member.voter().equals(report.voter())
                                    && member.incarnation() != report.incarnation()))
                    .toList();
            Optional<MirrorReport> holder = returned.stream()
                    .filter(report -> report.disk().epoch() == candidate.number()
                            && config.includes(report.voter(), report.disk()))
                    .filter(report ->
                            report.stage() == MirrorReport.Stage.OUTSIDE || report.stage() == MirrorReport.Stage.READY)
                    // Any of them would do, unless it is a backup, which another's final cut then shows.
                    .filter(report -> returned.stream()
                            .allMatch(other -> other.disk().epoch() > candidate.number()
                                    || !config.includes(other.voter(), other.disk())
                                    || other.disk().finalCut() <= report.disk().settledCut()))
                    .max(Comparator.<MirrorReport>comparingLong(report ->
                                    joiners(List.of(report), List.of()).size())
                            .thenComparingLong(report -> report.disk().settledCut()));
            if (holder.isPresent()
                    || returned.stream().noneMatch(report -> report.disk().epoch() < candidate.number())) {
                return holder;
            }
        }
        return Optional.empty();
    }

    private List<EpochMember> enlist(List<MirrorReport> reports) {
        Map<String, Integer> numbers = new TreeMap<>(config.numbers());
        List<EpochMember> members = new ArrayList<>();
        for (MirrorReport report : reports) {
            int free = IntStream.iterate(0, n -> n + 1)
                    .filter(n -> !numbers.containsValue(n))
                    .findFirst()
                    .orElseThrow();
            int number = numbers.computeIfAbsent(report.name(), name -> free);
            members.add(new EpochMember(report.voter(), report.incarnation(), number, epoch.number() + 1));
        }
        return members;
    }

    /** Whether these are a majority, all alive and willing, and all in touch with each other. */
    private boolean isSound(List<EpochMember> members) {
        List<MirrorReport> reports =
                members.stream().map(this::reportOf).filter(Objects::nonNull).toList();
        return reports.size() == members.size()
                && reports.size() >= config.majority()
                && reports.stream()
                        .allMatch(report -> report.stage() != MirrorReport.Stage.LEAVING
                                && reports.stream().allMatch(report::reaches));
    }

    private @Nullable MirrorReport reportOf(EpochMember member) {
        MirrorReport report = live.get(member.name());
        return report != null && report.incarnation() == member.incarnation() ? report : null;
    }

    private boolean isCurrent(MirrorReport report) {
        return report.version() == config.version();
    }
}
