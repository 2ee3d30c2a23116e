package dev.mirrorwarp.core.mesh;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.clock.MeshClock;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.membership.Charter;
import dev.mirrorwarp.core.membership.Epoch;
import dev.mirrorwarp.core.membership.Report;
import dev.mirrorwarp.core.membership.Roster;
import dev.mirrorwarp.core.membership.Round;
import dev.mirrorwarp.core.rules.Rulebook;
import dev.mirrorwarp.core.storage.Archive;
import dev.mirrorwarp.core.storage.CutCodec;
import dev.mirrorwarp.core.timeline.Cut;
import dev.mirrorwarp.core.timeline.Timeline;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A process's place in the mesh. It lives one life at a time: first as an {@link Applicant}, then in a {@link Tenure}. When
 * that ends, it forgets its world and applies again, exactly as after a restart.
 */
public final class Membership implements Links.Mailbox {
    /** Hears of this mirror's comings and goings. */
    public interface Events {
        /** It is active in an epoch. */
        default void entered(Epoch epoch) {}

        /** It is active no longer, and will copy the world anew. Its events that were not final are lost. */
        default void putOut(String reason) {}

        /** A peer's hash differs, so some rule is not deterministic. The minority will be put out. */
        default void diverged(String peer, long cut, String firstDifference) {}

        /** Another mirror was turned away. Each reason is given once. */
        default void refusedPeer(String reason) {}
    }

    private static final long TICK_MICROS = 50_000;

    /** While all is well. News has it tick at once, and a peer's pause ends the calm long before that is silence. */
    private static final long CALM_TICK_MICROS = 250_000;

    /** How long a member waits for a world that nobody is left to give. */
    private static final long ORPHAN_MICROS = 3_000_000;

    private static final long MIN_BACK_OFF_MICROS = 500_000;
    private static final long MAX_BACK_OFF_MICROS = 16_000_000;

    /** How long a mirror that is leaving waits for its own events to be final. */
    private static final long DRAIN_MICROS = 2_000_000;

    private final Roster roster;
    private final long rosterFingerprint;
    private final Rulebook rules;
    private final MeshClock clock;
    private final Archive archive;
    private final Life.Factory lives;
    private final Events events;
    private final RandomGenerator entropy;
    private final Links links;
    private final Gossip gossip;
    private final Government government;
    private final Inquest inquest;
    private final Set<String> retire = new TreeSet<>();

    private long id;
    private @Nullable Applicant applicant;
    private @Nullable Tenure tenure;
    private long nextTickMicros;
    private long suppliedMicros;
    private long backOffMicros;
    private long returnMicros;
    private long leavingMicros = Long.MAX_VALUE;
    private boolean hasLeft;

    /** Call {@link #begin} before anything else. */
    public Membership(
            Links.Credentials credentials,
            Rulebook rules,
            MeshClock clock,
            Archive archive,
            Life.Factory lives,
            Events events,
            RandomGenerator entropy,
            Counters counters) {
        this.roster = credentials.roster();
        rosterFingerprint = roster.fingerprint();
        this.rules = rules;
        this.clock = clock;
        this.archive = archive;
        this.lives = lives;
        this.events = events;
        this.entropy = entropy;
        links = new Links(
                credentials, rules.commands().all().size(), clock, this, events::refusedPeer, entropy, counters);
        gossip = new Gossip(links);
        government = new Government(roster, links, archive, entropy);
        inquest = new Inquest(rules, links);
    }

    /** Begins a life. */
    public void begin() {
        long life = entropy.nextLong() | 1;
        id = life;
        tenure = null;
        applicant = new Applicant(
                life,
                () -> lives.create(life, this::finalized, this::diverged),
                links,
                archive,
                new CutCodec(rules),
                entropy);
    }

    public Links links() {
        return links;
    }

    public @Nullable Charter charter() {
        return government.charter();
    }

    @Override
    public void receive(String peer, Bytes message) {
        ByteReader in = message.reader();
        Mail kind = in.choice(Mail.values());
        switch (kind) {
            case REPORT -> gossip.hear(peer, in);
            case CHARTER -> government.decided(Gossip.CHARTERS.read(in));
            case RAFT -> government.receive(in.raw(in.remaining()));
            case WANT -> donate(peer, in.fixed64(), in.fixed64());
            case EVIDENCE -> examine(peer, in);
            default -> {
                if (applicant != null) {
                    applicant.receive(kind, in);
                }
            }
        }
        if (kind != Mail.RAFT && kind != Mail.ROWS) {
            nextTickMicros = 0;
        }
    }

