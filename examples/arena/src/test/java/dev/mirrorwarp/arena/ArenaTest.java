package dev.mirrorwarp.arena;

import static dev.mirrorwarp.arena.Arena.FIELD;
import static dev.mirrorwarp.arena.Arena.FIGHTERS;
import static dev.mirrorwarp.arena.Arena.POSES;
import static dev.mirrorwarp.arena.Match.ADA;
import static dev.mirrorwarp.arena.Match.BO;
import static dev.mirrorwarp.arena.Match.CY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mirrorwarp.arena.Arena.Move;
import dev.mirrorwarp.arena.Arena.Pose;
import dev.mirrorwarp.arena.Rounds.Score;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Verdict;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArenaTest {
    private final Match match = new Match();

    @Test
    void aMoveInFlightCannotUndoARespawn() {
        faceEachOther();
        wound();
        // Bo's home hears of his death only after he has respawned, and takes his moves all the while.
        match.slowTo(2_200);
        match.shoot(ADA, 0);
        for (int step = 1; step <= 21; step++) {
            match.run(100);
            match.play(BO, moveTo(300, 70 + step));
        }
        match.run(7_000);

        assertThat(match.effects(Weapons.Killed.class)).containsExactly(new Weapons.Killed(ADA, BO));
        assertThat(match.outcomes()).filteredOn(Outcome.VOIDED::equals).hasSize(21);
        assertThat(match.placeOf(BO)).isIn(Field.SPAWNS);
    }

    @Test
    void floodingMovesGainsNoSpeed() {
        match.walkFromSpawn(ADA);
        double x = 70;
        for (int millis = 0; millis < 2_000; millis++) {
            match.run(1);
            x += match.submit(ADA, moveTo(x + 5, 70)) == Verdict.ACCEPTED ? 5 : 0;
        }
        match.settle();

        double seconds = 2 + Arena.BUNCHING.toMillis() / 1e3;
        assertThat(match.placeOf(ADA).x() - 70).isBetween(2 * FIELD.speed(), seconds * Arena.SPEED_LIMIT);
    }

    @Test
    void nobodyWalksIntoAWallOrThroughOne() {
        match.walkFromSpawn(ADA, new Point(260, 120));

        assertThat(match.submit(ADA, moveTo(260, 130))).isEqualTo(Verdict.DENIED);
        assertThat(match.submit(ADA, moveTo(260, 200))).isEqualTo(Verdict.DENIED);
        assertThat(match.submit(ADA, moveTo(Double.MAX_VALUE, -Double.MAX_VALUE)))
                .isEqualTo(Verdict.DENIED);
        assertThat(match.submit(ADA, moveTo(260, 40))).isEqualTo(Verdict.ACCEPTED);
    }

    @Test
    void aRacedPickupHasOneOwner() {
        match.walkFromSpawn(ADA, new Point(470, 70), new Point(470, 380), new Point(580, 380));
        match.walkFromSpawn(BO, new Point(730, 70), new Point(730, 380), new Point(620, 380));

        match.play(BO, new Pickups.Grab(Pickups.CENTRE));
        match.run(30);
        match.play(ADA, new Pickups.Grab(Pickups.CENTRE));
        match.settle();

        assertThat(match.effects(Pickups.Taken.class))
                .containsExactly(new Pickups.Taken(BO, Pickups.CENTRE, Pickups.Kind.GEM));
        assertThat(match.retracted()).containsExactly(new Pickups.Taken(ADA, Pickups.CENTRE, Pickups.Kind.GEM));
        assertThat(match.rows(Rounds.SCORES)).isEqualTo(Map.of(BO, Score.GEM));
    }

    @Test
    void aPickupCannotBeGrabbedFromAfar() {
        assertThat(match.submit(ADA, new Pickups.Grab(Pickups.CENTRE))).isEqualTo(Verdict.DENIED);
    }

    @Test
    void theHomeDecidesWhomAShotHit() {
        faceEachOther();
        Weapons.Beam claimed = new Weapons.Beam(ADA, match.placeOf(ADA), match.placeOf(BO), Optional.of(BO));

        match.play(ADA, new Weapons.Shoot(StrictMath.PI, 0, Optional.of(claimed)));
        match.settle();

        assertThat(match.rows(FIGHTERS).get(BO).health()).isEqualTo(Arena.FULL_HEALTH);
    }

    @Test
    void floodingShotsGainsNoFirepower() {
        for (int millis = 0; millis < 10 * FIELD.reloadMs(); millis++) {
            match.submit(ADA, new Weapons.Shoot(0, 0, Optional.empty()));
            match.run(1);
        }
        match.settle();

        assertThat(match.effects(Weapons.Beam.class)).hasSizeBetween(10, 12);
    }

    @Test
    void aRocketBurstsOnTheFirstFighterInItsWay() {
        faceEachOther();

        match.play(ADA, new Weapons.Launch(0));
        match.run(FIELD.reloadMs());
        match.play(ADA, new Weapons.Launch(0));
        match.run(1_500);

        assertThat(match.effects(Weapons.Blast.class))
                .singleElement()
                .satisfies(blast -> assertThat(blast.at().x()).isCloseTo(300 - FIELD.radius(), within(2.0)));
        assertThat(match.rows(FIGHTERS).get(BO).health()).isBetween(1, 30);
        assertThat(match.rows(Weapons.ROCKETS)).isEmpty();
    }

    @Test
    void aNewRoundClearsTheScoresAndRespawnsEveryone() {
        faceEachOther();
        wound();
        match.shoot(ADA, 0);
        match.settle();
        assertThat(match.rows(Rounds.SCORES)).isEqualTo(Map.of(ADA, Score.KILL, BO, Score.DEATH));
        assertThat(match.rows(POSES)).containsOnlyKeys(ADA);

        match.run(Rounds.LENGTH.plus(Rounds.PAUSE).toMillis());

        assertThat(match.rows(Rounds.ROUND).get(Arena.ONLY).number()).isEqualTo(2);
        assertThat(match.rows(Rounds.SCORES)).isEmpty();
        assertThat(match.rows(POSES).values()).hasSize(2).map(Pose::at).isSubsetOf(Field.SPAWNS);
    }

    @Test
    void nobodyWinsWithoutAPoint() {
        faceEachOther();
        wound();
        match.shoot(ADA, 0);
        match.join(CY);
        match.leave(ADA);

        match.runToTheRoundsEnd();

        assertThat(match.rows(Rounds.SCORES)).isEqualTo(Map.of(BO, Score.DEATH));
        assertThat(match.rows(Arena.PROFILES)).containsOnlyKeys(BO, CY);
        assertThat(match.rows(Rounds.ROUND).get(Arena.ONLY).winner()).isEmpty();
    }

    @Test
    void theGemStaysWhereItIsBetweenRounds() {
        match.walkFromSpawn(ADA, new Point(470, 70), new Point(470, 380), new Point(580, 380));
        match.runToTheRoundsEnd();

        match.play(ADA, new Pickups.Grab(Pickups.CENTRE));
        match.settle();

        assertThat(match.effects(Pickups.Taken.class)).isEmpty();
        assertThat(match.rows(Pickups.PICKUPS)).containsKey(Pickups.CENTRE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "a\nb", "a name of more than twenty-four characters"})
    void aNameMustFitOnTheScoreboard(String name) {
        assertThat(match.submit(ADA, new Arena.Enter(new Arena.Profile(name, 0))))
                .isEqualTo(Verdict.DENIED);
    }

    private void faceEachOther() {
        match.walkFromSpawn(ADA);
        match.walkFromSpawn(BO, new Point(300, 70));
    }

    /** Leaves Bo one shot from death. */
    private void wound() {
        for (int health = Arena.FULL_HEALTH; health > Weapons.BEAM_DAMAGE; health -= Weapons.BEAM_DAMAGE) {
            match.shoot(ADA, 0);
            match.run(FIELD.reloadMs());
        }
        match.settle();
    }

    private static Move moveTo(double x, double y) {
        return new Move(new Pose(new Point(x, y), 0));
    }
}
