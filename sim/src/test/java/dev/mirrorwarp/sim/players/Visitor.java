package dev.mirrorwarp.sim.players;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.sim.SimulatedSocket;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.client.Effect;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Player;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.client.Status;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A simulated player of {@link Bazaar}, and all that they have heard. */
final class Visitor {
    final SimulatedPlayer driver;
    final Player player;
    final List<Effect<?>> effects = new ArrayList<>();
    final List<Status> statuses = new ArrayList<>();
    final List<Bytes> messages = new ArrayList<>();
    int missedEffects;

    Visitor(Plan plan, Function<Plan, SimulatedPlayer> start) {
        driver = start.apply(plan.onEffect(Bazaar.Bought.class, effects::add)
                .onEffect(Bazaar.Said.class, effects::add)
                .onStatus(statuses::add)
                .onMissedEffects(() -> missedEffects++));
        driver.tap(messages::add);
        player = driver.player();
    }

    List<Receipt> send(Record command) {
        return driver.send(command);
    }

    <K, V> Map<K, V> scan(Table<K, V> table) {
        return player.view().scan(table);
    }

    Status status() {
        return player.status();
    }

    String home() {
        return player.welcome().orElseThrow().mirror();
    }

    String room() {
        return player.welcome().orElseThrow().room();
    }

    SimulatedSocket socket() {
        assertThat(driver.sockets()).hasSize(1);
        return driver.sockets().get(0);
    }

    List<Record> heard(Effect.Stage stage) {
        return effects.stream()
                .filter(effect -> effect.stage() == stage)
                .<Record>map(Effect::value)
                .toList();
    }

    /** Every byte that a mirror has written to this player, as text to search. */
    String bytes() {
        return messages.stream()
                .map(message -> new String(message.toArray(), ISO_8859_1))
                .collect(Collectors.joining());
    }

    List<Op> ops() {
        return messages.stream()
                .map(ServerMessage::decode)
                .flatMap(message ->
                        message instanceof ServerMessage.Update update ? update.ops().stream() : Stream.empty())
                .toList();
    }
}
