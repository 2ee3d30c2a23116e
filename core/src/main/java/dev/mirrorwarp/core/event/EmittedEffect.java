package dev.mirrorwarp.core.event;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.wire.Bytes;

/** Something that a rule emitted. {@code value} is {@code payload}, decoded. */
public record EmittedEffect(Id id, String room, Audience audience, int type, Bytes payload, Record value) {}
