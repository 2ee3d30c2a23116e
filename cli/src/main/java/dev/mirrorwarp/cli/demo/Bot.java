package dev.mirrorwarp.cli.demo;

import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Status;
import java.util.concurrent.CompletableFuture;

/** A player like any other, on the Java client. */
final class Bot implements AutoCloseable {
    /** What a bot does in one game. */
    interface Mind {
        /** Called in each frame in which the client has a home. */
        void play(MirrorClient client);
    }

    private final CompletableFuture<MirrorClient> joining;
    private final Mind mind;

    Bot(Plan plan, Mind mind) {
        this.mind = mind;
        joining = MirrorClient.joinAsync(plan);
    }

    /** Plays a frame, and returns whether it is still in the game. */
    boolean play() {
        if (!joining.isDone() || joining.isCompletedExceptionally()) {
            return !joining.isCompletedExceptionally();
        }
        MirrorClient client = joining.join();
        if (client.status() == Status.PLAYING) {
            mind.play(client);
        }
        return client.status() != Status.ENDED;
    }

    @Override
    public void close() {
        if (!joining.cancel(false) && !joining.isCompletedExceptionally()) {
            joining.join().close();
        }
    }
}
