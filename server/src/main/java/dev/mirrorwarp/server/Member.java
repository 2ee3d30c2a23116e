package dev.mirrorwarp.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.server.gateway.Gateway;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A mirror of a mesh.
 *
 * @param name 1 to 64 letters, digits, dots, dashes and underscores
 * @param address where other mirrors send their datagrams. A host name is looked up in the background, and again when the mirror
 *     is silent, so it may be {@linkplain InetSocketAddress#createUnresolved unresolved}
 * @param url where players reach it, if they are to be told. {@code https://eu.example.com} is short for {@code
 *     wss://eu.example.com/play}
 */
public record Member(
        String name, InetSocketAddress address, @Nullable URI url) {
    public Member {
        requireName(name);
        String host = address.getHostString();
        if (address.isUnresolved()) {
            if (!host.matches("[\\w.-]{1,253}|\\[?[\\p{XDigit}.]*:[\\w:.%-]{1,60}]?")) {
                throw new IllegalArgumentException("'" + host + "' is not a host's name or address");
            }
            InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
            address =
                    literal == null || host.contains("%") ? address : new InetSocketAddress(literal, address.getPort());
        }
        if (address.getPort() == 0
                || (!address.isUnresolved() && address.getAddress().isAnyLocalAddress())) {
            throw new IllegalArgumentException(
                    "other mirrors cannot send to " + NetUtil.toSocketAddressString(host, address.getPort())
                            + ": give the address and port at which they reach " + name);
        }
        url = url == null ? null : socketUrl(url);
    }

    /** The same mirror, reached by way of another address: a relay's, say. */
    public Member via(InetSocketAddress address) {
        return new Member(name, address, url);
    }

    /** Checks a mirror's name. The rules are strict because the name may also be a folder's. */
    static String requireName(String name) {
        if (name.getBytes(UTF_8).length > Roster.MAX_NAME_BYTES) {
            throw new IllegalArgumentException(
                    "a mirror's name has at most " + Roster.MAX_NAME_BYTES + " bytes in UTF-8");
        }
        if (!name.matches("(?!\\.+$)[\\p{L}\\p{N}._-]{1,64}")) {
            throw new IllegalArgumentException(
                    "a mirror's name is 1 to 64 letters, digits, dots, dashes and underscores, not '" + name + "'");
        }
        return name;
    }

    /**
     * Spells out a mirror's URL as that of its WebSocket, or throws {@link IllegalArgumentException}.
     *
     * @hidden internal
     */
    public static URI socketUrl(URI url) {
        String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT).replace("http", "ws");
        boolean plain = url.getRawUserInfo() == null && url.getRawQuery() == null && url.getRawFragment() == null;
        if (!scheme.matches("wss?") || url.getHost() == null || url.getPort() > 65_535 || !plain) {
            throw new IllegalArgumentException(
                    "a mirror's URL is like https://eu.example.com or ws://127.0.0.1:8080, with no user or query");
        }
        String folder = url.getRawPath().replaceFirst("(" + Gateway.PATH + ")?/?$", "");
        return URI.create(scheme + "://" + url.getRawAuthority() + folder + Gateway.PATH);
    }
}
