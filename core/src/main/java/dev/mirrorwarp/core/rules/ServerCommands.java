package dev.mirrorwarp.core.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Rejection;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.wire.Bytes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Commands from a game's backend. Each has a key, and applies once however often and wherever it is submitted: its answer
 * is a row under that key, which a second copy finds. The key travels where a player's name would.
 */
public final class ServerCommands {
    /** How long a key is remembered, in game time. */
    public static final Duration MEMORY = Duration.ofDays(1);

    /** Takes a player out of the room, as if they had left. */
    public record Kick(PlayerId player) {}

    /** Closes the room, as a rule of its own could. */
    public record CloseRoom() {}

    /**
     * What became of a server command.
     *
     * @param digest of the command, to tell a repetition from another command under the same key
     * @param reason given by a rule that rejected it
     */
    public record Answer(long digest, Outcome outcome, String reason) {}

    @StoredAs("$Expire")
    record Expire(PlayerId key) {}

    public static final Table<PlayerId, Answer> ANSWERS = Table.of("$answers", PlayerId.class, Answer.class);

    /** Stored answers hold a digest of it. */
    private static final String KICK_NAME = "Kick";

    private ServerCommands() {}

    static EventHandler ofGame(EventHandler rule) {
        return once(new EventHandler(rule.type(), (payload, world) -> {
            RoomLifecycle.open(world);
            rule.run(payload, world);
        }));
    }

    /** The engine's own. */
    static List<EventHandler> commands() {
        List<EventHandler> commands = new ArrayList<>();
        commands.add(once(
                EventHandler.ofEngine(Kick.class, (kick, world) -> RoomLifecycle.kick(kick.player, world)),
                EventHandler.ofEngine(Kick.class, (kick, world) -> RoomLifecycle.keepOut(kick.player, world))));
        commands.add(once(EventHandler.ofEngine(Quarantine.Release.class, Quarantine::release)));
        commands.add(once(EventHandler.ofEngine(Quarantine.Delete.class, (delete, world) -> Quarantine.delete(world))));
        Bans.commands().forEach(command -> commands.add(once(command)));
        commands.add(once(Recordings.command()));
        commands.add(once(EventHandler.ofEngine(CloseRoom.class, (close, world) -> RoomLifecycle.closeNow(world))));
        return commands;
    }

    static EventHandler timer() {
        return EventHandler.ofEngine(Expire.class, (expire, world) -> world.remove(ANSWERS, expire.key));
    }

    /** Whether a quarantined room takes commands of this type. */
    public static boolean isForOperators(Class<?> type) {
        return type == Quarantine.Release.class || type == Quarantine.Delete.class;
    }

    public static long digestOf(Record command, GameRules rules) {
        return digestOf(
                command.getClass(),
                rules.commands().codec(rules.commands().numberOf(command)).encode(command));
    }

    /** By name and not by number, which another version of the game may give to another type. */
    private static long digestOf(Class<?> type, Bytes payload) {
        return Hashing.komihash5_0()
                .hashStream()
                .putString(type == Kick.class ? KICK_NAME : type.getSimpleName())
                // A release is the same one whichever cut its home has filled in.
                .putByteArray(type == Quarantine.Release.class ? new byte[0] : payload.toArray())
                .getAsLong();
    }

    static EventHandler once(EventHandler handler) {
        return once(handler, null);
    }

    private static EventHandler once(EventHandler handler, @Nullable EventHandler afterRejection) {
        return new EventHandler(handler.type(), (payload, world) -> {
            PlayerId key = world.player();
            // A quarantined room gives no answer, so that the same key can be used once it is released.
            if (world.has(ANSWERS, key) || (world.wasQuarantined() && !isForOperators(handler.type()))) {
                return;
            }
            Exception failure = world.regardless(null, () -> handler.run(payload, world));
            if (failure instanceof Rejection && afterRejection != null) {
                afterRejection.run(payload, world);
            }
            Outcome outcome = failure == null
                    ? Outcome.APPLIED
                    : failure instanceof Rejection ? Outcome.REJECTED : Outcome.FAILED;
            // Encoded and back, in case the game has cut a character in half.
            String reason = failure instanceof Rejection rejection
                    ? new String(rejection.reason().getBytes(UTF_8), UTF_8)
                    : "";
            world.put(ANSWERS, key, new Answer(digestOf(handler.type(), payload), outcome, reason));
            world.schedule(TimerRow.engineKeyOf("order " + key), MEMORY, new Expire(key));
        });
    }
}
