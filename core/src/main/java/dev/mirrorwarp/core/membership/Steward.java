package dev.mirrorwarp.core.membership;

import static java.util.Objects.requireNonNull;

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
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the leader proposes, given the charter and the reports of the mirrors that it hears. One procedure serves eviction,
 * joining and restart: choose the members, have the stayers stop settling, and start the epoch at the lowest cut that they
 * have settled.
 *
 * <p>That loses nothing final, since a cut is final only once every member has settled it. For the same reason a single
 * member's disk is enough to resume from: its process has ended, so nothing became final without it.
 */
public final class Steward {
    private static final int MAX_RETIRED = 64;

    private final Charter charter;
    private final Epoch epoch;
    private final String leader;
    private final Map<String, Report> live = new TreeMap<>();

    public Steward(Charter charter, String leader, Collection<Report> reports) {
        this.charter = charter;
        this.epoch = charter.epoch();
        this.leader = leader;
        reports.stream()
                .filter(report -> !charter.hasRetired(report.voter(), report.diskEpoch()))
                .forEach(report -> live.put(report.name(), report));
    }

    /** The next charter, if anything needs deciding and can be decided. */
    public Optional<Charter> propose() {
        return retire().or(() -> charter.round().map(this::continueRound).orElseGet(this::review));
    }

    /**
     * Whether a proposal begins a round without an active mirror that some still hear. One mirror's links fall silent, and
     * recover, at slightly different moments, and in between it can look as if another were to blame.
     */
    public boolean isContested(Charter proposal) {
        return proposal.round().filter(round -> round.id() == proposal.version()).stream()
                .anyMatch(round -> epoch.members().stream()
                        .filter(member -> !round.hasStayer(member.life())
                                && !round.outcasts().contains(member.life()))
                        .anyMatch(this::seemsActive));
    }

    private boolean seemsActive(Member member) {
        Report report = live.get(member.name());
        return report == null
                ? live.values().stream().anyMatch(other -> other.hears().contains(member.name()))
                : report.life() == member.life() && report.stage() == Report.Stage.ACTIVE;
    }

    private Optional<Charter> retire() {
        return live.values().stream()
                .flatMap(report -> report.retire().stream())
                .filter(name -> charter.numbers().containsKey(name) && mayRetire(name))
                .findFirst()
                .map(name -> {
                    Map<String, Integer> numbers = new TreeMap<>(charter.numbers());
                    numbers.remove(name);
                    List<Voter> retired = new ArrayList<>(charter.retired());
                    // Volume 0 stands for any: the disk of a mirror that is down may not be known.
                    retired.add(live.containsKey(name) ? live.get(name).voter() : new Voter(name, 0));
                    List<Voter> kept = retired.subList(Math.max(0, retired.size() - MAX_RETIRED), retired.size());
                    return charter.next(
                            numbers, kept, charter.epochs(), charter.round().orElse(null));
                });
    }

    /** The others must be able to carry on by themselves. */
    private boolean mayRetire(String name) {
        return stayers(List.of()).stream()
                        .filter(stayer -> !stayer.name().equals(name))
                        .count()
                > (charter.numbers().size() - 1) / 2;
    }

    private Optional<Charter> review() {
        // A round would list it anew just as it enters, which puts it out and calls for another round, and so on for
        // good.
        if (epoch.members().stream().map(this::reportOf).anyMatch(report -> report != null && isEntering(report))) {
            return Optional.empty();
        }
        boolean disputed = epoch.members().stream()
                .map(this::reportOf)
                .anyMatch(report -> report != null && isCurrent(report) && report.disputes());
        if (disputed || !isSound(epoch.members())) {
            return beginRound(List.of());
        }
        boolean stored = epoch.members().stream()
                .allMatch(member -> requireNonNull(reportOf(member)).diskEpoch() == epoch.number());
        if (stored && charter.epochs().size() > 1) {
            return Optional.of(charter.next(charter.numbers(), charter.retired(), List.of(epoch), null));
        }
        // Newcomers wait for the last ones to be in, who would otherwise have to start over.
        List<Report> stayers = stayers(List.of());
        return stored && !joiners(stayers, List.of()).isEmpty() ? beginRound(List.of()) : Optional.empty();
    }

