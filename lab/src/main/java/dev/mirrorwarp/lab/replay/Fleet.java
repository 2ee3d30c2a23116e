package dev.mirrorwarp.lab.replay;

import java.util.Set;

/** The machines and the network under a match. No call waits for a mirror. */
interface Fleet {
    /** Sends a message to a mirror. It is lost if the mirror is down. */
    void send(int mirror, Message message);

    /** Kills a mirror's process. The last message from it is {@link Message.Status#CLOSED}. */
    void crash(int mirror);

    /** Starts it again, with its disk. */
    void restart(int mirror);

    /** Cuts these mirrors off from their peers, and reconnects all others. */
    void isolate(Set<Integer> mirrors);
}
