package dev.mirrorwarp.server.admin;

import dev.mirrorwarp.core.cluster.Holdup;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.forwarding.MeshBacklog;
import dev.mirrorwarp.core.node.membership.MeshView;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What the admin port's {@code /status} and {@code /v1/status} say. Internal: it is public for the {@code mirrorwarp} command.
 *
 * @param game its name and version
 * @param finalityLagMs the age of the last final cut, if the mirror is serving
 * @param holdup what keeps cuts from becoming final or commands from being taken, if anything does
 * @param datagramClients how many of the clients are sent their messages by datagram
 * @param quarantineCauses for some of the quarantined rooms, by name. Empty without the admin token
 * @param hashes of the latest final cuts, by number
 * @param problems whatever else the mirror knows to be wrong, each as words that follow its name
 * @param backlogs the messages that wait for each other mesh
 * @hidden internal
 */
public record MirrorStatus(
        String name,
        String game,
        boolean serving,
        long epoch,
        @Nullable String leader,
        long finalCut,
        @Nullable Double finalityLagMs,
        @Nullable Holdup holdup,
        int clients,
        int datagramClients,
        long rooms,
        int awakeRooms,
        long quarantinedRooms,
        Map<String, String> quarantineCauses,
        List<Peer> members,
        Map<Long, String> hashes,
        List<String> problems,
        List<MeshBacklog> backlogs) {
    private static final int MAX_NAMED_ROOMS = 20;

    public MirrorStatus {
        // The status of an older mirror has none.
        backlogs = Objects.requireNonNullElse(backlogs, List.of());
    }

    /**
     * A member of the mesh, which may be this mirror. The times are absent while they are unknown.
     *
     * @param troubled whether its own status has problems with its effects, its keys or its limits
     * @param clockOffsetMs how far its game time is ahead of this mirror's
     */
    public record Peer(
            String name,
            boolean active,
            boolean heard,
            boolean troubled,
            @Nullable Double roundTripMs,
            @Nullable Double clockOffsetMs) {}

    static MirrorStatus of(Mirror mirror, Map<Long, String> hashes) {
        MeshView view = mirror.view();
        long cut = mirror.lastFinal().number();
        return new MirrorStatus(
                view.name(),
                mirror.rules().title(),
                mirror.isServing(),
                view.epoch(),
                view.leader().orElse(null),
                cut,
                mirror.isServing() ? Double.valueOf((mirror.gameMicros() - Cuts.micros(cut)) / 1e3) : null,
                view.holdup().orElse(null),
                mirror.clientCount(),
                mirror.datagramClientCount(),
                mirror.roomCount(),
                mirror.awakeRoomCount(),
                mirror.quarantinedRoomCount(),
                mirror.quarantinedRooms(MAX_NAMED_ROOMS),
                view.mirrors().stream().map(MirrorStatus::peer).toList(),
                hashes,
                List.of(),
                List.of());
    }

    /** Adds what the server knows. Unless {@code namesRooms}, it takes out rooms' names and the causes of quarantines. */
    MirrorStatus with(boolean namesRooms, List<String> problems, List<MeshBacklog> backlogs) {
        return new MirrorStatus(
                name,
                game,
                serving,
                epoch,
                leader,
                finalCut,
                finalityLagMs,
                namesRooms || holdup == null ? holdup : holdup.withoutRoom(),
                clients,
                datagramClients,
                rooms,
                awakeRooms,
                quarantinedRooms,
                namesRooms ? quarantineCauses : Map.of(),
                members,
                hashes,
                problems,
                backlogs);
    }

    private static Peer peer(MeshView.Entry entry) {
        OptionalLong lead = entry.clockLeadMicros();
        return new Peer(
                entry.name(),
                entry.active(),
                entry.heard(),
                entry.troubled(),
                entry.heard() ? Double.valueOf(entry.roundTripMicros() / 1e3) : null,
                entry.heard() && lead.isPresent() ? Double.valueOf(lead.getAsLong() / 1e3) : null);
    }
}
