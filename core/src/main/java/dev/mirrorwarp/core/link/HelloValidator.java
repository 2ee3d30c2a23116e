package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.wire.ByteReader;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Reads hellos, and turns away mirrors that do not belong in this mesh. It says why, once for each reason. */
final class HelloValidator {
    private static final int MAX_REASONS = 64;

    private final LinkContext local;
    private final Consumer<String> complaints;
    private final Set<String> given = new HashSet<>();

    HelloValidator(LinkContext local, Consumer<String> complaints) {
        this.local = local;
        this.complaints = complaints;
    }

    Hello admit(byte[] datagram, int length) throws DroppedDatagramException {
        ByteReader in = Hello.verify(datagram, length, local.helloSecret());
        long protocol = in.unsigned();
        if (protocol != Hello.PROTOCOL) {
            throw refuse("a mirror speaks protocol version " + protocol + ", and this one " + Hello.PROTOCOL);
        }
        Hello hello = Hello.read(in);
        Hello.Identity theirs = hello.sender();
        Hello.Identity ours = local.identity();
        if (theirs.game() != ours.game()) {
            throw refuse(theirs.name() + " runs " + theirs.title()
                    + (theirs.title().equals(ours.title())
                            ? " with other tables or records than this mirror"
                            : ", and this mirror " + ours.title()));
        }
        if (!hello.to().equals(ours.name()) || theirs.name().equals(ours.name())) {
            throw refuse(theirs.name() + " sends here what is meant for " + hello.to() + ": check its addresses");
        }
        return hello;
    }

    DroppedDatagramException refuse(String reason) {
        complain(reason);
        return new DroppedDatagramException(Counter.DROPPED_UNKNOWN);
    }

    void complain(String reason) {
        if (given.size() < MAX_REASONS && given.add(reason)) {
            complaints.accept(reason);
        }
    }
}
