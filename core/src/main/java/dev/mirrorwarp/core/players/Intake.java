package dev.mirrorwarp.core.players;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.clock.Stamper;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Guard;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.link.Outbox;
import dev.mirrorwarp.core.rules.Rulebook;
import dev.mirrorwarp.core.rules.Source;
import dev.mirrorwarp.core.timeline.Timeline;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.time.Duration;
import java.util.function.BiConsumer;

/** Turns a command into an event: admits, checks and stamps it, runs it at once, and hands it to the links. */
public final class Intake {
    private final Rulebook rules;
    private final Admission admission;
    private final Stamper stamper;
    private final Timeline timeline;
    private final Outbox outbox;
    private final BiConsumer<Command, Exception> failures;
    private final Pace pace = new Pace();

    /** {@code failures} hears of a check or a guard's key function that throws. */
    public Intake(
            Rulebook rules,
            Admission admission,
            Stamper stamper,
            Timeline timeline,
            Outbox outbox,
            BiConsumer<Command, Exception> failures) {
        this.rules = rules;
        this.admission = admission;
        this.stamper = stamper;
        this.timeline = timeline;
        this.outbox = outbox;
        this.failures = failures;
    }

    public Verdict submit(Command command) {
        int type = rules.commands().numberOf(command.value());
        if (!admission.isOpen(stamper.micros())) {
            return Verdict.OVERLOADED;
        }
        Bytes payload = rules.commands().codec(type).encode(command.value());
        // Names that cannot be encoded must fail here: once stamped, an event has to reach every mirror.
        new ByteWriter().text(command.room()).text(command.player().name());
        Source present = timeline.present(command.room());
        Key guarded;
        try {
            // The check sees what the rule will see on every mirror.
            Record value = rules.commands().codec(type).decode(payload);
            guarded = rules.guardedKey(value, command.player());
            if (payload.length() + (guarded == null ? 0 : guarded.bytes().length()) > Command.MAX_BYTES) {
                return Verdict.TOO_LARGE;
            }
            Duration sinceLast = pace.sinceLast(command, type, stamper.micros());
            if (!rules.allows(type, value, command.player(), sinceLast, present)) {
                return Verdict.DENIED;
            }
        } catch (Exception e) {
            failures.accept(command, e);
            return Verdict.DENIED;
        }
        pace.accept(command, type, stamper.micros());

        Guard guard = guarded == null ? null : Guard.seeing(guarded, present.read(guarded));
        Header header = new Header(stamper.next(), command.room(), command.player(), command.number(), guard);
        Event event = new Event(header, type, payload);
        outbox.append(event, timeline.run(requireNonNull(timeline.offer(event))));
        return Verdict.ACCEPTED;
    }
}
