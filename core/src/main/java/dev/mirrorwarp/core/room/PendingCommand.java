package dev.mirrorwarp.core.room;

import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.wire.Bytes;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A command on its way to becoming an event. The mirror's thread makes it, its room fills in what became of it. */
public final class PendingCommand {
    /** How its home treats it. */
    public enum Kind {
        /** It is checked, and may be refused. */
        CHECKED,
        /** A client sends it again. If it is refused, its number is spent all the same, since the first copy may yet apply. */
        RESENT,
        /** It is the engine's own, and follows from something that was admitted. */
        FORCED
    }

    final Origin origin;
    final long number;
    final int type;
    final Bytes payload;
    final Kind kind;

    boolean capped;
    Verdict verdict = Verdict.STARTING;
    String detail = "";

    @Nullable
    Stamp stamp;

    @Nullable
    RuleResult result;

    private long queuedMicros;
    private Consumer<PendingCommand> onDone = done -> {};

    public PendingCommand(Origin origin, long number, int type, Bytes payload, Kind kind) {
        this.origin = origin;
        this.number = number;
        this.type = type;
        this.payload = payload;
        this.kind = kind;
    }

    /** Encodes a command of any type that the game or the engine declares. */
    public static PendingCommand of(GameRules rules, Origin origin, long number, Record command, Kind kind) {
        int type = rules.commands().numberOf(command);
        return new PendingCommand(
                origin, number, type, rules.commands().codec(type).encode(command), kind);
    }

    /** One of the engine's own. */
    public static PendingCommand forced(GameRules rules, Origin origin, Record command) {
        return of(rules, origin, Header.UNNUMBERED, command, Kind.FORCED);
    }

    /** Has its rule refused if it would make the room larger. */
    public PendingCommand capped(boolean capped) {
        this.capped = capped;
        return this;
    }

    /** Notes when it began to wait for its room. */
    public PendingCommand queuedAt(long gameMicros) {
        queuedMicros = gameMicros;
        return this;
    }

    public long queuedMicros() {
        return queuedMicros;
    }

    /** Sets what hears of its fate, on the mirror's thread. */
    public PendingCommand onDone(Consumer<PendingCommand> listener) {
        onDone = listener;
        return this;
    }

    /** For the mirror's thread to call, once. */
    public void announce() {
        onDone.accept(this);
    }

    /** Tells its listener that the mirror has left the mesh, in place of {@link #announce}. Its room may still have it. */
    public void drop() {
        onDone.accept(new PendingCommand(origin, number, type, payload, kind));
    }

    public long number() {
        return number;
    }

    public int payloadBytes() {
        return payload.length();
    }

    public Kind kind() {
        return kind;
    }

    /** {@link Verdict#STARTING} if the mirror left the mesh before the room got to it. */
    public Verdict verdict() {
        return verdict;
    }

    /** What was wrong with one that was malformed. */
    public String detail() {
        return detail;
    }

    /** Null unless it became an event. */
    public @Nullable Stamp stamp() {
        return stamp;
    }

    /** What its rule did at first. Null if that ran away, or did not run. */
    public @Nullable RuleResult result() {
        return result;
    }
}
