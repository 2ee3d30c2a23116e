package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.BrokenInvariant;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;

/**
 * AES-256-GCM for the packets under one sequence of keys. The nonce is a count of packets, never a number from the stream: an event that is
 * sent again is sealed afresh.
 *
 * <p>A header needs no authentication of its own, which would cost a tenth more: with another kind, or the slot of another sender, the packet meets the wrong
 * key, and with another counter the wrong nonce.
 */
final class PacketCipher {
    /** For one peer, under a session's keys. */
    static final int KIND = 1;

    /** For any peer, under the sender's own keys: see {@link BurstSealer}. */
    static final int BURST_KIND = 3;

    static final int TAG_BYTES = 16;

    /** Where the slot and the counter are, after the kind. */
    static final int SLOT_OFFSET = 1;

    static final int COUNTER_OFFSET = 2;

    /** With the longest counter. */
    static final int MAX_OVERHEAD_BYTES = COUNTER_OFFSET + 9 + TAG_BYTES;

    private static final int NONCE_BYTES = 12;
    private static final int BLOCK_BYTES = 16;

    private final PacketKeys keys;
    private final Cipher cipher;
    private final ByteBuffer nonce = ByteBuffer.allocate(NONCE_BYTES);

    PacketCipher(PacketKeys keys) {
        this.keys = keys;
        try {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new BrokenInvariant("every JDK has AES-GCM", e);
        }
    }

    /** The next length of a packet that is whole blocks, which the cipher takes faster, if a datagram has room for it. */
    static int roundedUp(int length) {
        int rounded = (length + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
        return rounded + MAX_OVERHEAD_BYTES <= Network.MAX_DATAGRAM_BYTES ? rounded : length;
    }

    /** The cipher, ready to encrypt or decrypt one packet. */
    Cipher forPacket(int mode, long counter) throws GeneralSecurityException {
        cipher.init(
                mode,
                keys.forPacket(counter),
                new GCMParameterSpec(8 * TAG_BYTES, nonce.putLong(4, counter).array()));
        return cipher;
    }
}
