package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import javax.crypto.spec.SecretKeySpec;

/**
 * The keys for one direction of a session, or for a process's bursts. RFC 8446 lets an AES-GCM key seal 2<sup>24.5</sup> records, which a link passes within
 * days. So a packet's counter chooses its key. Both ends know that without a word, and nothing under way is lost, as it would be
 * in a new handshake.
 */
final class PacketKeys {
    static final long PACKETS_PER_KEY = 1 << 22;

    private final Secret secret;
    private final Bytes nonces;
    private long generation;
    private SecretKeySpec key;

    PacketKeys(Secret secret, Bytes nonces) {
        this.secret = secret;
        this.nonces = nonces;
        key = derive(secret, nonces, 0);
    }

    SecretKeySpec forPacket(long counter) {
        if (generation != counter / PACKETS_PER_KEY) {
            generation = counter / PACKETS_PER_KEY;
            key = derive(secret, nonces, generation);
        }
        return key;
    }

    private static SecretKeySpec derive(Secret secret, Bytes nonces, long generation) {
        return new SecretKeySpec(secret.sign(new ByteWriter().raw(nonces).fixed64(generation)), "AES");
    }
}
