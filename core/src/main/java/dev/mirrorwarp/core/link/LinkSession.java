package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.link.congestion.Ack;
import dev.mirrorwarp.core.link.congestion.CongestionControl;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;

/** One handshake's keys with one process of a peer, and all that starts afresh with them. */
final class LinkSession {
    /** A session that is this quiet may be replaced. A new one has longer, for its first packet's round trip. */
    private static final long SILENCE_MICROS = 1_000_000;

    private static final long FIRST_SILENCE_MICROS = 4_000_000;

    /** So much is acknowledged without waiting for a heartbeat. It is less than the smallest window. */
    private static final int ACKNOWLEDGED_BYTES = 2_000;

    // But seldom enough that a narrow way back has room for it.
    private static final long ACK_INTERVAL_MICROS = 8_000;
    private static final int MAX_UNACKNOWLEDGED_BYTES = 32 << 10;

    final Bytes process;
    final Bytes ownNonce;
    final Bytes peerNonce;
    /** The number with which the peer wants its packets marked. */
    final int slot;

    final PacketSealer sealer;
    final PacketOpener opener;
    final PacketOpener burstOpener;
    final LossMeter loss = new LossMeter();
    final ControlChannel control = new ControlChannel();
    final ParcelSender parcelsOut = new ParcelSender();
    final ParcelReceiver parcelsIn = new ParcelReceiver();
    final CongestionControl congestion = new CongestionControl();
    long heardMicros;

    private long arrivedBytes;
    private Ack ack = Ack.NONE;
    private long acknowledgedBytes;
    private long acknowledgedMicros;

    LinkSession(Hello hello, Bytes ownNonce, Secret secret, long micros) {
        this.process = hello.sender().process();
        this.ownNonce = ownNonce;
        this.peerNonce = hello.nonce();
        slot = hello.slot();
        sealer = new PacketSealer(PacketCipher.KIND, keys(secret, ownNonce, peerNonce));
        opener = new PacketOpener(keys(secret, peerNonce, ownNonce));
        burstOpener = new PacketOpener(new PacketKeys(secret, hello.sender().process()));
        heardMicros = micros;
    }

    /** Only a sealed packet from the other end shows that it has the keys too. */
    boolean isConfirmed() {
        return opener.highestCounter() > 0;
    }

    long silentAtMicros() {
        return heardMicros + (isConfirmed() ? SILENCE_MICROS : FIRST_SILENCE_MICROS);
    }

    /** Counts the packet that has just been opened. */
    void arrived(int bytes) {
        loss.arrived(opener.highestCounter());
        arrivedBytes += bytes;
        if (opener.lastCounter() > ack.packet()) {
            ack = new Ack(opener.lastCounter(), arrivedBytes);
        }
    }

    void arrivedInBurst(int bytes) {
        arrivedBytes += bytes;
    }

    long ackDueMicros() {
        long bytes = ack.bytes() - acknowledgedBytes;
        return bytes < ACKNOWLEDGED_BYTES
                ? Long.MAX_VALUE
                : bytes < MAX_UNACKNOWLEDGED_BYTES ? acknowledgedMicros + ACK_INTERVAL_MICROS : 0;
    }

    /** For a status that is being sent. */
    Ack acknowledge(long micros) {
        acknowledgedMicros = micros;
        acknowledgedBytes = ack.bytes();
        return ack;
    }

    private static PacketKeys keys(Secret secret, Bytes senderNonce, Bytes receiverNonce) {
        return new PacketKeys(
                secret, new ByteWriter().raw(senderNonce).raw(receiverNonce).toBytes());
    }
}
