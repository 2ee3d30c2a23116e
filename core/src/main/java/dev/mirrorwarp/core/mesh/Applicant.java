package dev.mirrorwarp.core.mesh;

import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.membership.Charter;
import dev.mirrorwarp.core.membership.Epoch;
import dev.mirrorwarp.core.membership.Report;
import dev.mirrorwarp.core.storage.Archive;
import dev.mirrorwarp.core.storage.CutCodec;
import dev.mirrorwarp.core.storage.Restoration;
import dev.mirrorwarp.wire.ByteReader;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A life on its way in. It copies the world from an active mirror, or reads it from disk if the mesh resumes from there. */
final class Applicant {
    private final long id;
    private final Supplier<Life> lives;
    private final Links links;
    private final Archive archive;
    private final CutCodec codec;
    private final RandomGenerator entropy;
    private Life life;
    private @Nullable Copy copy;
    private @Nullable Restoration restoration;

    Applicant(long id, Supplier<Life> lives, Links links, Archive archive, CutCodec codec, RandomGenerator entropy) {
        this.id = id;
        this.lives = lives;
        this.links = links;
        this.archive = archive;
        this.codec = codec;
        this.entropy = entropy;
        life = lives.get();
    }

    /** Returns the epoch that it can now adopt, if any. */
    @Nullable
    Epoch advance(Charter charter, List<Report> others) {
        Epoch epoch = charter.epoch();
        if (isRestored()
                && epoch.memberWith(id).isPresent()
                && epoch.era() == epoch.number()
                && epoch.members().get(0).life() == id) {
            return epoch;
        }
        if (charter.round().filter(round -> round.hasStayer(id)).isPresent()) {
            if (restoration == null) {
                startOver();
                restoration = archive.restore(life.timeline());
            }
            return null;
        }
        if (copy != null && copy.reached() != null) {
            return copy.reached();
        }
        List<Report> donors = others.stream()
                .filter(other -> other.stage() == Report.Stage.ACTIVE
                        && other.hears().contains(archive.voter().name()))
                .filter(other -> epoch.memberWith(other.life()).isPresent())
                .toList();
        Copy current = copy;
        if (restoration != null
                || (current != null
                        && (current.hasFailed()
                                || donors.stream().noneMatch(donor -> donor.life() == current.donor.life())))) {
            startOver();
        }
        if (copy == null && !donors.isEmpty()) {
            Report nearest =
                    Collections.min(donors, Comparator.comparingLong(donor -> links.roundTripMicros(donor.name())));
            copy = new Copy(nearest, entropy.nextLong(), id, life, links, archive, codec);
        }
        return null;
    }

    void receive(Mail kind, ByteReader in) {
        if (copy != null) {
            copy.receive(kind, in);
        }
    }

    void renewed(String peer) {
        if (copy != null && copy.donor.name().equals(peer)) {
            copy.fail();
        }
    }

    /** Reads a page from disk, if it is restoring. */
    boolean work() {
        if (restoration == null || restoration.isDone()) {
            return false;
        }
        restoration.step();
        return true;
    }

    boolean hasWork() {
        return restoration != null && !restoration.isDone();
    }

    boolean isRestored() {
        return restoration != null && restoration.isDone();
    }

    boolean isReady() {
        return copy != null && copy.isReady();
    }

    boolean isGettingAWorld() {
        return copy != null || restoration != null;
    }

    Life life() {
        return life;
    }

    private void startOver() {
        if (isGettingAWorld()) {
            life.end();
            life = lives.get();
        }
        copy = null;
        restoration = null;
    }
}
