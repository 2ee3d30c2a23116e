package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.wire.ByteReader;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;

/** Verifies and decrypts the packets of one {@link PacketSealer}, each once. */
final class PacketOpener {
    private final PacketCipher cipher;
    private final ReplayWindow window = new ReplayWindow();
    private final byte[] opened = new byte[Network.MAX_DATAGRAM_BYTES];
    private long lastCounter;

    PacketOpener(PacketKeys keys) {
        cipher = new PacketCipher(keys);
    }

    /** Returns the packet inside, which is valid until the next call. */
    ByteReader open(byte[] datagram, int length) throws DroppedDatagramException {
        ByteReader in = new ByteReader(datagram, PacketCipher.COUNTER_OFFSET, length);
        long counter = in.unsigned();
        if (in.remaining() < PacketCipher.TAG_BYTES) {
            throw new DroppedDatagramException(Counter.DROPPED_MALFORMED);
        }
        int size;
        try {
            size = cipher.forPacket(Cipher.DECRYPT_MODE, counter)
                    .doFinal(datagram, in.position(), in.remaining(), opened, 0);
        } catch (AEADBadTagException e) {
            throw new DroppedDatagramException(Counter.DROPPED_FORGED);
        } catch (GeneralSecurityException e) {
            throw new BrokenInvariant("opening fails by its tag alone", e);
        }
        // Only now, or a forged counter could move the window past every honest one.
        if (!window.admit(counter)) {
            throw new DroppedDatagramException(Counter.DROPPED_REPLAYED);
        }
        lastCounter = counter;
        return new ByteReader(opened, 0, size);
    }

    long lastCounter() {
        return lastCounter;
    }

    /** The highest counter among the packets opened, which is how many had been sealed by then. */
    long highestCounter() {
        return window.highest();
    }
}
