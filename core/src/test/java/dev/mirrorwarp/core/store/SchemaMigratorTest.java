package dev.mirrorwarp.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.wire.plain.UnfitException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SchemaMigratorTest {
    @Test
    void renamingsChainOverVersions() {
        Game.Builder game = declaring("c").renamed("a", "b").renamed("b", "c");

        assertThat(imported(game, 1, row("a", "Ada"))).containsExactly(row("c", "Ada"));
    }

    @Test
    void aRenamedTableCanBeDroppedLater() {
        Game.Builder game = declaring("c").renamed("a", "b").dropped("b");

        assertThat(imported(game, 1, row("a", "Ada"))).isEmpty();
    }

    @Test
    void renamingsInACircleLeadNowhere() {
        Game.Builder game = declaring("c").renamed("a", "b").renamed("b", "a");

        assertThatThrownBy(() -> imported(game, 1, row("a", "Ada"))).hasMessageContaining("no longer declares table a");
    }

    @Test
    void olderDataUnderANameThatIsInUseAgainIsRefused() {
        for (Game.Builder game :
                List.of(declaring("a", "b").renamed("a", "b"), declaring("a").dropped("a"))) {
            assertThatThrownBy(() -> imported(game, 1, row("a", "Ada")))
                    .isInstanceOf(UnfitException.class)
                    .hasMessageContaining("table a, but also declares it");
            assertThat(imported(game, 3, row("a", "Ada"))).containsExactly(row("a", "Ada"));
        }
    }

    @Test
    void aMigrationOfPlayersLeavesIdempotencyKeysAlone() {
        Game.Builder game = declaring("a")
                .migrate(
                        1,
                        PlayerId.class,
                        PlayerId.class,
                        old -> new PlayerId(old.name().toLowerCase(Locale.ROOT)));
        Map<String, Object> answer = Map.of(
                "room", "hall",
                "table", "$answers",
                "key", "Receipt-7",
                "value", Map.of("digest", 1L, "outcome", "APPLIED", "reason", ""));

        assertThat(imported(game, 1, row("a", "Ada"))).containsExactly(row("a", "ada"));
        assertThat(imported(game, 1, answer)).containsExactly(answer);
    }

    private static Game.Builder declaring(String... tables) {
        Game.Builder game = Game.builder("guild").version(3);
        for (String name : tables) {
            game.table(Table.of(name, PlayerId.class, Long.class));
        }
        return game;
    }

    private static Map<String, Object> row(String table, String player) {
        return Map.of("room", "hall", "table", table, "key", player, "value", 7L);
    }

    private static List<Map<String, Object>> imported(Game.Builder game, int version, Map<String, Object> item) {
        MemoryDisk disk = new MemoryDisk();
        Import world = new Import(game.build(), new Export.Header("guild", version, 1), disk, "milan", new Random(1));
        world.add(item);
        world.commit();
        List<Map<String, Object>> items = new ArrayList<>();
        new Export(disk).forEach(items::add);
        return items;
    }
}
