package dev.mirrorwarp.server.net;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.function.Function;

/** Helpers for socket addresses. None of them makes a DNS query. */
public final class SocketAddresses {
    private SocketAddresses() {}

    public static InetSocketAddress requireResolved(InetSocketAddress address) {
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("cannot find the host '" + address.getHostString() + "'");
        }
        return address;
    }

    /** Whether the address is a host name, which may resolve differently later. */
    public static boolean needsLookup(InetSocketAddress address) {
        String host = address.getHostString();
        return address.isUnresolved()
                || !(NetUtil.isValidIpV4Address(host) || NetUtil.isValidIpV6Address(host) || isLoopback(host));
    }

    public static boolean isLoopback(InetSocketAddress address) {
        return address.getAddress().isLoopbackAddress();
    }

    /** Whether a URL's host means this machine, whatever anyone's DNS says. */
    public static boolean isLoopback(String host) {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
        String name = host.toLowerCase(Locale.ROOT);
        return literal == null ? name.equals("localhost") || name.endsWith(".localhost") : literal.isLoopbackAddress();
    }

    /** The numeric address at which this machine reaches a bound socket. A wildcard address becomes loopback. */
    public static InetSocketAddress reachable(InetSocketAddress bound) {
        InetAddress host =
                bound.getAddress().isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound.getAddress();
        return new InetSocketAddress(NetUtil.toAddressString(host), bound.getPort());
    }

    /**
     * Opens a socket, and on failure throws an exception that names the address. Netty throws its IOExceptions
     * undeclared.
     */
    public static <T> T bind(String protocol, InetSocketAddress address, Function<InetSocketAddress, T> open) {
        try {
            return open.apply(address);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            String cause = String.valueOf(e.getMessage()).replaceFirst("^bind\\(.*: ", "");
            String where =
                    NetUtil.toSocketAddressString(NetUtil.toAddressString(address.getAddress()), address.getPort());
            throw new UncheckedIOException(
                    "cannot listen on " + where + " (" + protocol + "): " + cause, new IOException(e));
        }
    }
}
