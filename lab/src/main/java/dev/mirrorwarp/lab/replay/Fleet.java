package dev.mirrorwarp.lab.replay;

import java.util.Set;

/** The machines and the network under a match. No call waits for a mirror. */
interface Fleet {
    /** A mirror that is down never gets it. */
    void send(int mirror, Message message);

    /** Kills its process, whose last word is {@link Message.Status#CLOSED}. */
    void crash(int mirror);

    /** Starts it again, with its disk. */
    void restart(int mirror);

    /** From now on, these mirrors and no others reach no peer. */
    void isolate(Set<Integer> mirrors);
}
