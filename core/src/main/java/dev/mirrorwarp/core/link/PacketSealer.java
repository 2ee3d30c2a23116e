package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.wire.ByteWriter;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;

/** Numbers, encrypts and authenticates packets of one kind. */
final class PacketSealer {
    private final int kind;
    private final PacketCipher cipher;
    private final ByteWriter header = new ByteWriter();
    private long counter;

    PacketSealer(int kind, PacketKeys keys) {
        this.kind = kind;
        cipher = new PacketCipher(keys);
    }

    /** Writes a datagram to the start of an array, and returns its length. */
    int seal(ByteWriter packet, int slot, byte[] datagram) {
        header.clear().u8(kind).u8(slot).unsigned(++counter);
        System.arraycopy(header.buffer(), 0, datagram, 0, header.length());
        try {
            return header.length()
                    + cipher.forPacket(Cipher.ENCRYPT_MODE, counter)
                            .doFinal(packet.buffer(), 0, packet.length(), datagram, header.length());
        } catch (GeneralSecurityException e) {
            throw new BrokenInvariant("sealing cannot fail", e);
        }
    }

    long lastCounter() {
        return counter;
    }
}
