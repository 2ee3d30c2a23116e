package dev.mirrorwarp.core.node.session;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.node.scheduling.RoomHandle;
import dev.mirrorwarp.core.room.Origin;
import dev.mirrorwarp.core.room.PendingCommand;
import dev.mirrorwarp.core.room.Room;
import dev.mirrorwarp.core.rules.Revocations;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks a room whether a client may watch it, and once the answer is final, puts the client on the room's feed. */
final class Spectating {
    private static final long MAX_FEED_BYTES = 64 << 20;

    /** All feeds together may take this part of what the mirror's rooms may. */
    private static final int MEMORY_DIVISOR = 4;

    private final SessionContext context;
    private final SessionManager manager;
    private final SessionUpdater updater;
    private final NoticeLog notices;
    private final RoomQuota roomQuota;
    private final StorageQuota storageQuota;
    private final Map<Stamp, JoinAttempt> tentative = new HashMap<>();

    /** A room may have two: one that still shows it before it closed, and one since it was made again. */
    private final Map<SpectatorFeed, FeedSource> feeds = new LinkedHashMap<>();

    private final ByteWriter scratch = new ByteWriter();
    private long nextPlayMicros;

    Spectating(
            SessionContext context,
            SessionManager manager,
            SessionUpdater updater,
            NoticeLog notices,
            RoomQuota roomQuota,
            StorageQuota storageQuota) {
        this.context = context;
        this.manager = manager;
        this.updater = updater;
        this.notices = notices;
        this.roomQuota = roomQuota;
        this.storageQuota = storageQuota;
    }

    void begin(JoinAttempt attempt) {
        ClientMessage.Resume resume = attempt.request.resume();
        SpectatorFeed ending = resume == null ? null : endingFeedOf(attempt, resume.enteredMicros());
        if (ending != null) {
            // The room has closed and cannot be asked, but the spectator has yet to see its last moments.
            welcome(attempt, ending, requireNonNull(feeds.get(ending)).openMicros);
        } else if (attempt.namesNoRoom()) {
            manager.dismiss(attempt.channel, Farewell.NO_SUCH_ROOM, "a spectator names a room");
        } else if (delayOf(attempt.room) == null) {
            manager.dismiss(attempt.channel, Farewell.REJECTED, RoomLifecycle.NO_SPECTATORS);
        } else if (!context.admission().admits(attempt.room, context.stamper().micros())) {
            manager.dismiss(attempt.channel, Farewell.UNAVAILABLE, "the mesh is overloaded");
        } else {
            ask(attempt, context.rooms().wake(attempt.room));
        }
    }

    void finalized(Cut cut) {
        List<Cut.Receipt> receipts = cut.receipts().notable();
        for (int i = 0; i < receipts.size() && !tentative.isEmpty(); i++) {
            Cut.Receipt receipt = receipts.get(i);
            JoinAttempt attempt = tentative.remove(receipt.stamp());
            if (attempt != null && receipt.outcome() == Outcome.APPLIED) {
                RoomHandle handle = context.rooms().wake(attempt.room);
                context.scheduler()
                        .visit(
                                handle,
                                room -> admit(
                                        attempt, handle, room, receipt.stamp().micros()));
            } else if (attempt != null) {
                refuse(attempt, receipt.cause());
            }
        }
    }

    /** Sends what has waited long enough, no more often than the update rate. */
    void play() {
        if (feeds.isEmpty() || context.stamper().micros() < nextPlayMicros) {
            return;
        }
        long now = context.stamper().micros();
        nextPlayMicros = now + manager.settings().updateMicros();
        for (SpectatorFeed feed : List.copyOf(feeds.keySet())) {
            if (!feed.play(now, scratch)) {
                updater.remove(requireNonNull(feeds.remove(feed)));
            }
        }
    }

    long deadlineMicros() {
        return feeds.isEmpty() ? Long.MAX_VALUE : nextPlayMicros;
    }

    private @Nullable SpectatorFeed endingFeedOf(JoinAttempt attempt, long enteredMicros) {
        return feeds.keySet().stream()
                .filter(feed -> feed.room.equals(attempt.room) && feed.isEndingFor(attempt.player, enteredMicros))
                .findFirst()
                .orElse(null);
    }

