package dev.mirrorwarp.sim.audit;

import dev.mirrorwarp.core.cluster.config.Epoch;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.Runaway;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Listens to every mirror, and throws a {@link Violation} as soon as one reports a final cut that differs from oracle
 * execution, or from what any mirror reported before.
 */
public final class Audit {
    private record Settled(long hash, SequentialOracle.Expected expected) {}

    private final Supplier<GameRules> rules;
    private @Nullable SequentialOracle oracle;
    private final NavigableMap<Long, Epoch> epochs = new TreeMap<>();
    /** The cut at which the world was imported, or 0. */
    private long firstCut;

    private boolean mayFork;
    private boolean forked;
    private Consumer<Cut> onFinal = cut -> {};
    private BiConsumer<String, Throwable> onFailure = (what, cause) -> {};
    private final Map<Stamp, Event> unfinal = new LinkedHashMap<>();
    /** The commands of each cut that any mirror has settled, by its hash: it may become final where it has no receipts. */
    private final Map<Long, List<Cut.Receipt>> receiptsByHash = new HashMap<>();

    private final Set<Ruling> decided = new HashSet<>();
    private final List<Settled> cuts = new ArrayList<>();

    /** {@code rules} is asked once, at the first final cut. */
    public Audit(Supplier<GameRules> rules) {
        this.rules = rules;
    }

    /** Sets what hears of each cut when it is first reported final, with {@link #room} at that cut. */
    public void onFinal(Consumer<Cut> listener) {
        onFinal = listener;
    }

    /** Sets what hears of a check or a view's function that throws or runs away. */
    public void onFailure(BiConsumer<String, Throwable> listener) {
        onFailure = listener;
    }

    /** For a world that begins as an import of one room. */
    public void startFrom(long cut, String room, List<Row> rows) {
        firstCut = cut;
        oracle().load(room, rows);
    }

    /** A disk has gone back in time. If it was the only one at hand, the mesh goes on without some of its final history. */
    public void allowFork() {
        mayFork = true;
    }

    /** Whether that has happened. There is then no one history, and nothing more is checked. */
    public boolean hasForked() {
        return forked;
    }

    public Witness witness(String mirror) {
        return new Witness(mirror);
    }

    /** The events that were stamped, and whose cut no mirror has reported final. */
    public Collection<Event> unfinal() {
        return unfinal.values().stream()
                .filter(event -> event.stamp().cut() > finalCut())
                .toList();
    }

    /** Every final effect, in order. */
    public List<EmittedEffect> effects() {
        return cuts.stream().flatMap(cut -> cut.expected.effects().stream()).toList();
    }

    /** The last cut that any mirror has reported final. */
    public long finalCut() {
        return firstCut + cuts.size();
    }

    /** Stands for the whole history up to {@link #finalCut()}. */
    public long hash() {
        return cuts.isEmpty() ? 0 : cuts.get(cuts.size() - 1).hash;
    }

    /** A room at {@link #finalCut()}. */
    public RowSource room(String room) {
        return oracle().room(room);
    }

    private SequentialOracle oracle() {
        if (oracle == null) {
            oracle = new SequentialOracle(rules.get());
        }
        return oracle;
    }

    private Settled expect(Cut cut) {
        if (cut.number() > finalCut()) {
            List<Event> commands = new ArrayList<>();
            Map<Stamp, Ruling> rulings = new HashMap<>();
            for (Cut.Receipt receipt :
                    cut.receipts().isEmpty() ? receiptsByHash.getOrDefault(cut.hash(), List.of()) : cut.receipts()) {
                if (receipt.ruling() != null) {
                    if (!decided.contains(receipt.ruling())) {
                        throw new Violation("cut " + cut.number() + " applies a ruling that no epoch made");
                    }
                    rulings.put(receipt.stamp(), receipt.ruling());
                }
                if (receipt.header() != null) {
                    Event event = unfinal.remove(receipt.stamp());
                    if (event == null) {
                        throw new Violation(
                                "cut " + cut.number() + " holds an event that nobody stamped, or holds it again");
                    }
                    commands.add(event);
                }
            }
            cuts.add(new Settled(cut.hash(), oracle().run(finalCut() + 1, commands, rulings)));
            onFinal.accept(cut);
        }
        return cuts.get((int) (cut.number() - firstCut) - 1);
    }

