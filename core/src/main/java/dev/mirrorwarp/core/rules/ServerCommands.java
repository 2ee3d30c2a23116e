package dev.mirrorwarp.core.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Rejection;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.core.event.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Commands from a game's backend. Each has a key, and applies once however often and wherever it is submitted: its answer
 * is a row under that key, which a second copy finds. The key travels where a player's name would.
 */
public final class ServerCommands {
    /** How long a key is remembered, in game time. */
    public static final Duration MEMORY = Duration.ofDays(1);

    /** Takes a player out of the room, as if they had left. */
    public record Kick(PlayerId player) {}

    /**
     * What became of an order.
     *
     * @param digest of the command, to tell a repetition from another command under the same key
     * @param reason given by a rule that rejected it
     */
    public record Answer(long digest, Outcome outcome, String reason) {}

    @StoredAs("$Expire")
    record Expire(PlayerId key) {}

    public static final Table<PlayerId, Answer> ANSWERS = Table.of("$answers", PlayerId.class, Answer.class);

    private ServerCommands() {}

    static List<Definition.Command<?>> commands(GameRules rules, RoomLifecycle rooms) {
        List<Definition.Command<?>> commands = new ArrayList<>(rules.game().serverCommands());
        commands.add(new Definition.Command<>(
                Kick.class, null, (kick, world) -> rooms.kick(kick.player, (RuleContext) world)));
        return commands.stream()
                .<Definition.Command<?>>map(command -> once(command, rules, rooms))
                .toList();
    }

    static Definition.Timer<?> timer() {
        return new Definition.Timer<>(Expire.class, (expire, world) -> world.remove(ANSWERS, expire.key));
    }

    /** By name and not by number, which another version of the game may give to another type. */
    public static long digestOf(Record command, GameRules rules) {
        int type = rules.commands().numberOf(command);
        return Hashing.komihash5_0()
                .hashStream()
                .putString(rules.commands().nameOf(type))
                .putByteArray(rules.commands().codec(type).encode(command).toArray())
                .getAsLong();
    }

    private static <C extends Record> Definition.Command<C> once(
            Definition.Command<C> declared, GameRules rules, RoomLifecycle rooms) {
        return new Definition.Command<>(declared.type(), null, (command, world) -> {
            RuleContext run = (RuleContext) world;
            PlayerId key = run.player();
            if (run.has(ANSWERS, key)) {
                return;
            }
            Exception failure = run.regardless(null, same -> {
                if (!(command instanceof Kick)) {
                    rooms.open(run);
                }
                declared.rule().apply(command, run);
            });
            Outcome outcome = failure == null
                    ? Outcome.APPLIED
                    : failure instanceof Rejection ? Outcome.REJECTED : Outcome.FAILED;
            // Encoded and back, in case the game has cut a character in half.
            String reason = failure instanceof Rejection rejection
                    ? new String(rejection.reason().getBytes(UTF_8), UTF_8)
                    : "";
            run.put(ANSWERS, key, new Answer(digestOf(command, rules), outcome, reason));
            run.schedule(TimerRow.engineKeyOf("order " + key), MEMORY, new Expire(key));
        });
    }
}
