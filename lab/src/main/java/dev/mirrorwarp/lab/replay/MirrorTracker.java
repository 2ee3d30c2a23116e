package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.core.link.Links;
import org.jspecify.annotations.Nullable;

/** What a match knows of one mirror. */
final class MirrorTracker {
    boolean down;
    int isolations;
    Message.@Nullable Done done;

    private Message.Status status = Message.Status.CLOSED;
    private long servedMicros;
    private long struckMicros;
    private long deliveredCut;

    void hear(Message.Status heard, long micros) {
        status = heard;
        servedMicros = heard.shift() == 0 ? servedMicros : micros;
    }

    /** Treats a silent mirror as closed, after the same timeout that its peers use. */
    void advance(long micros) {
        if (micros - servedMicros > Links.SILENCE_MICROS) {
            status = Message.Status.CLOSED;
        }
    }

    /** Call before a fault begins. */
    void strike(long micros) {
        struckMicros = isStruck() ? struckMicros : micros;
    }

    /** Returns false for a final cut whose effects it has delivered before. */
    boolean deliver(long cut) {
        boolean isNew = cut > deliveredCut;
        deliveredCut = Math.max(deliveredCut, cut);
        return isNew;
    }

    boolean isStruck() {
        return down || isolations > 0;
    }

    /** For a mirror that has stopped serving, when its trouble began. */
    long troubleMicros() {
        return isStruck() ? struckMicros : servedMicros;
    }

    long shift() {
        return status.shift();
    }

    boolean isInSync() {
        return status.inSync();
    }
}