    /** Whether a member has yet to get the world, and has someone to get it from. Finality waits for it in any case. */
    private boolean isEntering(Report member) {
        return (member.stage() == Report.Stage.OUTSIDE || member.stage() == Report.Stage.READY)
                && epoch.members().stream()
                        .map(this::reportOf)
                        .anyMatch(donor ->
                                donor != null && donor.stage() == Report.Stage.ACTIVE && donor.reaches(member));
    }

    private Optional<Charter> continueRound(Round round) {
        if (!isSound(round.members())) {
            return beginRound(round.outcasts());
        }
        Map<Member, Report.Frozen> answers = new LinkedHashMap<>();
        for (Member stayer : round.stayers()) {
            requireNonNull(reportOf(stayer))
                    .frozen()
                    .filter(frozen -> frozen.round() == round.id())
                    .ifPresent(frozen -> answers.put(stayer, frozen));
        }
        if (answers.size() < round.stayers().size()) {
            return Optional.empty();
        }
        long cut = answers.values().stream()
                .mapToLong(Report.Frozen::settledCut)
                .min()
                .orElseThrow();
        Map<Long, List<Long>> livesByHash = new LinkedHashMap<>();
        answers.forEach((stayer, frozen) -> livesByHash
                .computeIfAbsent(frozen.hashAt(cut), hash -> new ArrayList<>())
                .add(stayer.life()));
        if (livesByHash.size() > 1) {
            List<Long> most = Collections.max(livesByHash.values(), Comparator.comparingInt(List::size));
            return beginRound(round.stayers().stream()
                    .map(Member::life)
                    .filter(life -> !most.contains(life))
                    .toList());
        }
        List<Epoch> epochs = new ArrayList<>(charter.epochs());
        epochs.add(new Epoch(epoch.number() + 1, round.era(), cut, round.members()));
        Map<String, Integer> numbers = new TreeMap<>(charter.numbers());
        round.joiners().forEach(joiner -> numbers.put(joiner.name(), joiner.number()));
        List<Voter> retired = charter.retired().stream()
                .filter(voter -> voter.volume() != 0 || !numbers.containsKey(voter.name()))
                .toList();
        return Optional.of(charter.next(numbers, retired, epochs, null));
    }

    private Optional<Charter> beginRound(List<Long> outcasts) {
        List<Report> stayers = stayers(outcasts);
        boolean resuming = stayers.isEmpty();
        if (resuming) {
            stayers = source().stream().toList();
        }
        List<Report> joiners = joiners(stayers, outcasts);
        long added = joiners.stream()
                .filter(joiner -> !charter.numbers().containsKey(joiner.name()))
                .count();
        // An outcast counts: it has to hear that it is one before it can come back.
        if (stayers.isEmpty()
                || stayers.size() + joiners.size() + outcastsAlive(outcasts)
                        <= (charter.numbers().size() + added) / 2) {
            return Optional.empty();
        }
        Round round = new Round(
                charter.version() + 1,
                resuming ? epoch.number() + 1 : epoch.era(),
                resuming
                        ? enlist(stayers)
                        : stayers.stream()
                                .map(stayer -> epoch.memberWith(stayer.life()).orElseThrow())
                                .toList(),
                enlist(joiners),
                outcasts);
        return charter.round()
                        .filter(old -> old.members().equals(round.members())
                                && old.outcasts().equals(outcasts))
                        .isPresent()
                ? Optional.empty()
                : Optional.of(charter.next(charter.numbers(), charter.retired(), charter.epochs(), round));
    }

    private long outcastsAlive(List<Long> outcasts) {
        return live.values().stream()
                .filter(report -> outcasts.contains(report.life()))
                .count();
    }

