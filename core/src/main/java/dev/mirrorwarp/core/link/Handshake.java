package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.wire.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Agrees on a link's keys, at first and whenever the link falls silent. Each end sends hellos with a fresh nonce and an
 * echo of the other's. A hello that echoes ours is live, not a recording. The keys derive from both nonces and each is used
 * once, so no two sessions share a key, whoever restarts.
 */
final class Handshake {
    enum Answer {
        NOTHING,
        NEW_SESSION,
        /** Another process is still running under the same name. */
        RIVAL
    }

    private static final long RETRY_MICROS = 50_000;

    /** After a quick restart the old process's packets are still on their way, but not for this long. */
    private static final long RIVALRY_MICROS = 3_000_000;

    private final LinkContext local;
    private final String peer;
    private final int slot;
    private Bytes nonce;
    private @Nullable LinkSession session;
    private @Nullable Hello heard;
    private Bytes rival = Bytes.EMPTY;
    private long rivalSinceMicros;
    private long nextHelloMicros;
    private long sent;

    Handshake(LinkContext local, String peer, int slot) {
        this.local = local;
        this.peer = peer;
        this.slot = slot;
        nonce = Hello.freshNonce(local.entropy());
    }

    @Nullable
    LinkSession session() {
        return session;
    }

    Answer receive(Hello hello, long micros) throws DroppedDatagramException {
        Bytes process = hello.sender().process();
        if (session != null && !session.process.equals(process) && micros < session.silentAtMicros()) {
            if (!rival.equals(process)) {
                rival = process;
                rivalSinceMicros = micros;
            }
            if (session.heardMicros - rivalSinceMicros > RIVALRY_MICROS) {
                return Answer.RIVAL;
            }
            throw new DroppedDatagramException(Counter.DROPPED_UNKNOWN);
        }
        if (heard != null && heard.sender().process().equals(process) && hello.count() <= heard.count()) {
            throw new DroppedDatagramException(Counter.DROPPED_REPLAYED);
        }
        heard = hello;
        if (!hello.echo().equals(nonce)) {
            return Answer.NOTHING;
        }
        session = new LinkSession(hello, nonce, local.sessionSecret(), micros);
        nonce = Hello.freshNonce(local.entropy());
        nextHelloMicros = micros;
        return Answer.NEW_SESSION;
    }

    /** Whether a nonce is the one that this end is calling with. */
    boolean isCallingWith(Bytes other) {
        return nonce.equals(other);
    }

    /** The hello to send now, if one is due. */
    byte @Nullable [] hello(long micros) {
        if (micros < deadlineMicros()) {
            return null;
        }
        nextHelloMicros = micros + RETRY_MICROS;
        Hello hello = session != null && micros < session.silentAtMicros()
                ? new Hello(local.identity(), peer, slot, ++sent, session.ownNonce, session.peerNonce)
                : new Hello(local.identity(), peer, slot, ++sent, nonce, heard == null ? Bytes.EMPTY : heard.nonce());
        return hello.sign(local.helloSecret());
    }

    long deadlineMicros() {
        return session != null && session.isConfirmed()
                ? Math.max(nextHelloMicros, session.silentAtMicros())
                : nextHelloMicros;
    }
}
