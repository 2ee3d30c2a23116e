package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * The datagram that opens a session. It is signed, not encrypted, and its first two fields and its signature stay where
 * they are in every protocol version, so that two versions can tell each other apart.
 *
 * @param to the name of the mirror that it is meant for
 * @param slot the number by which that mirror is to mark its packets
 * @param count of the hellos that this process has sent on this link
 * @param nonce fresh for this session
 * @param echo the last nonce heard from the other end, or nothing
 */
record Hello(Identity sender, String to, int slot, long count, Bytes nonce, Bytes echo) {
    static final int KIND = 0;

    /** The answer to a hello from a second process under a name in use. It holds that hello's nonce. */
    static final int RIVAL_KIND = 2;

    static final int PROTOCOL = 5;
    static final int NONCE_BYTES = 16;

    private static final int SIGNATURE_BYTES = 16;

    /**
     * Who is calling, and what two mirrors must have in common.
     *
     * @param process a nonce that is new at each start
     */
    record Identity(String name, String address, Bytes process, String title, long game) {
        private static final int MAX_TITLE_POINTS = 100;

        Identity {
            title = title.substring(
                    0,
                    title.offsetByCodePoints(0, Math.min(MAX_TITLE_POINTS, title.codePointCount(0, title.length()))));
        }
    }

    static Bytes freshNonce(RandomGenerator entropy) {
        byte[] random = new byte[NONCE_BYTES];
        entropy.nextBytes(random);
        return Bytes.copyOf(random);
    }

    byte[] sign(Secret secret) {
        ByteWriter out = new ByteWriter().u8(KIND).unsigned(PROTOCOL);
        out.text(sender.name)
                .text(sender.address)
                .raw(sender.process)
                .text(sender.title)
                .fixed64(sender.game);
        return sign(out.text(to).u8(slot).unsigned(count).raw(nonce).bytes(echo), secret);
    }

    byte[] refuseAsRival(Secret secret) {
        return sign(new ByteWriter().u8(RIVAL_KIND).raw(nonce), secret);
    }

    /** Checks the signature, and returns the datagram from its second byte on. */
    static ByteReader verify(byte[] datagram, int length, Secret secret) throws DroppedDatagramException {
        int end = length - SIGNATURE_BYTES;
        if (end < 1) {
            throw new DroppedDatagramException(Counter.DROPPED_MALFORMED);
        }
        ByteWriter signed = new ByteWriter().raw(new ByteReader(datagram, 0, end).raw(end));
        if (!MessageDigest.isEqual(signature(secret, signed), Arrays.copyOfRange(datagram, end, length))) {
            throw new DroppedDatagramException(Counter.DROPPED_FORGED);
        }
        return new ByteReader(datagram, 1, end);
    }

    /** Reads what follows the protocol version. */
    static Hello read(ByteReader in) {
        Identity sender = new Identity(in.text(), in.text(), in.raw(NONCE_BYTES), in.text(), in.fixed64());
        Hello hello = new Hello(sender, in.text(), in.u8(), in.unsigned(), in.raw(NONCE_BYTES), in.bytes());
        in.requireEnd();
        return hello;
    }

    private static byte[] sign(ByteWriter message, Secret secret) {
        return message.raw(Bytes.copyOf(signature(secret, message))).toArray();
    }

    private static byte[] signature(Secret secret, ByteWriter message) {
        return Arrays.copyOf(secret.sign(message), SIGNATURE_BYTES);
    }
}
