package dev.mirrorwarp.server;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.ServerCommand;
import dev.mirrorwarp.core.rules.Bans;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.core.rules.Recordings;
import dev.mirrorwarp.core.rules.ServerCommands;
import dev.mirrorwarp.core.store.FinalSnapshot;
import dev.mirrorwarp.server.runtime.FinalEffectDispatcher;
import dev.mirrorwarp.server.runtime.MirrorDriver;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * The way in for a game's own backend: its shop, its matchmaker, its moderators. Any thread may use it.
 *
 * <pre>{@code
 * Backend.Answer answer = server.backend().submit("hall", receipt.id(), new Grant(player, 100)).join();
 * }</pre>
 */
public final class Backend {
    /** What became of a command for good. */
    public enum Outcome {
        APPLIED,
        /** Its rule rejected it, and it changed nothing. */
        REJECTED,
        /** Its rule threw, and it changed nothing. */
        FAILED
    }

    /**
     * A final answer.
     *
     * @param reason given by a rule that rejected the command, and otherwise empty
     */
    public record Answer(Outcome outcome, String reason) {}

    /**
     * An effect whose {@code onFinal} handler has thrown or does not return. Its room's later effects wait for it.
     *
     * @param id the effect's id, as text
     * @param value the effect, as text of up to 400 characters
     * @param waiting how many of the room's effects wait, this one included
     */
    public record StuckEffect(
            String id, String room, String type, String value, String cause, long tries, long waiting) {}

    /**
     * A ban that is in force.
     *
     * @param remaining in game time, which stands still while the whole mesh is down
     */
    public record Ban(Duration remaining, String reason) {}

    static final int MAX_PENDING = 10_000;

    private static final int READER_THREADS = 4;
    private static final long REVIEW_MILLIS = 20;

    /** An event is lost if its mirror is put out of the mesh. A second copy does no harm, since the key applies once. */
    private static final long RESUBMIT_MICROS = 3_000_000;

    private static final class Pending {
        final ServerCommand order;
        final CompletableFuture<Answer> answer = new CompletableFuture<>();
        long dueMicros;
        long checkedCut = -1;

        Pending(ServerCommand order) {
            this.order = order;
        }
    }

    private final MirrorDriver driver;
    private final FinalEffectDispatcher effects;
    private final ThreadPoolExecutor readers = new ThreadPoolExecutor(
            READER_THREADS,
            READER_THREADS,
            5,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new DefaultThreadFactory("reader", true));
    private final Set<Pending> unanswered = ConcurrentHashMap.newKeySet();

    /** In order of arrival, for the mirror's thread alone. A review is scheduled whenever it is not empty. */
    private final List<Pending> waiting = new ArrayList<>();

    /**
     * Made by the server: see {@link MirrorServer#backend}.
     *
     * @hidden internal
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The answers carry the outcome.
    public Backend(MirrorDriver driver, FinalEffectDispatcher effects) {
        this.effects = effects;
        this.driver = driver;
        readers.allowCoreThreadTimeOut(true);
        driver.stopped()
                .whenCompleteAsync((closed, failure) -> unanswered.forEach(each ->
                        each.answer.completeExceptionally(new IllegalStateException("the mirror has stopped"))));
    }

    /**
     * Runs a server command in a room, which it creates if need be. In that room and for a day, a key applies once, at
     * whichever mirrors it is submitted, and each submission gets the same answer.
     *
     * <p>The result completes when the answer is final, and waits for as long as the mesh has no majority. Cancelling it or
     * giving it a timeout ends the attempts, but the command may still apply. It fails with {@link
     * IllegalArgumentException} if the command is not a server command, is over 64 KiB, or is not the one that the key was
     * first used for, and with {@link IllegalStateException} while the room is quarantined. After any but the first kind,
     * submit again with the same key, here or at another mirror. If the room is another mesh's, it fails with {@link
     * WrongMeshException}.
     *
     * @param key 1 to 128 characters, such as a purchase's id
     * @throws IllegalArgumentException if the room's name or the key is empty or too long, or the room is the engine's own
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The answer carries the outcome.
    public CompletableFuture<Answer> submit(String room, String key, Record command) {
        if (room.isEmpty()) {
            throw new IllegalArgumentException("a room needs a name");
        }
        Pending pending = new Pending(new ServerCommand(room, key, requireNonNull(command)));
        if (unanswered.size() >= MAX_PENDING) {
            return CompletableFuture.failedFuture(
                    new RejectedExecutionException(MAX_PENDING + " commands are waiting already"));
        }
        unanswered.add(pending);
        pending.answer.whenComplete((answer, failure) -> unanswered.remove(pending));
        driver.call(mirror -> enlist(pending)).exceptionallyAsync(pending.answer::completeExceptionally);
        return pending.answer;
    }

    /**
     * The answer that a key has had in a room within the last day, as {@link #read} would find it. Use it when an upgrade has
     * changed or removed the command, so that it cannot be submitted again as it was. If there is none, the command may yet apply.
     *
     * @throws IllegalArgumentException if the key is empty or too long
     */
    public CompletableFuture<Optional<Answer>> answerOf(String room, String key) {
        ServerCommand.requireKey(key);
        return read(
                room,
                state -> state.find(ServerCommands.ANSWERS, new PlayerId(key)).map(Backend::answerFrom));
    }

