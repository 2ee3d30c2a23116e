package dev.mirrorwarp.wire.plain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.internal.Evolution;
import dev.mirrorwarp.api.internal.Evolution.Migration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FitterTest {
    enum Suit {
        SPADES
    }

    sealed interface Piece {}

    record Pawn(int file) implements Piece {
        Pawn {
            if (file < 0) {
                throw new IllegalArgumentException("off the board");
            }
        }
    }

    record Bag(Optional<Set<Integer>> set, Optional<Map<Integer, Integer>> map, Optional<Optional<Integer>> twice) {}

    record Purse(long coins) {}

    record OldHero(Purse money) {}

    record Hero(Purse purse) {}

    record Guild(List<Hero> heroes) {}

    private static final Map<String, Object> THREE = Map.of("coins", 3);

    private final Fitter unchanged = fitter(1);

    @Test
    void scalarsThatDoNotFitAreRefused() {
        expectRefusal(null, Integer.class, "must be a number");
        expectRefusal("1", Double.class, "must be a number");
        expectRefusal(1, Boolean.class, "must be true or false");
        expectRefusal(1, String.class, "must be text");
        expectRefusal(1.5, Long.class, "fits a long, not 1.5");
        expectRefusal(1L << 31, Integer.class, "fits an int");
        expectRefusal(1e39, Float.class, "must be a finite number");
        expectRefusal("CLUBS", Suit.class, "must be one of [SPADES], not CLUBS");
        expectRefusal("seven", Id.class, "must be an id");
        expectRefusal(7, PlayerId.class, "must be a player's name");
    }

    @Test
    void onlyStoredDataMayHoldNaN() {
        assertThat(unchanged.fit("NaN", Double.class)).isNaN();
        assertThatThrownBy(() -> Fitter.forRequests().fit("NaN", Double.class)).hasMessageContaining("finite");
    }

    @Test
    void aRequestsLongIsNeverRounded() {
        Fitter fitter = Fitter.forRequests();
        assertThat(fitter.fit(1e15, Long.class)).isEqualTo(1_000_000_000_000_000L);
        assertThat(fitter.fit(9_007_199_254_740_993L, Long.class)).isEqualTo(9_007_199_254_740_993L);
        assertThatThrownBy(() -> fitter.fit(Double.valueOf("-9007199254740993.0"), Long.class))
                .hasMessageContaining("no decimal point");
    }

    @Test
    void recordsThatDoNotFitAreRefused() {
        expectRefusal(List.of(), Pawn.class, "must be an object");
        expectRefusal(Map.of(), Pawn.class, "Pawn.file is missing, and has no default");
        expectRefusal(Map.of("file", 1, "rank", 2), Pawn.class, "Pawn has no field rank");
        expectRefusal(Map.of("file", -1), Pawn.class, "is refused: off the board");
        expectRefusal(Map.of("file", 1), Piece.class, "Piece.case must be one of [Pawn]");
    }

    @Test
    void containersThatWouldLoseSomethingAreRefused() {
        expectRefusal(Map.of("set", 1), Bag.class, "Bag.set must be a list");
        expectRefusal(Map.of("set", List.of(1, 1)), Bag.class, "twice");
        expectRefusal(Map.of("map", List.of(List.of(1))), Bag.class, "[key, value] pairs");
        expectRefusal(Map.of("map", List.of(List.of(1, 2), List.of(1, 3))), Bag.class, "twice");
        expectRefusal(Map.of("twice", Map.of("other", 1)), Bag.class, "only the field value");
    }

    @Test
    void aDefaultFillsOnlyAFieldThatIsMissing() {
        Evolution.Default one = new Evolution.Default(Pawn.class, "file", 1);
        Fitter fitter = new Fitter(new Evolution(List.of(one), List.of(), Map.of(), Set.of()), 1);

        assertThat(fitter.fit(Map.of(), Pawn.class)).isEqualTo(new Pawn(1));
        assertThat(fitter.fit(Map.of("file", 0), Pawn.class)).isEqualTo(new Pawn(0));
        assertThat(fitter.fit(Map.of(), Bag.class))
                .isEqualTo(new Bag(Optional.empty(), Optional.empty(), Optional.empty()));
    }

    @Test
    void migrationsChainFromTheVersionThatWrote() {
        Migration<?, ?>[] all = {tenfold(2), wrap(1), tenfold(3)};

        assertThat(fitter(1, all).fit(3, Purse.class)).isEqualTo(new Purse(300));
        assertThat(fitter(3, all).fit(THREE, Purse.class)).isEqualTo(new Purse(30));
        assertThat(fitter(4, all).fit(THREE, Purse.class)).isEqualTo(new Purse(3));
    }

    @Test
    void whatAnOldTypeHoldsIsMigratedFirst() {
        assertThat(fitter(1, rename(1), tenfold(1)).fit(Map.of("money", THREE), Hero.class))
                .isEqualTo(new Hero(new Purse(30)));
        assertThat(fitter(1, rename(2), tenfold(1)).fit(Map.of("money", THREE), Hero.class))
                .isEqualTo(new Hero(new Purse(30)));
        assertThat(fitter(1, rename(1), wrap(2)).fit(Map.of("money", 3), Hero.class))
                .isEqualTo(new Hero(new Purse(3)));
    }

    @Test
    void anOldTypeMayHoldTheNewOne() {
        Migration<?, ?> unwrap = new Migration<>(1, Hero.class, Purse.class, Hero::purse);

        assertThat(fitter(1, unwrap).fit(Map.of("purse", THREE), Purse.class)).isEqualTo(new Purse(3));
    }

    @Test
    void skippingAVersionIsRefusedWhereItWouldMissAMigration() {
        Migration<?, ?> found =
                new Migration<>(1, Long.class, Guild.class, coins -> new Guild(List.of(new Hero(new Purse(coins)))));

        assertThatThrownBy(() -> fitter(1, found, tenfold(2)).fit(3, Guild.class))
                .isInstanceOf(UnfitException.class)
                .hasMessageContaining("upgrade to version 2 first");
        assertThat(fitter(2, found, tenfold(2)).fit(Map.of("heroes", List.of(Map.of("purse", THREE))), Guild.class))
                .isEqualTo(new Guild(List.of(new Hero(new Purse(30)))));
    }

    @Test
    void aConversionThatFailsIsNamed() {
        assertThatThrownBy(() -> fitter(1, new Migration<>(1, Integer.class, Pawn.class, Pawn::new))
                        .fit(-1, Pawn.class))
                .isInstanceOf(UnfitException.class)
                .hasMessageContainingAll("the migration of Pawn threw", "off the board");
    }

    private static Migration<?, ?> wrap(int version) {
        return new Migration<>(version, Long.class, Purse.class, Purse::new);
    }

    private static Migration<?, ?> tenfold(int version) {
        return new Migration<>(version, Purse.class, Purse.class, purse -> new Purse(10 * purse.coins));
    }

    private static Migration<?, ?> rename(int version) {
        return new Migration<>(version, OldHero.class, Hero.class, old -> new Hero(old.money));
    }

    private static Fitter fitter(int writtenVersion, Migration<?, ?>... migrations) {
        return new Fitter(new Evolution(List.of(), List.of(migrations), Map.of(), Set.of()), writtenVersion);
    }

    private void expectRefusal(Object plain, Class<?> type, String cause) {
        assertThatThrownBy(() -> unchanged.fit(plain, type))
                .isInstanceOf(UnfitException.class)
                .hasMessageContaining(cause);
    }
}
