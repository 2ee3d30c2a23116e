package dev.mirrorwarp.wire.client;

import dev.mirrorwarp.wire.protocol.Refusal;
import java.util.Optional;

/**
 * What has become of a command.
 *
 * @param refusal present if it was refused
 * @param detail the reason that a rule gave for rejecting it, say; often empty
 */
public record Receipt(Fate fate, Optional<Refusal> refusal, String detail) {
    static final Receipt TENTATIVE = new Receipt(Fate.TENTATIVE, Optional.empty(), "");
    static final Receipt FINAL = new Receipt(Fate.FINAL, Optional.empty(), "");
    static final Receipt UNKNOWN = new Receipt(Fate.UNKNOWN, Optional.empty(), "");

    /** A command may be tentative first, and then gets exactly one of the others. */
    public enum Fate {
        /** Its home has run it, and the rows show the result. It may yet be refused. */
        TENTATIVE,
        /** It has applied, once and for good. */
        FINAL,
        /** It has not applied, and never will. */
        REFUSED,
        /** It has applied once or not at all: the client ended, or was away too long, before it could hear which. */
        UNKNOWN
    }

    static Receipt refused(Refusal refusal, String detail) {
        return new Receipt(Fate.REFUSED, Optional.of(refusal), detail);
    }
}
