package dev.mirrorwarp.core.node.membership;

import dev.mirrorwarp.core.cluster.ControlMessage;
import dev.mirrorwarp.core.cluster.CutLog;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.store.CutCodec;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** When two mirrors' hashes differ, has each show the other its cuts, so that both can name the first difference. */
final class DivergenceReporter {
    private static final int MAX_EVIDENCE_BYTES = 4 << 20;

    private final GameRules rules;
    private final Links links;
    private final Set<String> shown = new HashSet<>();

    /** What differs, and where. */
    record Finding(long cut, String difference) {}

    DivergenceReporter(GameRules rules, Links links) {
        this.rules = rules;
        this.links = links;
    }

    /** Call at each new epoch. */
    void reset() {
        shown.clear();
    }

    void show(String peer, CutLog cuts) {
        if (shown.add(peer)) {
            ByteWriter out = ControlMessage.EVIDENCE.begin();
            cuts.all().stream()
                    .skip(1)
                    .takeWhile(cut -> out.length() < MAX_EVIDENCE_BYTES)
                    .forEach(cut -> CutCodec.write(cut, out));
            links.parcel(peer, out.toBytes());
        }
    }

    Optional<Finding> examine(ByteReader in, CutLog cuts) {
        CutCodec codec = new CutCodec(rules);
        while (in.remaining() > 0) {
            Cut theirs = codec.readCut(in);
            Cut ours = cuts.find(theirs.number());
            if (ours != null && ours.hash() != theirs.hash()) {
                return Optional.of(new Finding(ours.number(), difference(ours, theirs)));
            }
        }
        return Optional.empty();
    }

    /** Changes are in the order of their writing, so the first to differ is the nearest to the cause. */
    private String difference(Cut ours, Cut theirs) {
        return firstOnlyIn(ours.changes(), theirs.changes())
                .or(() -> firstOnlyIn(theirs.changes(), ours.changes()))
                .map(change -> rules.describe(change.row().key()) + " in room \"" + change.room() + "\"")
                .or(() -> firstOnlyIn(ours.effects(), theirs.effects())
                        .or(() -> firstOnlyIn(theirs.effects(), ours.effects()))
                        .map(effect -> "effect " + rules.effects().nameOf(effect.type()) + " in room \"" + effect.room()
                                + "\""))
                .orElse("the hash of an earlier cut");
    }

    private static <T> Optional<T> firstOnlyIn(List<T> these, List<T> those) {
        Set<T> others = new HashSet<>(those);
        return these.stream().filter(each -> !others.contains(each)).findFirst();
    }
}
