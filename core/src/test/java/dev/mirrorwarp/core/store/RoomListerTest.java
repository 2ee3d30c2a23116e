package dev.mirrorwarp.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Receipts;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.RoomHealth;
import dev.mirrorwarp.core.store.RoomLister.Listing;
import dev.mirrorwarp.core.store.RoomLister.Query;
import dev.mirrorwarp.core.store.RoomLister.Status;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoomListerTest {
    private enum Fate {
        OPEN,
        QUARANTINED,
        /** It still has rows of the engine's, such as the answer to the command that closed it. */
        CLOSED
    }

    private static final class CountingDisk implements Disk {
        final MemoryDisk disk = new MemoryDisk();
        long work;

        @Override
        public List<Item> read(Space space, Bytes from, @Nullable Bytes before, int limit) {
            List<Item> items = disk.read(space, from, before, limit);
            work += 1 + items.size();
            return items;
        }

        @Override
        public long write(List<Write> batch) {
            return disk.write(batch);
        }

        @Override
        public long durable() {
            return disk.durable();
        }

        @Override
        public void sync() {}
    }

    private static final GameRules RULES = rules();
    private static final KindRules DEFAULT = RULES.kindOf("");
    private static final KindRules MATCH = RULES.kindOf("match:");
    private static final KindRules PROFILE = RULES.kindOf("profile:");
    private static final Value NOBODY = new Value(Codec.of(Integer.class).encode(0), null);
    private static final Value STOPPED = new Value(
            Codec.of(RoomHealth.class).encode(new RoomHealth(Optional.of("a loop"), 0, 0, 0, 0, 0, Optional.empty())),
            null);

    private final CountingDisk disk = new CountingDisk();
    private final RoomIndex index = new RoomIndex(disk);
    private final Map<String, Fate> fates = new TreeMap<>(Comparator.comparing(RoomLister::utf8));
    private final List<UnfoldedCut> unfolded = new ArrayList<>();
    private final Set<String> awake = new HashSet<>();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void thePagesOfAnyQueryHoldEachOfItsRoomsOnceAndInOrder(int seed) {
        Random random = new Random(seed);
        List<String> starts = List.of("match:", "profile:", "match", "match;", "other:", "é", "😀", "\uffee", "z");
        for (int step = 0; step < 2_000; step++) {
            String room = starts.get(random.nextInt(starts.size())) + Integer.toString(random.nextInt(400), 7);
            change(room, Fate.values()[random.nextInt(10) / 4], step < 1_950);
            if (random.nextInt(4) == 0) {
                awake.add(room);
            }
        }

        for (String prefix : List.of("", "m", "1", "match:2", "😀", "none")) {
            for (KindRules kind : Arrays.asList(null, DEFAULT, MATCH, PROFILE)) {
                for (Status status : Arrays.asList(null, Status.AWAKE, Status.ASLEEP, Status.QUARANTINED)) {
                    Query query = new Query(prefix, kind, status);
                    assertThat(all(query, 20 + random.nextInt(300)))
                            .as("%s", query)
                            .isEqualTo(fates.keySet().stream()
                                    .filter(room -> matches(room, query))
                                    .toList());
                }
            }
        }
    }

    @Test
    void aPageCostsItsOwnLengthHoweverManyRoomsThereAre() {
        for (int number = 0; number < 20_000; number++) {
            change("profile:" + number, Fate.OPEN, true);
            change("match:" + number, Fate.OPEN, true);
            change("match:" + number, Fate.CLOSED, true);
        }
        List.of("attic", "match:last", "yard").forEach(room -> change(room, Fate.OPEN, true));
        change("profile:9999", Fate.QUARANTINED, true);
        awake.add("profile:9998");

        Map.of(
                        new Query("", null, null), 50,
                        new Query("", null, Status.ASLEEP), 50,
                        new Query("", null, Status.AWAKE), 1,
                        new Query("", null, Status.QUARANTINED), 1,
                        new Query("", DEFAULT, null), 2,
                        new Query("", MATCH, null), 1,
                        new Query("1999", PROFILE, null), 11,
                        new Query("none", null, null), 0)
                .forEach((query, rooms) -> {
                    disk.work = 0;
                    assertThat(lister().page(query, Bytes.EMPTY, 50).rooms()).hasSize(rooms);
                    assertThat(disk.work)
                            .as("reads and rows read for %s", query)
                            .isLessThan(600);
                });
    }

    @Test
    void halfOfACharacterIsNoPrefix() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Query("😀".substring(0, 1), null, null));
    }

    private boolean matches(String room, Query query) {
        Status status = fates.get(room) == Fate.QUARANTINED
                ? Status.QUARANTINED
                : awake.contains(room) ? Status.AWAKE : Status.ASLEEP;
        return fates.get(room) != Fate.CLOSED
                && room.startsWith(query.prefix())
                && (query.kind() == null || query.kind() == RULES.kindOf(room))
                && (query.status() == null || query.status() == status);
    }

    private List<String> all(Query query, int limit) {
        List<String> names = new ArrayList<>();
        for (Bytes from = Bytes.EMPTY; from != null; ) {
            RoomLister.Page page = lister().page(query, from, limit);
            page.rooms().stream().map(Listing::name).forEach(names::add);
            from = page.next();
            assertThat(
                            from == null
                                    ? page.rooms().size() <= limit
                                    : page.rooms().size() == limit)
                    .as("only the last page is short")
                    .isTrue();
        }
        return names;
    }

    private RoomLister lister() {
        return new FinalSnapshot(1, disk, Disk.Space.ROWS_A, unfolded, RULES).rooms(awake);
    }

    /** Changes a room on the disk, or else in a final cut that the disk has yet to get. */
    private void change(String room, Fate fate, boolean folded) {
        Cut.RoomChange change = new Cut.RoomChange(room, summaryOf(fates.put(room, fate)), summaryOf(fate));
        List<Cut.Change> rows = List.of(
                new Cut.Change(room, new Row(new Key(Key.OCCUPANCY, Bytes.EMPTY), fate == Fate.CLOSED ? null : NOBODY)),
                new Cut.Change(room, new Row(Key.ROOM_HEALTH, fate == Fate.QUARANTINED ? STOPPED : null)));
        if (folded) {
            List<Disk.Write> batch = new ArrayList<>();
            rows.forEach(row -> batch.add(WorldStore.writeOf(row, Disk.Space.ROWS_A)));
            index.write(change, batch);
            disk.write(batch);
        } else {
            unfolded.add(new UnfoldedCut(new Cut(1, 0, 0, rows, List.of(change), List.of(), Receipts.NONE)));
        }
    }

    private static RoomSummary summaryOf(@Nullable Fate fate) {
        return fate == null
                ? RoomSummary.EMPTY
                : new RoomSummary(1, RoomSummary.NEVER, 0, fate != Fate.CLOSED, fate == Fate.QUARANTINED);
    }

    private static GameRules rules() {
        Table<Integer, Integer> gold = Table.of("gold", Integer.class, Integer.class);
        Game.Builder game = Game.builder("rooms").table(gold);
        game.kind("match").table(gold);
        game.kind("profile").table(gold);
        return new GameRules(game.build(), () -> new Secret(new byte[Secret.MIN_BYTES]));
    }
}
