package dev.mirrorwarp.core.cluster;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.health.BrokenInvariant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mirror's last final cut, and the settled ones after it. */
public final class CutLog {
    private final List<Cut> cuts = new ArrayList<>(List.of(Cut.EMPTY_WORLD));

    /** Starts over from a final cut. */
    public void startAt(Cut last) {
        cuts.clear();
        cuts.add(last);
    }

    public Cut lastFinal() {
        return cuts.get(0);
    }

    public Cut lastSettled() {
        return cuts.get(cuts.size() - 1);
    }

    public @Nullable Cut find(long number) {
        long index = number - lastFinal().number();
        return index >= 0 && index < cuts.size() ? cuts.get((int) index) : null;
    }

    public List<Cut> all() {
        return List.copyOf(cuts);
    }

    /** Adds the cut after the last settled one. */
    public void settle(Cut cut) {
        cuts.add(cut);
    }

    /** Makes the oldest settled cut final. */
    public Cut finalizeNext() {
        BrokenInvariant.unless(cuts.size() > 1, "a cut is settled before it is final");
        cuts.remove(0);
        return lastFinal();
    }

    /** Unsettles the cuts after this one. */
    public void rewind(long number) {
        BrokenInvariant.unless(find(number) != null, "an epoch starts at a cut that its members have settled");
        cuts.removeIf(cut -> cut.number() > number);
    }
}
