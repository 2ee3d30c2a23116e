package dev.mirrorwarp.core.node.session;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.room.PendingCommand;
import dev.mirrorwarp.core.room.timeline.RoomCut;
import dev.mirrorwarp.core.rules.Envelope;
import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.RuleResult;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a guest from filling the disk. Each has an allowance, which the growth of rooms uses up and a day renews. A guest who
 * has none left creates no room, and their commands are refused if they would make a room larger.
 *
 * <p>A new guest costs nothing to make, so each network address has an allowance too, of several guests' worth. The count is
 * this mirror's own, and is kept in memory.
 */
final class StorageQuota {
    /** Whom something is charged to. {@code address} is empty if it is not known. */
    record Account(PlayerId player, String address) {
        boolean isGuest() {
            return player.name().startsWith(SessionManager.GUEST_PREFIX);
        }
    }

    /** One session's writes. It keeps what each of its commands would otherwise have to look up. */
    final class Meter {
        private final Writer writer;
        private final boolean isGuest;
        private @Nullable Spending spending;
        private long reviewedChanges = -1;
        private boolean isExhausted;

        private Meter(Account account, String room) {
            writer = new Writer(account, room);
            isGuest = account.isGuest();
        }

        boolean isExhausted() {
            if (reviewedChanges != changes) {
                reviewedChanges = changes;
                isExhausted = StorageQuota.this.isExhausted(writer.account);
            }
            return isExhausted;
        }

        /** Notes what a command wrote when it first ran. A message is charged in full, since its target may keep all of it. */
        void ran(PendingCommand command) {
            RuleResult result = command.result();
            if (!isGuest || result == null) {
                return;
            }
            long cut = requireNonNull(command.stamp()).cut();
            if (spending == null || spending.cut != cut) {
                spending = written.computeIfAbsent(cut, absent -> new LinkedHashMap<>())
                        .computeIfAbsent(writer, absent -> new Spending(cut, writer));
            }
            for (Row row : result.writes()) {
                if (Envelope.isOutgoing(row.key())) {
                    charge(writer.account, Row.bytes(row.key(), row.value()));
                } else {
                    spending.bytes += Row.bytes(row.key(), row.value());
                }
            }
        }
    }

    private record Writer(Account account, String room) {}

    /** What has been written in one cut. */
    private static final class Spending {
        final long cut;
        final Writer writer;
        long bytes;

        Spending(long cut, Writer writer) {
            this.cut = cut;
            this.writer = writer;
        }
    }

    /** Even an empty room stays for ever, so it costs this much. */
    private static final long ROOM_BYTES = 64 << 10;

    /** A room that closes leaves a revocation behind for a day. */
    private static final long CLOSING_ROOM_BYTES = 1 << 10;

    private static final int GUESTS_PER_ADDRESS = 10;
    private static final double RENEWAL_MICROS = 86_400e6;

    private final long allowanceBytes;

    /** What share of its allowance each player and each address has used. Those that have used none are left out. */
    private final Map<Object, Double> used = new LinkedHashMap<>();

    /** What guests' commands have written in the cuts that are not final. Only part of it is growth. */
    private final NavigableMap<Long, Map<Writer, Spending>> written = new TreeMap<>();

    /** How often {@link #used} has changed. */
    private long changes;

    private long renewedMicros = -1;
    private boolean diskLow;

    StorageQuota(SessionContext context) {
        allowanceBytes = context.limits().guestBytes();
    }

    Meter meter(Account account, String room) {
        return new Meter(account, room);
    }

    void setDiskLow(boolean low) {
        diskLow = low;
    }

    boolean isExhausted(Account account) {
        return account.isGuest()
                && (used.getOrDefault(account.player, 0.0) >= 1 || used.getOrDefault(account.address, 0.0) >= 1);
    }

    void roomCreated(Account account, KindRules kind) {
        if (account.isGuest()) {
            charge(account, kind.lifecycle().closeAfter() == null ? ROOM_BYTES : CLOSING_ROOM_BYTES);
        }
    }

    /** Charges each guest for a room's growth as far as their own writes can explain it. Those who wrote share its shrinking. */
    void finalized(long cut, List<RoomCut> parts) {
        Collection<Spending> spendings = written.getOrDefault(cut, Map.of()).values();
        written.headMap(cut, true).clear();
        if (!spendings.isEmpty()) {
            Map<String, List<Spending>> byRoom =
                    spendings.stream().collect(Collectors.groupingBy(spending -> spending.writer.room));
            for (RoomCut part : parts) {
                share(part.growthBytes(), byRoom.getOrDefault(part.summaries().room(), List.of()));
            }
        }
        renew(Cuts.micros(cut));
    }

    private void share(long growthBytes, List<Spending> spendings) {
        for (Spending spending : spendings) {
            charge(
                    spending.writer.account,
                    growthBytes > 0 ? Math.min(spending.bytes, growthBytes) : growthBytes / spendings.size());
        }
    }

    private void charge(Account account, long bytes) {
        if (bytes != 0) {
            double share = (double) bytes / (double) allowanceBytes;
            add(account.player, share);
            if (!account.address.isEmpty()) {
                add(account.address, share / GUESTS_PER_ADDRESS);
            }
        }
    }

    /** A refund never leaves more than the whole allowance. */
    private void add(Object who, double share) {
        changes++;
        used.put(who, Math.max(0, used.getOrDefault(who, 0.0) + share));
    }

    /** Once a minute. */
    private void renew(long gameMicros) {
        long elapsedMicros = renewedMicros < 0 ? 0 : gameMicros - renewedMicros;
        if (renewedMicros < 0 || elapsedMicros >= 60_000_000) {
            renewedMicros = gameMicros;
            changes++;
            used.replaceAll((who, share) -> diskLow ? share : share - (double) elapsedMicros / RENEWAL_MICROS);
            used.values().removeIf(share -> share <= 0);
        }
    }
}
