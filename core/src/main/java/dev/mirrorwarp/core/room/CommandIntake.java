package dev.mirrorwarp.core.room;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Guard;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.link.Streams;
import dev.mirrorwarp.core.link.clock.Stamper;
import dev.mirrorwarp.core.node.session.Admission;
import dev.mirrorwarp.core.node.session.Command;
import dev.mirrorwarp.core.node.session.ServerCommand;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns a command into an event: admits, checks and stamps it, runs it at once, and hands it to the links. */
public final class CommandIntake {
    /** An event, and what its rule did here, if its header let it apply. */
    public record Stamped(Stamp stamp, @Nullable RuleResult result) {}

    private final GameRules rules;
    private final Admission admission;
    private final Stamper stamper;
    private final Timeline timeline;
    private final Streams streams;
    private final BiConsumer<String, Exception> failures;
    private final Consumer<Event> stamped;
    private final CommandPace pace = new CommandPace();

    /** {@code failures} hears of a check, an amendment or a guard's key function that throws. */
    public CommandIntake(
            GameRules rules,
            Admission admission,
            Stamper stamper,
            Timeline timeline,
            Streams streams,
            Consumer<Event> stamped,
            BiConsumer<String, Exception> failures) {
        this.rules = rules;
        this.admission = admission;
        this.stamper = stamper;
        this.timeline = timeline;
        this.streams = streams;
        this.stamped = stamped;
        this.failures = failures;
    }

    public Verdict submit(Command command) {
        int type = rules.commands().numberOf(command.value());
        Bytes payload = rules.commands().codec(type).encode(command.value());
        return submit(
                new Origin(command.room(), command.player(), null, Long.MIN_VALUE), command.number(), type, payload);
    }

    public Verdict submit(ServerCommand order) {
        int type = rules.commands().numberOf(order.command());
        if (!rules.isForBackend(type)) {
            throw new IllegalArgumentException(rules.commands().nameOf(type) + " is not a server command");
        }
        Bytes payload = rules.commands().codec(type).encode(order.command());
        return submit(
                new Origin(order.room(), new PlayerId(order.key()), null, Long.MIN_VALUE),
                Header.UNNUMBERED,
                type,
                payload);
    }

    public Verdict submit(Origin origin, long number, int type, Bytes sent) {
        if (!isOpen()) {
            return Verdict.OVERLOADED;
        }

        Codec<Record> codec = rules.commands().codec(type);
        RowSource present = timeline.present(origin.room());
        CheckContext home = rules.isInspected(type) ? inspection(origin, type, present) : null;
        Bytes payload;
        Key guarded;
        try {
            // Decoded, so that the check sees what the rule will see on every mirror.
            Record command = codec.decode(sent);
            Record allowed = home == null ? command : rules.inspect(type, command, home);
            if (allowed == null) {
                return Verdict.DENIED;
            }
            payload = home == null ? sent : codec.encode(allowed);
            guarded = rules.guardedKey(allowed, origin.player());
        } catch (Exception e) {
            failures.accept("the check of " + rules.commands().nameOf(type), e);
            return Verdict.DENIED;
        }
        if (payload.length() + (guarded == null ? 0 : guarded.bytes().length()) > Command.MAX_BYTES) {
            return Verdict.TOO_LARGE;
        }
        if (home != null) {
            pace.accept(kindOf(origin, type), home.mark());
        }
        stamp(origin, number, type, payload, guarded == null ? null : Guard.seeing(guarded, present.read(guarded)));
        return Verdict.ACCEPTED;
    }

    public boolean isOpen() {
        return admission.isOpen(stamper.micros());
    }

    /** Stamps one of the engine's own commands, whatever the load: each follows from something that was admitted. */
    public Stamped force(Origin origin, long number, Record command) {
        int type = rules.commands().numberOf(command);
        return stamp(origin, number, type, rules.commands().codec(type).encode(command), null);
    }

    private Stamped stamp(Origin origin, long number, int type, Bytes payload, @Nullable Guard guard) {
        Header header =
                new Header(stamper.next(), origin.room(), origin.player(), number, origin.view() != null, guard);
        Event event = new Event(header, type, payload);
        stamped.accept(event);
        RuleResult result = timeline.run(requireNonNull(timeline.offer(event)));
        // With nobody to skip it, working out what it supersedes would be wasted.
        streams.outbox()
                .append(event, result != null && result.overwrite() && streams.hasPeers() ? result.addresses() : null);
        return new Stamped(header.stamp(), result);
    }

    private CheckContext inspection(Origin origin, int type, RowSource present) {
        long now = stamper.micros();
        return new CheckContext(
                rules, present, origin, pace.last(kindOf(origin, type), origin.sinceMicros(), now), now);
    }

    private static CommandPace.Kind kindOf(Origin origin, int type) {
        return new CommandPace.Kind(origin.room(), origin.player(), type);
    }
}
