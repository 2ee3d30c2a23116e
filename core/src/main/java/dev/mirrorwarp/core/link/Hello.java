package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.security.MessageDigest;
import java.util.Arrays;

/**
 * The datagram that opens a session. It is signed, not encrypted, and its first two fields and its signature stay where
 * they are in every protocol version, so that two versions can tell each other apart.
 *
 * @param count of the hellos that this process has sent on this link
 * @param nonce fresh for this link and this process
 * @param echo the last nonce heard from the other end, or nothing
 */
record Hello(Identity sender, int from, int to, long count, Bytes nonce, Bytes echo) {
    static final int KIND = 0;
    static final int PROTOCOL = 1;
    static final int NONCE_BYTES = 16;

    private static final int SIGNATURE_BYTES = 16;

    /** What two mirrors must have in common, and the names by which to complain if they do not. */
    record Identity(String name, String title, long game, long roster) {
        private static final int MAX_NAME_POINTS = 100;

        Identity {
            name = shorten(name);
            title = shorten(title);
        }

        private static String shorten(String text) {
            int points = Math.min(MAX_NAME_POINTS, text.codePointCount(0, text.length()));
            return text.substring(0, text.offsetByCodePoints(0, points));
        }
    }

    byte[] sign(Secret secret) {
        ByteWriter out = new ByteWriter().u8(KIND).unsigned(PROTOCOL);
        out.text(sender.name).text(sender.title).fixed64(sender.game).fixed64(sender.roster);
        out.u8(from).u8(to).unsigned(count).raw(nonce).bytes(echo);
        return out.raw(Bytes.copyOf(signature(secret, out))).toArray();
    }

    /** Checks the signature, and returns the datagram from its protocol version on. */
    static ByteReader verify(byte[] datagram, int length, Secret secret) throws Dropped {
        int end = length - SIGNATURE_BYTES;
        if (end < 1) {
            throw new Dropped(Counter.DROPPED_MALFORMED);
        }
        ByteWriter signed = new ByteWriter().raw(new ByteReader(datagram, 0, end).raw(end));
        if (!MessageDigest.isEqual(signature(secret, signed), Arrays.copyOfRange(datagram, end, length))) {
            throw new Dropped(Counter.DROPPED_FORGED);
        }
        return new ByteReader(datagram, 1, end);
    }

    /** Reads what follows the protocol version. */
    static Hello read(ByteReader in) {
        Identity sender = new Identity(in.text(), in.text(), in.fixed64(), in.fixed64());
        Hello hello = new Hello(sender, in.u8(), in.u8(), in.unsigned(), in.raw(NONCE_BYTES), in.bytes());
        in.requireEnd();
        return hello;
    }

    private static byte[] signature(Secret secret, ByteWriter message) {
        return Arrays.copyOf(secret.sign(message), SIGNATURE_BYTES);
    }
}