    /** Takes a player out of a room, as {@link #submit} would. It is rejected if they are not there. They may join again. */
    public CompletableFuture<Answer> kick(String room, String key, PlayerId player) {
        return submit(room, key, new ServerCommands.Kick(requireNonNull(player)));
    }

    /**
     * Keeps a player out of all this mesh's rooms for a time, as {@link #submit} would. It replaces any ban that they have. Bans and
     * unbans share one set of keys.
     *
     * @throws IllegalArgumentException unless the time is from a millisecond to 100 years, and the reason has at most 400 characters
     */
    public CompletableFuture<Answer> ban(String key, PlayerId player, Duration time, String reason) {
        return submit(
                Bans.ROOM, key, new Bans.Ban(requireNonNull(player), TimeUnit.MILLISECONDS.convert(time), reason));
    }

    /** Ends a player's ban, as {@link #submit} would. It is rejected if they have none. */
    public CompletableFuture<Answer> unban(String key, PlayerId player) {
        return submit(Bans.ROOM, key, new Bans.Unban(requireNonNull(player)));
    }

    /** A player's ban, if they have one, as {@link #read} would find it. */
    public CompletableFuture<Optional<Ban>> banOf(PlayerId player) {
        return inspect(world -> world.state(Bans.ROOM)
                .find(Bans.TABLE, player)
                .map(term -> new Ban(
                        Duration.of(term.untilMicros() - Cuts.micros(world.cut()), ChronoUnit.MICROS), term.reason())));
    }

    /** Ends a room's quarantine, as {@link #submit} would. Its timers then fire. It is rejected if the room is in none. */
    public CompletableFuture<Answer> release(String room, String key) {
        return submit(room, key, new Quarantine.Release());
    }

    /** Closes a room, as {@link #submit} would. The game's {@code onClose} runs. It is rejected if there is no such room. */
    public CompletableFuture<Answer> close(String room, String key) {
        return submit(room, key, new ServerCommands.CloseRoom());
    }

    /** Deletes a room with its rows and timers, quarantined or not, and runs none of the game's hooks. It is rejected if there is no such room. */
    public CompletableFuture<Answer> delete(String room, String key) {
        return submit(room, key, new Quarantine.Delete());
    }

    /** Records a room from now until it closes, or stops doing so, as {@link #submit} would. It is rejected if there is no such room. */
    public CompletableFuture<Answer> record(String room, String key, boolean on) {
        return submit(room, key, new Recordings.SetRecorded(on));
    }

    /**
     * Reads a room at this mirror's last final cut, which holds every command that this mirror has answered. The reader runs on
     * a thread of its own and holds up no play. It has half a minute, and must not keep the state. The result fails with {@link
     * IllegalStateException} while the mirror is not active, and with {@link WrongMeshException} if the room is another mesh's.
     */
    public <T> CompletableFuture<T> read(String room, Function<State, T> reader) {
        return inspect(room, world -> reader.apply(world.state(room)));
    }

