package dev.mirrorwarp.api;

import static java.util.Objects.requireNonNull;

/** A rule's refusal of its event. See {@link World#reject}. */
public final class Rejection extends RuntimeException {
    private final String reason;

    Rejection(String reason) {
        // Rejecting is ordinary play, and a stack trace would cost more than the rule.
        super(reason, null, false, false);
        this.reason = requireNonNull(reason);
    }

    public String reason() {
        return reason;
    }
}
