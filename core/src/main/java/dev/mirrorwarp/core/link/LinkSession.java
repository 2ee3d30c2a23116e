package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;

/** One pair of keys with one process of a peer, and all that starts afresh with them. */
final class LinkSession {
    /** A session that is this quiet may be replaced. A new one has longer, for its first packet's round trip. */
    private static final long SILENCE_MICROS = 1_000_000;

    private static final long FIRST_SILENCE_MICROS = 4_000_000;

    final long process;
    final Bytes ownNonce;
    final Bytes peerNonce;
    final PacketCipher cipher;
    final LossMeter loss = new LossMeter();
    final ControlChannel control = new ControlChannel();
    long heardMicros;

    LinkSession(Hello hello, Bytes ownNonce, Secret secret, long micros) {
        this.process = hello.sender().process();
        this.ownNonce = ownNonce;
        this.peerNonce = hello.nonce();
        cipher = new PacketCipher(hello.slot(), key(secret, ownNonce, peerNonce), key(secret, peerNonce, ownNonce));
        heardMicros = micros;
    }

    /** Only a sealed packet from the other end shows that it has the keys too. */
    boolean isConfirmed() {
        return cipher.hasOpenedAny();
    }

    long silentAtMicros() {
        return heardMicros + (isConfirmed() ? SILENCE_MICROS : FIRST_SILENCE_MICROS);
    }

    private static byte[] key(Secret secret, Bytes senderNonce, Bytes receiverNonce) {
        return secret.sign(new ByteWriter().raw(senderNonce).raw(receiverNonce));
    }
}