    /**
     * As {@link #read}, for a reader that wants the room's rows as they are stored.
     *
     * @hidden internal
     */
    public <T> CompletableFuture<T> inspect(String room, Function<FinalSnapshot, T> reader) {
        return inspect(world -> {
            refuseIfPresent(world.rules().placement().elsewhere(room), room);
            return reader.apply(world);
        });
    }

    /**
     * As {@link #read}, for the whole world.
     *
     * @hidden internal
     */
    public <T> CompletableFuture<T> inspect(Function<FinalSnapshot, T> reader) {
        return CompletableFuture.supplyAsync(
                        () -> {
                            try (FinalSnapshot world =
                                    driver.call(Backend::snapshotOf).join()) {
                                return reader.apply(world);
                            }
                        },
                        readers)
                .whenCompleteAsync((value, failure) -> {});
    }

    /** The effects that are stuck on this mirror, oldest first. Each mirror calls its handlers by itself. */
    public List<StuckEffect> stuckEffects() {
        return effects.stuck();
    }

    /** Has this mirror try its stuck effects again without waiting. A handler that has not returned is interrupted first. */
    public CompletableFuture<Void> retryEffects() {
        return effects.retry();
    }

    /**
     * Drops a stuck effect from this mirror for good, so that its room goes on. The result fails with {@link
     * IllegalArgumentException} if no {@linkplain #stuckEffects stuck effect} has that id.
     */
    public CompletableFuture<Void> skipEffect(String id) {
        return effects.skip(id);
    }

    private static Answer answerFrom(ServerCommands.Answer stored) {
        return new Answer(Outcome.valueOf(stored.outcome().name()), stored.reason());
    }

    private static FinalSnapshot snapshotOf(Mirror mirror) {
        if (!mirror.isServing()) {
            throw new IllegalStateException("the mirror is not active");
        }
        return mirror.snapshot();
    }

    private static void refuseIfPresent(Optional<String> otherMesh, String room) {
        if (otherMesh.isPresent()) {
            throw new WrongMeshException(room, otherMesh.get());
        }
    }

    private boolean enlist(Pending pending) {
        if (waiting.isEmpty()) {
            reviewIn(0);
        }
        return waiting.add(pending);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the mirror's thread.
    private void reviewIn(long millis) {
        driver.loop().schedule(() -> driver.step(this::review), millis, TimeUnit.MILLISECONDS);
    }

    private void review(Mirror mirror, long nowMicros) {
        waiting.removeIf(
                pending -> pending.answer.isDone() || (mirror.isServing() && settle(pending, mirror, nowMicros)));
        if (!waiting.isEmpty()) {
            reviewIn(REVIEW_MILLIS);
        }
    }

    /** Returns whether there is no more to do for it. */
    @SuppressWarnings("FutureReturnValueIgnored") // The caller has the same future.
    private static boolean settle(Pending pending, Mirror mirror, long nowMicros) {
        try {
            if (pending.checkedCut != mirror.lastFinal().number()) {
                pending.checkedCut = mirror.lastFinal().number();
                ServerCommands.Answer found = mirror.answer(pending.order).orElse(null);
                if (found != null) {
                    pending.answer.completeAsync(() -> answerFrom(found));
                    return true;
                }
            }
            if (nowMicros >= pending.dueMicros) {
                refuseIfPresent(mirror.elsewhere(pending.order), pending.order.room());
                Verdict verdict = mirror.submit(pending.order, nowMicros);
                if (verdict == Verdict.ACCEPTED) {
                    pending.dueMicros = nowMicros + RESUBMIT_MICROS;
                } else if (!verdict.isTemporary()) {
                    throw new IllegalArgumentException(
                            verdict == Verdict.TOO_LARGE
                                    ? "the command is over 64 KiB"
                                    : "the game denied the command");
                }
            }
            return false;
        } catch (IllegalArgumentException | IllegalStateException e) {
            CompletableFuture.runAsync(() -> pending.answer.completeExceptionally(e));
            return true;
        }
    }
}