    @Override
    public void renewed(String peer) {
        gossip.renewed(peer);
        nextTickMicros = 0;
        if (applicant != null) {
            applicant.renewed(peer);
        } else if (tenure != null) {
            tenure.renewed(peer);
        }
    }

    @Override
    public boolean isFull() {
        return archive.isBehindCopy();
    }

    /** Does a piece of work, and returns false if there was none. */
    public boolean work() {
        return applicant != null && applicant.work();
    }

    /** Acts on what has been decided, and queues what there is to say. */
    public void flush() {
        long now = clock.localMicros();
        if (now >= government.deadlineMicros()) {
            Charter before = charter();
            government.run(now);
            nextTickMicros = Objects.equals(before, charter()) ? nextTickMicros : 0;
        }
        if (now >= nextTickMicros) {
            nextTickMicros = now + TICK_MICROS;
            tick(now);
        }
        if (tenure != null) {
            tenure.flush();
        }
    }

    public long deadlineMicros() {
        return applicant != null && applicant.hasWork() ? 0 : Math.min(nextTickMicros, government.deadlineMicros());
    }

    /** Takes no more commands, lets its own events become final, and asks to be left out of the next epoch. */
    public void leave() {
        leavingMicros = Math.min(leavingMicros, clock.localMicros());
        nextTickMicros = 0;
    }

    /** Whether stopping now holds nobody up who could go on without this mirror. */
    public boolean hasLeft() {
        return hasLeft;
    }

    /** Asks for a mirror to be removed from the mesh for good. That waits until the others can do without it. */
    public void retire(String name) {
        retire.add(name);
        nextTickMicros = 0;
    }

    /** Whether every mirror of the mesh and of the roster is active, in one epoch that is not about to end. */
    public boolean isWhole() {
        Charter charter = charter();
        return tenure != null
                && charter != null
                && charter.round().isEmpty()
                && tenure.epoch().members().size() == charter.numbers().size()
                && roster.names().stream()
                        .allMatch(name -> charter.numbers().containsKey(name) || charter.hasRetired(name));
    }

    public MeshView view() {
        Charter charter = charter();
        List<String> heard = links.heard();
        List<MeshView.Entry> entries = new ArrayList<>();
        for (String name : charter == null ? roster.names() : charter.numbers().keySet()) {
            boolean active = charter != null
                    && charter.epoch().number() > 0
                    && charter.epoch().members().stream()
                            .anyMatch(member -> member.name().equals(name));
            entries.add(
                    name.equals(roster.name())
                            ? new MeshView.Entry(name, tenure != null, true, 0, OptionalLong.of(0))
                            : new MeshView.Entry(
                                    name,
                                    active,
                                    heard.contains(name),
                                    links.roundTripMicros(name),
                                    clock.leadOf(links.clockOf(name))));
        }
        return new MeshView(
                roster.name(), stage(), charter == null ? 0 : charter.epoch().number(), government.leader(), entries);
    }

    private void tick(long now) {
        if (charter() == null) {
            government.found(report(), gossip.others());
        }
        Charter charter = charter();
        List<Report> others = charter == null ? List.of() : othersIn(charter);
        if (charter != null) {
            retire.retainAll(charter.numbers().keySet());
            follow(charter, others, now);
        }
        Report own = report();
        gossip.spread(own, charter, now);
        government.lead(Stream.concat(Stream.of(own), others.stream()).toList(), now);
        government.run(now);
        if (!Objects.equals(charter, charter())) {
            nextTickMicros = now;
        } else if (isCalm(own, others, now)) {
            nextTickMicros = now + CALM_TICK_MICROS;
        }
        long staying = others.stream()
                .filter(other -> other.stage() != Report.Stage.LEAVING)
                .count();
        hasLeft = own.stage() == Report.Stage.LEAVING
                && (tenure == null || charter == null || staying < charter.majority());
    }

    private boolean isCalm(Report own, List<Report> others, long now) {
        return isWhole()
                && clock.agrees()
                && leavingMicros == Long.MAX_VALUE
                && !gossip.hasNews(now)
                && links.pauseMicros() < CALM_TICK_MICROS
                && others.size() == requireNonNull(tenure).epoch().members().size() - 1
                && Stream.concat(Stream.of(own), others.stream())
                        .allMatch(report -> report.stage() == Report.Stage.ACTIVE
                                && report.hears().size() == others.size()
                                && report.retire().isEmpty()
                                && !report.disputes());
    }

