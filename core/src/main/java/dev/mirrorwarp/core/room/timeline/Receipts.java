package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Cut;
import java.util.AbstractList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fates of a cut's events, in stamp order. A busy cut's are mostly packed, and are unpacked only if someone looks. */
public final class Receipts extends AbstractList<Cut.Receipt> {
    public static final Receipts NONE = of(List.of());

    private final List<Cut.Receipt> notable;
    private final PackedOverwrites pack;
    private @Nullable List<Cut.Receipt> all;

    Receipts(List<Cut.Receipt> notable, PackedOverwrites pack) {
        this.notable = notable;
        this.pack = pack;
    }

    public static Receipts of(List<Cut.Receipt> receipts) {
        return new Receipts(receipts, PackedOverwrites.EMPTY);
    }

    /** At little cost, all but those of some overwrites that applied and passed no command number over. */
    public List<Cut.Receipt> notable() {
        return notable;
    }

    @Override
    public int size() {
        return notable.size() + pack.size();
    }

    @Override
    public Cut.Receipt get(int index) {
        if (all == null) {
            all = Stream.concat(notable.stream(), pack.receipts().stream())
                    .sorted(Comparator.comparing(Cut.Receipt::stamp))
                    .toList();
        }
        return all.get(index);
    }
}
