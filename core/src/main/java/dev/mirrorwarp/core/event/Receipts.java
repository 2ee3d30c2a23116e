package dev.mirrorwarp.core.event;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fates of a cut's events, in stamp order. A busy cut's are mostly packed, and are unpacked only if someone looks. */
public final class Receipts extends AbstractList<Cut.Receipt> {
    public static final Receipts NONE = of(List.of());

    private static final Comparator<Cut.Receipt> BY_STAMP = Comparator.comparing(Cut.Receipt::stamp);

    private final List<Cut.Receipt> notable;
    private final int packedCount;
    private final Supplier<Stream<Cut.Receipt>> packed;
    private @Nullable List<Cut.Receipt> all;

    public Receipts(List<Cut.Receipt> notable, int packedCount, Supplier<Stream<Cut.Receipt>> packed) {
        this.notable = notable;
        this.packedCount = packedCount;
        this.packed = packed;
    }

    public static Receipts of(List<Cut.Receipt> receipts) {
        return new Receipts(receipts, 0, Stream::empty);
    }

    /** Joins the receipts of several rooms. */
    public static Receipts merge(List<Receipts> rooms) {
        List<Cut.Receipt> notable = new ArrayList<>();
        int packedCount = 0;
        for (Receipts room : rooms) {
            notable.addAll(room.notable);
            packedCount += room.packedCount;
        }
        notable.sort(BY_STAMP);
        return new Receipts(notable, packedCount, () -> rooms.stream().flatMap(room -> room.packed.get()));
    }

    /** At little cost, all but those of some players' commands that applied, emitted nothing and passed no number over. */
    public List<Cut.Receipt> notable() {
        return notable;
    }

    @Override
    public int size() {
        return notable.size() + packedCount;
    }

    @Override
    public Cut.Receipt get(int index) {
        if (all == null) {
            all = Stream.concat(notable.stream(), packed.get()).sorted(BY_STAMP).toList();
        }
        return all.get(index);
    }
}
