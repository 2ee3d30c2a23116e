package dev.mirrorwarp.server;

import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A mirror of a mesh.
 *
 * @param name 1 to 64 letters, digits, dots, dashes and underscores
 * @param address where other mirrors send their datagrams
 * @param url where players reach it, if they are to be told. {@code https://eu.example.com} is short for {@code
 *     wss://eu.example.com/play}
 */
public record Member(
        String name, InetSocketAddress address, @Nullable URI url) {
    public Member {
        requireName(name);
        if (Addresses.requireResolved(address).getAddress().isAnyLocalAddress() || address.getPort() == 0) {
            throw new IllegalArgumentException("other mirrors cannot send to " + NetUtil.toSocketAddressString(address)
                    + ": give the address and port at which they reach " + name);
        }
        url = url == null ? null : socketUrl(url);
    }

    /** The same mirror, reached by way of another address: a relay's, say. */
    public Member via(InetSocketAddress address) {
        return new Member(name, address, url);
    }

    static String requireName(String name) {
        if (!name.matches("[\\p{L}\\p{N}._-]{1,64}")) {
            throw new IllegalArgumentException(
                    "a mirror's name is 1 to 64 letters, digits, dots, dashes and underscores, not '" + name + "'");
        }
        return name;
    }

    private static URI socketUrl(URI url) {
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