    private void ask(JoinAttempt attempt, RoomHandle handle) {
        StorageQuota.Account account = attempt.account();
        String refusal = roomQuota.refusal(handle, account);
        if (refusal != null) {
            manager.dismiss(attempt.channel, Farewell.TOO_MANY_ROOMS, refusal);
            return;
        }
        PendingCommand watch = PendingCommand.forced(
                        context.rules(), Origin.unseated(attempt.player), new RoomLifecycle.Watch(attempt.details))
                .capped(storageQuota.isExhausted(account))
                .onDone(done -> {
                    storageQuota.meter(account, attempt.room).ran(done);
                    RuleResult result = done.result();
                    if (result != null && result.outcome() == Outcome.APPLIED) {
                        tentative.put(requireNonNull(done.stamp()), attempt);
                    } else {
                        refuse(attempt, result == null ? null : result.cause());
                    }
                });
        context.scheduler().submit(handle, watch);
    }

    private void refuse(JoinAttempt attempt, @Nullable Exception cause) {
        String reason = Seating.reasonOf(cause);
        if (!reason.equals(RoomLifecycle.NO_SUCH_ROOM)) {
            manager.dismiss(attempt.channel, Farewell.REJECTED, reason);
        } else if (attempt.request.resume() == null) {
            manager.dismiss(attempt.channel, Farewell.NO_SUCH_ROOM, reason);
        } else {
            manager.dismiss(attempt.channel, Farewell.REMOVED, Revocations.Cause.CLOSED.reason());
        }
    }

    private void admit(JoinAttempt attempt, RoomHandle handle, Room room, long admittedMicros) {
        if (attempt.channel.closed) {
            return;
        }
        // A closing from before the admission is final too. One from after it is for the feed to show in its time.
        long lastClosed =
                FeedSource.closedMicros(context.rules(), room.timeline().known());
        long closedMicros = lastClosed <= admittedMicros ? lastClosed : -1;
        ClientMessage.Resume resume = attempt.request.resume();
        if (resume != null && resume.enteredMicros() < closedMicros) {
            manager.dismiss(attempt.channel, Farewell.REMOVED, Revocations.Cause.CLOSED.reason());
            return;
        }
        FeedSource source = updater.sourceOf(room.name());
        if (source != null && source.openMicros < closedMicros) {
            source.feed.end(context.stamper().micros(), Revocations.Cause.CLOSED.reason());
            updater.remove(source);
            source = null;
        }
        if (source == null) {
            source = startFeed(handle, room, closedMicros + 1, admittedMicros);
        }
        welcome(attempt, source.feed, admittedMicros);
    }

    private FeedSource startFeed(RoomHandle handle, Room room, long createdMicros, long openMicros) {
        SpectatorFeed feed = new SpectatorFeed(
                room.name(),
                requireNonNull(delayOf(room.name())).toNanos() / 1_000,
                createdMicros,
                updater.toldMicros(room.name()),
                () -> Math.min(MAX_FEED_BYTES, context.limits().memoryBytes() / MEMORY_DIVISOR / feeds.size()),
                manager);
        FeedSource source =
                new FeedSource(context, handle, room.capture(manager.viewsOf(room.name())), feed, openMicros);
        feeds.put(feed, source);
        updater.add(source);
        return source;
    }

    private void welcome(JoinAttempt attempt, SpectatorFeed feed, long admittedMicros) {
        long shownMicros = Math.max(0, context.stamper().micros() - feed.delayMicros);
        ClientMessage.Resume resume = attempt.request.resume();
        long since = resume == null
                ? Math.min(shownMicros, feed.finalMicros())
                : Math.min(context.stamper().micros(), resume.finalMicros());
        UpdateStream updates = new UpdateStream(attempt.channel, since, feed.createdMicros, feed.delayMicros);
        if (resume != null) {
            updates.resume(notices.since(since, attempt.room, attempt.player)
                    .filter(notice ->
                            notice.audience() instanceof Audience.Room && notice.micros() < feed.finalMicros())
                    .toList());
        }
        SessionSettings settings = manager.settings();
        updates.welcome(new ServerMessage.Welcome(
                attempt.player,
                attempt.room,
                attempt.token,
                context.mirror(),
                settings.addresses(),
                shownMicros,
                settings.updateMicros(),
                since,
                1,
                0,
                resume != null && since < feed.finalMicros() && !notices.hasEffectsSince(since),
                context.worldForClients(),
                admittedMicros,
                feed.delayMicros,
                manager.viewsOf(attempt.room).schema()));
        Spectator spectator = new Spectator(
                attempt.channel, attempt.player, feed, feed.view.watch(attempt.player), updates, resume != null);
        feed.add(spectator);
        attempt.channel.spectator = spectator;
        attempt.channel.attempt = null;
    }

    private @Nullable Duration delayOf(String room) {
        return context.rules().kindOf(room).lifecycle().spectatorDelay();
    }
}
