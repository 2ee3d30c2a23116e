package dev.mirrorwarp.story.check;

import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.story.stage.Director;
import dev.mirrorwarp.story.stage.Stage;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** A room in memory, which can be saved and put back cheaply. */
final class MemoryWorld extends FactsOnlyWorld {
    /** A saved room. Two with one {@code hash} play alike. */
    @SuppressWarnings("ArrayRecordComponent") // It is compared by its hash.
    record Saved(int[] codes, Timers timers, long rowHash, long hash) {
        static final Saved EMPTY = new Saved(new int[0], Timers.NONE, 0, 0);
    }

    private final RowCodes rows;
    private final Relevance relevance;
    private final Consumer<Stage.Visit> onVisit;

    /** Whether each visit matters. One that does not is stored in no state, and counts as made from its first time on. */
    private final Map<Object, Boolean> visits = new HashMap<>();

    private int[] codes = new int[0];
    private boolean shared;
    private long rowHash;

    Timers timers = Timers.NONE;

    /** Whether a rule has asked for the director. */
    boolean cued;

    /** The reads and writes so far, and those of the writes that changed a row. */
    long accesses;

    long changes;

    MemoryWorld(RowCodes rows, Relevance relevance, Consumer<Stage.Visit> onVisit) {
        this.rows = rows;
        this.relevance = relevance;
        this.onVisit = onVisit;
    }

    void load(Saved saved) {
        codes = saved.codes;
        timers = saved.timers;
        rowHash = saved.rowHash;
        shared = true;
    }

    Saved save() {
        shared = true;
        return new Saved(codes, timers, rowHash, rowHash + timers.hash(any -> true));
    }

    @Override
    public <K, V> Optional<V> find(Table<K, V> table, K key) {
        accesses++;
        RowCodes.Slot slot = rows.slotsOf(table).get(key);
        if (slot == null) {
            boolean made = table.equals(Stage.VISITS) && visits.containsKey(key);
            return made ? Optional.of(table.valueType().cast(true)) : Optional.empty();
        }
        return Optional.ofNullable(table.valueType().cast(rows.valueOf(codeAt(slot))));
    }

    @Override
    public <K, V> Map<K, V> scan(Table<K, V> table) {
        return scan(table, (key, value) -> true);
    }

    @Override
    public <K, V, B> Map<K, V> scan(Index<K, V, B> index, B bucket) {
        return scan(index.table(), (key, value) -> index.bucketOf(key, value).equals(bucket));
    }

    @Override
    public <K, V> void put(Table<K, V> table, K key, V value) {
        if (key instanceof Stage.Visit visit && !visits.computeIfAbsent(visit, any -> noteFirst(visit))) {
            return;
        }
        RowCodes.Slot slot = rows.slotFor(table, key);
        write(slot, value.equals(table.fallback().orElse(null)) ? RowCodes.ABSENT : rows.codeFor(slot, value));
    }

    @Override
    public <K> void remove(Table<K, ?> table, K key) {
        write(rows.slotFor(table, key), RowCodes.ABSENT);
    }

    /** The director comes straight after each change, and takes no time. */
    @Override
    public void schedule(Duration delay, Record timer) {
        if (timer instanceof Director.Cue) {
            cued = true;
        } else {
            timers = timers.with(new Timers.Pending("", delay.toMillis(), 0, timer));
        }
    }

    @Override
    public void repeat(String name, Duration period, Record timer) {
        if (!(timer instanceof Director.Cue)) {
            timers = timers.with(new Timers.Pending(name, period.toMillis(), period.toMillis(), timer));
        }
    }

    @Override
    public void cancel(String name) {
        timers = timers.without(each -> each.name().equals(name));
    }

    private boolean noteFirst(Stage.Visit visit) {
        onVisit.accept(visit);
        return relevance.matters(visit);
    }

    /** The keys of the tables that the rules scan are text. */
    private <K, V> Map<K, V> scan(Table<K, V> table, BiPredicate<K, V> wanted) {
        Map<K, V> found = new TreeMap<>();
        for (RowCodes.Slot slot : rows.slotsOf(table).values()) {
            accesses++;
            K key = table.keyType().cast(slot.key);
            V value = table.valueType().cast(rows.valueOf(codeAt(slot)));
            if (value != null && wanted.test(key, value)) {
                found.put(key, value);
            }
        }
        return found;
    }

    private int codeAt(RowCodes.Slot slot) {
        return slot.index < codes.length ? codes[slot.index] : RowCodes.ABSENT;
    }

    private void write(RowCodes.Slot slot, int code) {
        accesses++;
        int old = codeAt(slot);
        if (old == code) {
            return;
        }
        if (shared || slot.index >= codes.length) {
            codes = Arrays.copyOf(codes, rows.slotCount());
            // The copy is what a state costs in memory, which the bound must limit too.
            accesses += codes.length / 4;
            shared = false;
        }
        codes[slot.index] = code;
        rowHash += rows.hashOf(code) - rows.hashOf(old);
        changes++;
    }
}
