package dev.mirrorwarp.sim.players;

import static dev.mirrorwarp.sim.players.Bazaar.POSITION;
import static dev.mirrorwarp.sim.players.Bazaar.SPEED;
import static dev.mirrorwarp.sim.players.Venue.A;
import static dev.mirrorwarp.sim.players.Venue.ADA;
import static dev.mirrorwarp.sim.players.Venue.B;
import static dev.mirrorwarp.sim.players.Venue.BO;
import static dev.mirrorwarp.sim.players.Venue.ROOM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.sim.players.Bazaar.Crash;
import dev.mirrorwarp.sim.players.Bazaar.Move;
import dev.mirrorwarp.sim.players.Bazaar.Say;
import dev.mirrorwarp.sim.players.Bazaar.Walk;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.client.Receipt.Fate;
import dev.mirrorwarp.wire.client.Status;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.ClientMessage.Mode;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
    private final Venue venue = new Venue();
    private final Visitor ada = venue.join(ADA, A);

    @ParameterizedTest
    @ValueSource(ints = {10, 50, 200})
    void floodingMovesGainsNoSpeed(int pauseMillis) {
        for (int millis = 0; millis < 4_000; millis += pauseMillis) {
            ada.send(new Walk(ada.player.view().find(POSITION, ADA).orElse(0.0) + 2));
            venue.run(pauseMillis);
        }
        venue.settle();

        assertThat(venue.finalState().get(POSITION, ADA)).isBetween(3.5 * SPEED, 4.1 * SPEED);
    }

    @Test
    void reconnectingEarnsNoTime() {
        venue.settle();
        assertThat(venue.await(ada.send(new Walk(4))).fate()).isEqualTo(Fate.FINAL);

        assertThat(venue.await(venue.join(ADA, B).send(new Walk(8))).refusal()).contains(Refusal.DENIED);
    }

    @Test
    void commandsOverTheRateLimitAreRefused() {
        venue.run(2_000);

        List<List<Receipt>> burst =
                IntStream.range(0, 300).mapToObj(n -> ada.send(new Move(n))).toList();

        List<Optional<Refusal>> refusals =
                burst.stream().map(receipts -> venue.await(receipts).refusal()).toList();
        assertThat(refusals.subList(0, 235)).containsOnly(Optional.empty());
        assertThat(refusals.subList(240, 300)).containsOnly(Optional.of(Refusal.TOO_FAST));
        assertThat(ada.status()).isEqualTo(Status.PLAYING);
    }

    @Test
    void clientFarOverTheRateLimitIsDismissed() {
        IntStream.range(0, 3_000).forEach(n -> ada.socket().inject(new ClientMessage.Ping(0).encode()));

        assertThat(venue.awaitEnd(ada)).isEqualTo(Farewell.FLOODING);
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
    void numbersThatAreNotFiniteAreRefused(double x) {
        assertThat(venue.await(ada.send(new Walk(x))).refusal()).contains(Refusal.INVALID);
    }

    @Test
    void undeclaredAndEngineCommandsAreRefused() {
        record Cheat() {}

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ada.send(new Cheat()))
                .withMessage("the game has no command Cheat");
        assertThatIllegalArgumentException().isThrownBy(() -> ada.send(new RoomLifecycle.Pass()));

        long number = ada.player.welcome().orElseThrow().nextNumber();
        int pass = venue.rules().commands().numberOf(new RoomLifecycle.Pass());
        ada.socket().inject(new ClientMessage.Command(number, pass, Bytes.EMPTY).encode());
        ada.socket().inject(new ClientMessage.Command(number + 1, 999, Bytes.EMPTY).encode());
        venue.settle();

        assertThat(ada.ops())
                .filteredOn(Op.Refused.class::isInstance)
                .containsExactly(
                        new Op.Refused(number, number, Refusal.INVALID, "there is no such command"),
                        new Op.Refused(number + 1, number + 1, Refusal.INVALID, "there is no such command"));
    }

    @Test
    void commandTooLargeToSendIsRefusedByTheClient() {
        assertThat(ada.send(new Say("x".repeat(ClientMessage.MAX_COMMAND_BYTES))))
                .extracting(Receipt::refusal)
                .containsExactly(Optional.of(Refusal.INVALID));
    }

    @Test
    void whatARuleThrowsStaysOnTheServer() {
        assertThat(venue.await(ada.send(new Crash())).refusal()).contains(Refusal.FAILED);
        assertThat(ada.bytes()).doesNotContain("hunter2");
    }

    static Stream<Bytes> badMessages() {
        return Stream.of(
                Bytes.EMPTY,
                new ClientMessage.Join("bo", ROOM, Mode.JOIN, 1, 0, null).encode(),
                new ClientMessage.Command(0, 0, Bytes.EMPTY).encode(),
                new ClientMessage.Command(1L << 52, 0, Bytes.EMPTY).encode());
    }

    @ParameterizedTest
    @MethodSource("badMessages")
    void badMessageEndsThatConnectionAlone(Bytes message) {
        Visitor bo = venue.join(BO, A);

        ada.socket().inject(message);

        assertThat(venue.awaitEnd(ada)).isEqualTo(Farewell.BAD_MESSAGE);
        assertThat(venue.await(bo.send(new Move(1))).fate()).isEqualTo(Fate.FINAL);
    }
}