    /** One mirror's listener. */
    public final class Witness implements Listener {
        private final String mirror;
        private final Set<EmittedEffect> tentative = new LinkedHashSet<>();
        private final Queue<Stamp> own = new ArrayDeque<>();
        private long finalCut;

        /** Cuts up to this one were settled elsewhere. Negative from a load until the epoch is known. */
        private long givenThrough;

        private Witness(String mirror) {
            this.mirror = mirror;
        }

        public long finalCut() {
            return finalCut;
        }

        @Override
        public void stamped(Event event) {
            unfinal.put(event.stamp(), event);
            own.add(event.stamp());
        }

        @Override
        public void loaded(Cut last) {
            finalCut = last.number();
            require(
                    finalCut == firstCut
                            || (finalCut <= Audit.this.finalCut()
                                    && cuts.get((int) (finalCut - firstCut) - 1).hash == last.hash()),
                    "loaded a world that was never final");
            tentative.clear();
            own.clear();
            givenThrough = -1;
        }

        @Override
        public void entered(Epoch epoch) {
            boolean isLatest = epochs.ceilingKey(epoch.number()) == null;
            Epoch known = epochs.putIfAbsent(epoch.number(), epoch);
            boolean undoes = known == null && epoch.startCut() < Audit.this.finalCut();
            forked |= mayFork && (undoes || (known != null && !known.equals(epoch)));
            require(!(undoes && isLatest), "entered an epoch that undoes final cuts");
            require(
                    known == null || known.equals(epoch),
                    "entered another epoch " + epoch.number() + " than others did");
            decided.addAll(epoch.rulings());

            givenThrough = givenThrough < 0 ? epoch.startCut() : givenThrough;
        }

        @Override
        public void failed(String what, Exception cause) {
            onFailure.accept(what, cause);
        }

        @Override
        public void ranAway(String room, Runaway runaway, boolean isRule) {
            if (!isRule) {
                onFailure.accept("room \"" + room + "\"", runaway);
            }
        }

        @Override
        public void settled(Cut cut) {
            receiptsByHash.put(cut.hash(), cut.receipts());
        }

        @Override
        public void tentative(EmittedEffect effect) {
            require(tentative.add(effect), "announced an effect twice");
        }

        @Override
        public void retracted(EmittedEffect effect) {
            require(tentative.remove(effect), "retracted an effect that it had not announced");
        }

        @Override
        public void finalized(Cut cut, long gameMicros) {
            if (forked) {
                return;
            }
            require(cut.number() == finalCut + 1, "went on to cut " + cut.number());
            finalCut = cut.number();
            Settled settled = expect(cut);
            Map<SequentialOracle.Place, Optional<Value>> changes = new LinkedHashMap<>();
            cut.changes()
                    .forEach(change -> changes.put(
                            new SequentialOracle.Place(
                                    change.room(), change.row().key()),
                            Optional.ofNullable(change.row().value())));
            Map<Stamp, Outcome> outcomes = new LinkedHashMap<>();
            cut.receipts()
                    .forEach(receipt -> outcomes.put(
                            receipt.stamp(),
                            receipt.outcome() == Outcome.SKIPPED ? Outcome.APPLIED : receipt.outcome()));

            require(changes.equals(settled.expected.changes()), "has another state than one machine");
            require(cut.effects().equals(settled.expected.effects()), "has other effects than one machine");
            require(cut.hash() == settled.hash, "has another hash than was reported before");
            if (finalCut <= givenThrough) {
                return;
            }
            require(
                    List.copyOf(outcomes.entrySet())
                            .equals(List.copyOf(settled.expected.outcomes().entrySet())),
                    "has other outcomes than one machine");
            while (!own.isEmpty() && own.element().cut() <= finalCut) {
                require(outcomes.containsKey(own.remove()), "lost an event of its own");
            }
            cut.effects().forEach(effect -> require(tentative.remove(effect), "made an effect final unannounced"));
            require(
                    tentative.stream().allMatch(effect -> effect.id().micros() >= Cuts.micros(finalCut)),
                    "left an effect tentative");
        }

        @Override
        public void diverged(String peer, long cut, String firstDifference) {
            require(false, "disagrees with " + peer + " on cut " + cut + ", first in " + firstDifference);
        }

        private void require(boolean holds, String otherwise) {
            if (!holds && !forked) {
                throw new Violation("at cut " + finalCut + ", " + mirror + " " + otherwise);
            }
        }
    }
}
