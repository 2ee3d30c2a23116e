package dev.mirrorwarp.server.gateway;

import dev.mirrorwarp.server.net.SocketAddresses;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which web pages may use this mirror. A browser sends the page's origin; other clients send none.
 *
 * <p>With DNS rebinding, any site can point one of its names at 127.0.0.1, and so pass for the same host as a mirror
 * there. A mirror on loopback therefore accepts only names that always mean loopback, and those in its configuration.
 */
public final class OriginPolicy {
    private static final String ANY = "*";

    private final Set<String> listed = new HashSet<>();
    private final Set<String> hosts = new HashSet<>();
    private final boolean onLoopback;
    private final boolean secure;

    public OriginPolicy(Set<String> configured, List<URI> meshUrls, boolean onLoopback, boolean secure) {
        this.onLoopback = onLoopback;
        this.secure = secure;
        listed.addAll(configured);
        meshUrls.forEach(
                url -> listed.add(parse(url.getScheme().replace("ws", "http") + "://" + url.getRawAuthority())));
        listed.stream().map(OriginPolicy::read).filter(Objects::nonNull).forEach(origin -> hosts.add(origin.getHost()));
    }

    /** Returns a configured origin as a browser would write it. */
    public static String parse(String text) {
        URI origin = read(text);
        if (origin == null && !text.equals(ANY)) {
            throw new IllegalArgumentException(
                    "an origin is like https://example.com, with no path, not '" + text + "'");
        }
        return origin == null ? ANY : origin.toString();
    }

    /** Takes a request's {@code Origin} and {@code Host} headers. */
    boolean allows(@Nullable String originHeader, String hostHeader) {
        if (originHeader == null || listed.contains(ANY)) {
            return true;
        }
        URI origin = read(originHeader);
        if (origin == null) {
            return false;
        } else if (listed.contains(origin.toString())) {
            return true;
        } else if (onLoopback) {
            return SocketAddresses.isLoopback(origin.getHost());
        }
        // Without TLS here, a proxy in front may still have it.
        return origin.equals(read("https://" + hostHeader)) || (!secure && origin.equals(read("http://" + hostHeader)));
    }

    /** Whether to serve pages under this {@code Host} header. A page's requests to its own host name no origin. */
    boolean answersTo(String hostHeader) {
        URI url = read("http://" + hostHeader);
        return !onLoopback
                || (url != null && (SocketAddresses.isLoopback(url.getHost()) || hosts.contains(url.getHost())));
    }

    private static @Nullable URI read(String text) {
        try {
            URI url = new URI(text.toLowerCase(Locale.ROOT));
            if (url.getScheme() == null
                    || url.getHost() == null
                    || url.getRawUserInfo() != null
                    || url.getRawPath().length() > 1) {
                return null;
            }
            int usualPort = url.getScheme().equals("https") ? 443 : 80;
            return new URI(
                    url.getScheme(),
                    null,
                    url.getHost(),
                    url.getPort() == usualPort ? -1 : url.getPort(),
                    null,
                    null,
                    null);
        } catch (URISyntaxException e) {
            return null;
        }
    }
}