    private List<Report> othersIn(Charter charter) {
        List<Report> others = new ArrayList<>();
        for (Report other : gossip.others()) {
            if (other.world() == charter.founding().world()) {
                others.add(other);
            } else if (other.world() != 0) {
                links.complain(other.name() + " holds another world: empty the data directory of whichever is wrong");
            }
        }
        return others;
    }

    private void follow(Charter charter, List<Report> others, long now) {
        if (charter.hasRetired(archive.voter(), archive.epoch())
                && charter.epoch().memberWith(id).isEmpty()) {
            throw new Halt(roster.name() + " has been removed from the mesh: empty its data directory to add it again");
        }
        if (government.hasLostItsVote() && !charter.hasRetired(roster.name())) {
            throw new Halt(roster.name() + " has since run with another data directory: empty this one to join again");
        }
        if (applicant != null && leavingMicros == Long.MAX_VALUE) {
            apply(applicant, charter, others, now);
        }
        if (tenure != null) {
            long before = tenure.epoch().number();
            String end = tenure.follow(charter, report(), others, leavingMicros <= now);
            if (end != null) {
                tenure.life.end();
                clock.stop();
                archive.sync();
                backOff(now);
                if (leavingMicros > now) {
                    events.putOut(end);
                }
                begin();
            } else if (tenure.epoch().number() != before) {
                events.entered(tenure.epoch());
            }
        }
    }

    private void apply(Applicant waiting, Charter charter, List<Report> others, long now) {
        Epoch reached = waiting.advance(charter, others);
        if (reached != null) {
            applicant = null;
            tenure = new Tenure(
                    waiting.life(), reached.memberWith(id).orElseThrow(), reached, links, archive, clock, inquest);
            events.entered(reached);
        } else if (waiting.isGettingAWorld() || charter.epoch().memberWith(id).isEmpty()) {
            suppliedMicros = now;
        } else if (now - suppliedMicros > ORPHAN_MICROS) {
            // Only a life that is over can testify that it never stored its epoch.
            waiting.life().end();
            begin();
        }
    }

    /** A mirror that is put out again and again waits longer each time, since each return costs the others a round. */
    private void backOff(long now) {
        boolean lately = now - returnMicros < 4 * MAX_BACK_OFF_MICROS;
        backOffMicros = lately
                ? Math.min(MAX_BACK_OFF_MICROS, Math.max(MIN_BACK_OFF_MICROS, 2 * backOffMicros))
                : MIN_BACK_OFF_MICROS;
        returnMicros = now + backOffMicros;
    }

    private Report report() {
        Charter charter = charter();
        Optional<Round> round =
                charter == null ? Optional.empty() : charter.round().filter(each -> each.hasStayer(id));
        Life holder =
                tenure != null ? tenure.life : applicant != null && applicant.isRestored() ? applicant.life() : null;
        return new Report(
                archive.voter(),
                id,
                charter == null ? 0 : charter.founding().world(),
                rosterFingerprint,
                charter == null ? 0 : charter.version(),
                stage(),
                archive.epoch(),
                archive.isImported(),
                links.heard(),
                holder == null ? Optional.empty() : round.map(each -> frozen(each, holder.timeline())),
                tenure != null && tenure.life.isDisputed(),
                List.copyOf(retire));
    }

    private static Report.Frozen frozen(Round round, Timeline timeline) {
        return new Report.Frozen(
                round.id(),
                timeline.lastFinal().number(),
                timeline.cuts().stream().map(Cut::hash).toList());
    }

    private Report.Stage stage() {
        long now = clock.localMicros();
        if (leavingMicros <= now && (tenure == null || tenure.life.isDrained() || now - leavingMicros > DRAIN_MICROS)) {
            return Report.Stage.LEAVING;
        } else if (tenure != null) {
            return Report.Stage.ACTIVE;
        }
        return applicant != null && applicant.isReady() && now >= returnMicros
                ? Report.Stage.READY
                : Report.Stage.OUTSIDE;
    }

    private void donate(String joiner, long copy, long life) {
        if (tenure == null) {
            links.parcel(joiner, Mail.NO_MORE.begin().fixed64(copy).toBytes());
        } else {
            tenure.donate(joiner, copy, life);
        }
    }

    private void examine(String peer, ByteReader in) {
        if (tenure != null) {
            diverged(peer);
            inquest.examine(in, tenure.life.timeline())
                    .ifPresent(found -> events.diverged(peer, found.cut(), found.difference()));
        }
    }

    private void finalized(Cut cut) {
        requireNonNull(tenure).finalized(cut);
    }

    private void diverged(String peer) {
        inquest.show(peer, requireNonNull(tenure).life.timeline());
        nextTickMicros = 0;
    }
}
