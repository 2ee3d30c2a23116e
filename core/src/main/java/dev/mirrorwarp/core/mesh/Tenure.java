package dev.mirrorwarp.core.mesh;

import dev.mirrorwarp.core.clock.MeshClock;
import dev.mirrorwarp.core.clock.PeerClock;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.membership.Charter;
import dev.mirrorwarp.core.membership.Epoch;
import dev.mirrorwarp.core.membership.Member;
import dev.mirrorwarp.core.membership.Report;
import dev.mirrorwarp.core.membership.Round;
import dev.mirrorwarp.core.storage.Archive;
import dev.mirrorwarp.core.timeline.Cut;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A life that is active: follows the charter from epoch to epoch, and gives the world to those who ask. */
final class Tenure {
    /** Without finality or a prospect of it for this long, it stops, so that game time does not run on for nothing. */
    private static final long STALL_MICROS = 15_000_000;

    final Life life;
    private final Member self;
    private final Links links;
    private final Archive archive;
    private final MeshClock clock;
    private final Inquest inquest;
    private final Map<String, Donation> donations = new TreeMap<>();
    private Epoch epoch;
    private long hopefulMicros;

    Tenure(Life life, Member self, Epoch first, Links links, Archive archive, MeshClock clock, Inquest inquest) {
        this.life = life;
        this.self = self;
        this.links = links;
        this.archive = archive;
        this.clock = clock;
        this.inquest = inquest;
        epoch = first;
        adopt(first);
    }

    /** Returns why this life is over, or null. */
    @Nullable
    String follow(Charter charter, Report own, List<Report> others, boolean leaving) {
        Epoch latest = charter.epoch();
        if (latest.number() > epoch.number()) {
            if (!latest.members().contains(self)) {
                return "the others went on without it";
            }
            adopt(latest);
        }
        // A copy can reach an epoch before the charter does, and a round before that epoch is no concern of ours.
        Round round = latest.number() == epoch.number() ? charter.round().orElse(null) : null;
        if (round != null && round.outcasts().contains(self.life())) {
            return "its world differs from the others'";
        }
        if (clock.isStrandedAhead()) {
            return "its clock is far ahead of the others'";
        }
        if (round != null && round.hasStayer(self.life())) {
            life.freeze();
        }
        List<Report> inTouch = others.stream()
                .filter(other -> epoch.memberWith(other.life()).isPresent() && own.reaches(other))
                .toList();
        boolean complete = inTouch.size() == epoch.members().size() - 1;
        if (complete
                && epoch.members().get(0).equals(self)
                && inTouch.stream().allMatch(other -> other.stage() == Report.Stage.ACTIVE)) {
            clock.lead();
        }
        if (complete && round == null) {
            hopefulMicros = clock.localMicros();
        }
        long reached = others.stream()
                .filter(other -> charter.numbers().containsKey(other.name()) && own.reaches(other))
                .count();
        life.setOpen(!leaving && reached + 1 >= charter.majority());
        donations.values().removeIf(Donation::isOver);
        return clock.localMicros() - hopefulMicros > STALL_MICROS ? "no majority was in reach for 15 s" : null;
    }

    void donate(String joiner, long copy, long life) {
        donations.put(joiner, new Donation(joiner, life, copy, links, this.life.timeline(), archive));
    }

    void flush() {
        donations.values().forEach(donation -> donation.advance(epoch));
    }

    void renewed(String peer) {
        donations.remove(peer);
    }

    void finalized(Cut cut) {
        hopefulMicros = clock.localMicros();
        donations.values().forEach(donation -> donation.finalized(cut));
    }

    Epoch epoch() {
        return epoch;
    }

    private void adopt(Epoch next) {
        epoch = next;
        hopefulMicros = clock.localMicros();
        inquest.reset();
        List<PeerClock> peers = next.members().stream()
                .filter(member -> !member.equals(self))
                .map(member -> links.clockOf(member.name()))
                .toList();
        clock.follow(next.era(), Cuts.micros(next.startCut()), peers);
        life.adopt(next, self);
    }
}
