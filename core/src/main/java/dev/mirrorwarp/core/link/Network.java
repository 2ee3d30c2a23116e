package dev.mirrorwarp.core.link;

/** Carries datagrams to peers, as unreliably as it likes. */
public interface Network {
    /** Small enough for any real path, so that nothing is fragmented or silently dropped for its size. */
    int MAX_DATAGRAM_BYTES = 1_200;

    /** Sends the start of an array as a datagram, and does not keep the array. */
    void send(Peer peer, byte[] datagram, int length);
}
