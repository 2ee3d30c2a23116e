package dev.mirrorwarp.core.link;

import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;

/**
 * What a packet with a status begins with: whose events it carries.
 *
 * @param stream the epoch since which both mirrors are active, which tells this pair of incarnations from any other
 * @param base the sender's events up to this number were before the receiver's time
 */
record StreamLabel(long stream, long base) {
    /** For a sender that does not count both mirrors as active. */
    static final StreamLabel NONE = new StreamLabel(0, 0);

    static final int MAX_BYTES = 2 * 9;

    ByteWriter write(ByteWriter out) {
        return out.unsigned(stream).unsigned(base);
    }

    static StreamLabel read(ByteReader in) {
        return new StreamLabel(in.unsigned(), in.unsigned());
    }
}
