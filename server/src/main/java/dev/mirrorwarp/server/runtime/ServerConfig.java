package dev.mirrorwarp.server.runtime;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.node.scheduling.RoomLimits;
import dev.mirrorwarp.core.node.session.SessionSettings;
import dev.mirrorwarp.server.Authenticator;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.server.Resolver;
import dev.mirrorwarp.server.admin.AdminPort;
import dev.mirrorwarp.server.datagram.DatagramSettings;
import dev.mirrorwarp.server.gateway.StaticFiles;
import dev.mirrorwarp.server.gateway.Tls;
import dev.mirrorwarp.server.meshes.MeshesConfig;
import dev.mirrorwarp.server.net.SocketAddresses;
import dev.mirrorwarp.server.recording.RecordingRetention;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A server's settings, and the rules that make them safe. See {@link MirrorServer.Builder}. */
public record ServerConfig(
        Game game,
        String name,
        InetSocketAddress listen,
        InetSocketAddress meshListen,
        DatagramSettings datagrams,
        @Nullable String meshSecret,
        MeshesConfig meshes,
        @Nullable Boolean guests,
        @Nullable Authenticator authenticator,
        @Nullable Tls tls,
        StaticFiles pages,
        Set<String> origins,
        Limits limits,
        SessionSettings sessions,
        RoomLimits rooms,
        Duration ruleLimit,
        @Nullable Path dataDirectory,
        @Nullable Path recordings,
        RecordingRetention retention,
        Resolver resolver,
        AdminPort.@Nullable Settings admin,
        Hooks hooks) {

    public record Limits(
            int connections, int perAddress, List<IpSubnetFilterRule> proxies, Duration join, Duration idle) {}

    /** Refuses a mesh in which this mirror would be unsafe, or could not work. */
    public void requireFit(Collection<Member> mesh) {
        if (!mesh.isEmpty()) {
            requireListed(mesh);
        }
        List<String> missing = new ArrayList<>();
        if (meshSecret == null) {
            missing.add("a mesh secret");
        }
        if (authenticator == null && guests == null) {
            missing.add("a choice of authentication (JWT, an authenticator or guests)");
        }
        String exposure = exposure(mesh);
        require(exposure == null || missing.isEmpty(), exposure + " needs " + String.join(" and ", missing));
        require(mesh.size() < 2 || meshSecret != null, "a mesh of several mirrors needs a mesh secret");
        require(
                authenticator != null || admitsGuests(),
                "nobody could join: allow guests, or choose JWT or an authenticator");
        for (Member member : mesh) {
            require(
                    member.name().equals(name)
                            || member.address().isUnresolved()
                            || SocketAddresses.isLoopback(member.address())
                            || !SocketAddresses.isLoopback(meshListen),
                    "a mirror that listens for its mesh on loopback cannot reach " + member.name() + " at "
                            + member.address().getHostString() + ":"
                            + member.address().getPort());
        }
    }

    private void requireListed(Collection<Member> mesh) {
        List<String> names = mesh.stream().map(Member::name).sorted().toList();
        require(
                names.contains(name),
                "this mirror's name, " + name + ", is not among the mesh's: " + String.join(", ", names));
        require(
                names.size() <= Roster.MAX_MIRRORS,
                "a mesh has at most " + Roster.MAX_MIRRORS + " mirrors, not " + names.size());
        Map<InetSocketAddress, String> owners = new HashMap<>();
        for (Member member : mesh) {
            require(Collections.frequency(names, member.name()) == 1, "two mirrors are named " + member.name());
            String other = owners.put(member.address(), member.name());
            require(other == null, "mirrors " + other + " and " + member.name() + " have one address");
        }
    }

    /** What puts it within reach of other machines, if anything does. A public URL shows a proxy in front. */
    private @Nullable String exposure(Collection<Member> mesh) {
        for (InetSocketAddress address :
                List.of(listen, meshListen, Objects.requireNonNullElse(datagrams.listen(), listen))) {
            if (!SocketAddresses.isLoopback(address)) {
                return "listening on " + NetUtil.toAddressString(address.getAddress());
            }
        }
        for (Member member : mesh) {
            URI url = member.url();
            if (url != null && !SocketAddresses.isLoopback(url.getHost())) {
                return "the public URL " + url;
            }
        }
        return null;
    }

    public boolean admitsGuests() {
        return guests == null ? authenticator == null : guests;
    }

    Settings settings(List<URI> urls) {
        List<String> addresses = urls.stream().map(URI::toString).toList();
        return hooks.settings().with(sessions.with(addresses)).with(rooms);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    /** Keeps the secret out of logs. */
    @Override
    public String toString() {
        return "the settings of " + name;
    }
}
