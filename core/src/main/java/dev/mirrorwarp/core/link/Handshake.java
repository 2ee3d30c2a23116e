package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Agrees on a link's keys. Each end sends hellos with a fresh nonce and an echo of the other's. A hello that echoes ours
 * is live, not a recording; the keys derive from both nonces, so no two sessions share one, whoever restarts.
 */
final class Handshake {
    private static final long RETRY_MICROS = 50_000;

    private final Local local;
    private final int peer;
    private final Bytes nonce;
    private Bytes heard = Bytes.EMPTY;
    private @Nullable Seal seal;
    private long nextHelloMicros;
    private long sent;
    private long heardCount;

    Handshake(Local local, int peer, RandomGenerator entropy) {
        this.local = local;
        this.peer = peer;
        byte[] random = new byte[Hello.NONCE_BYTES];
        entropy.nextBytes(random);
        nonce = Bytes.copyOf(random);
    }

    @Nullable
    Seal seal() {
        return seal;
    }

    /** Returns false for a hello from another process than the session's, which must never reset its counters. */
    boolean receive(Hello hello) throws Dropped {
        boolean sameProcess = hello.nonce().equals(heard);
        if (sameProcess && hello.count() <= heardCount) {
            throw new Dropped(Counter.DROPPED_REPLAYED);
        }
        if (seal != null && !sameProcess) {
            return false;
        }
        heard = hello.nonce();
        heardCount = hello.count();
        if (seal == null && hello.echo().equals(nonce)) {
            int self = local.roster().self();
            seal = new Seal(self, key(self, nonce, heard), key(peer, heard, nonce));
        }
        return true;
    }

    void flush(long micros, Network network) {
        if (micros >= deadlineMicros()) {
            nextHelloMicros = micros + RETRY_MICROS;
            network.send(
                    peer,
                    new Hello(local.identity(), local.roster().self(), peer, ++sent, nonce, heard)
                            .sign(local.helloSecret()));
        }
    }

    long deadlineMicros() {
        return isDone() ? Long.MAX_VALUE : nextHelloMicros;
    }

    /** Only a sealed packet from the other end shows that it has the keys too. */
    boolean isDone() {
        return seal != null && seal.hasOpenedAny();
    }

    private byte[] key(int sender, Bytes senderNonce, Bytes receiverNonce) {
        return local.sessionSecret()
                .sign(new ByteWriter().u8(sender).raw(senderNonce).raw(receiverNonce));
    }
}