    /** The active mirrors that can carry on together. Of a broken link, one end goes: the one with more such links. */
    private List<Report> stayers(List<Long> outcasts) {
        List<Report> stayers = new ArrayList<>();
        for (Member member : epoch.members()) {
            Report report = reportOf(member);
            if (report != null && report.stage() == Report.Stage.ACTIVE && !outcasts.contains(report.life())) {
                stayers.add(report);
            }
        }
        ToLongFunction<Report> broken = report ->
                stayers.stream().filter(other -> !report.reaches(other)).count();
        while (stayers.stream().anyMatch(report -> broken.applyAsLong(report) > 0)) {
            stayers.remove(Collections.max(
                    stayers,
                    Comparator.comparingLong(broken)
                            .thenComparing(report -> !report.name().equals(leader))
                            .thenComparingInt(stayers::indexOf)));
        }
        return stayers;
    }

    /** Those that reach all the others. One that is not ready would hold up finality, so it joins only if needed. */
    private List<Report> joiners(List<Report> stayers, List<Long> outcasts) {
        List<Report> members = new ArrayList<>(stayers);
        int size = charter.numbers().size();
        for (Report report : live.values()) {
            boolean known = charter.numbers().containsKey(report.name());
            boolean wanted = report.stage() == Report.Stage.READY
                    || (report.stage() == Report.Stage.OUTSIDE
                            && known
                            && (stayers.size() < charter.majority()
                                    || epoch.memberWith(report.life()).isPresent()));
            if (wanted
                    && !stayers.contains(report)
                    && !outcasts.contains(report.life())
                    && (known || size < Roster.MAX_MIRRORS)
                    && members.stream().allMatch(report::reaches)) {
                members.add(report);
                size += known ? 0 : 1;
            }
        }
        return members.subList(stayers.size(), members.size());
    }

    /**
     * A mirror whose disk holds all that is final, now that no active one is left. That is any member of the latest epoch
     * that has it on disk. But if a member turns out never to have stored that epoch, nothing became final in it, and the
     * epoch before serves as well.
     */
    private Optional<Report> source() {
        for (int i = charter.epochs().size() - 1; i >= 0; i--) {
            Epoch candidate = charter.epochs().get(i);
            // A report that knows this charter is from a later life than the epoch's, not an earlier one.
            List<Report> returned = live.values().stream()
                    .filter(report -> isCurrent(report) && charter.numbers().containsKey(report.name()))
                    .filter(report -> candidate.members().stream()
                            .anyMatch(
                                    member -> member.voter().equals(report.voter()) && member.life() != report.life()))
                    .toList();
            Optional<Report> holder = returned.stream()
                    .filter(report -> report.diskEpoch() == candidate.number())
                    .filter(report -> report.stage() == Report.Stage.OUTSIDE || report.stage() == Report.Stage.READY)
                    .max(Comparator.comparingLong(report ->
                            live.values().stream().filter(report::reaches).count()));
            if (holder.isPresent() || returned.stream().noneMatch(report -> report.diskEpoch() < candidate.number())) {
                return holder;
            }
        }
        return Optional.empty();
    }

    private List<Member> enlist(List<Report> reports) {
        Map<String, Integer> numbers = new TreeMap<>(charter.numbers());
        List<Member> members = new ArrayList<>();
        for (Report report : reports) {
            int free = IntStream.iterate(0, n -> n + 1)
                    .filter(n -> !numbers.containsValue(n))
                    .findFirst()
                    .orElseThrow();
            int number = numbers.computeIfAbsent(report.name(), name -> free);
            members.add(new Member(report.voter(), report.life(), number, epoch.number() + 1));
        }
        return members;
    }

    /** Whether these are a majority, all alive and willing, and all in touch with each other. */
    private boolean isSound(List<Member> members) {
        List<Report> reports =
                members.stream().map(this::reportOf).filter(Objects::nonNull).toList();
        return reports.size() == members.size()
                && reports.size() >= charter.majority()
                && reports.stream()
                        .allMatch(report -> report.stage() != Report.Stage.LEAVING
                                && reports.stream().allMatch(report::reaches));
    }

    private @Nullable Report reportOf(Member member) {
        Report report = live.get(member.name());
        return report != null && report.life() == member.life() ? report : null;
    }

    private boolean isCurrent(Report report) {
        return report.version() == charter.version();
    }
}
