package dev.mirrorwarp.server.udp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.server.Member;
import java.net.InetSocketAddress;
import java.net.URI;

/** The text in which a mirror tells its address and URL to peers that do not list it. */
public final class Advertisement {
    private Advertisement() {}

    /** Leaves the URL out if the text would be too long. */
    public static String format(Member member) {
        String place = member.address().getHostString() + " " + member.address().getPort();
        String whole = member.url() == null ? place : place + " " + member.url();
        return whole.getBytes(UTF_8).length <= Roster.MAX_ADDRESS_BYTES ? whole : place;
    }

    static Member parse(String name, String text) {
        String[] parts = text.split(" ", -1);
        if (parts.length < 2) {
            throw new IllegalArgumentException("an address has a host and a port");
        }
        return new Member(
                name,
                InetSocketAddress.createUnresolved(parts[0], Integer.parseInt(parts[1])),
                parts.length > 2 ? URI.create(parts[2]) : null);
    }
}
