package dev.mirrorwarp.core.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.link.SecondParser.Greeting;
import dev.mirrorwarp.core.link.SecondParser.Head;
import dev.mirrorwarp.core.link.SecondParser.Packet;
import dev.mirrorwarp.core.link.SecondParser.Request;
import dev.mirrorwarp.core.link.SecondParser.Sent;
import dev.mirrorwarp.core.link.SecondParser.Superseded;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Mirror;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** If one of these fails, docs/wire-format.md and the protocol's version must change with the code. */
class WireFormatTest {
    /** Ada's row in the game's first and second tables, the latter absent. */
    private static final String SAID = "8:03616461";

    private static final String GUARD = "9:03616461=0";

    private final Pair pair = new Pair(Pair.End.number(0), Pair.End.number(1));

    @BeforeEach
    void goToTheStartOfACut() {
        while (pair.mirrors.get(0).gameMicros() < 2 * Cuts.INTERVAL_MICROS) {
            pair.run(1);
        }
    }

    @Test
    void hellos() throws GeneralSecurityException {
        List<Greeting> hellos = parse().hellos;

        assertThat(hellos)
                .extracting(
                        Greeting::protocol,
                        Greeting::name,
                        Greeting::address,
                        Greeting::title,
                        Greeting::to,
                        Greeting::count)
                .startsWith(
                        tuple(5L, "milan", "host0:7400", "chat version 1", "oslo", 1L),
                        tuple(5L, "oslo", "host1:7400", "chat version 1", "milan", 1L));
        assertThat(hellos.get(0).echo()).isEmpty();
        assertThat(hellos.get(1).echo()).isEqualTo(hellos.get(0).nonce());
    }

    @Test
    void eventAndItsSuccessorAndTheStatusAfterThem() throws GeneralSecurityException {
        Head first = say(1, 7, "hi");
        Head second = say(2, 300, "yo");

        SecondParser parsed = parse();

        assertThat(parsed.events).containsExactly(new Sent(first, 4, "026869"), new Sent(second, 4, "02796f"));
        assertThat(parsed.placeholders).containsExactly(new Superseded(first, List.of(SAID), false));
        Packet last = parsed.packets.stream()
                .filter(packet -> packet.from().equals("milan"))
                .reduce((a, b) -> b)
                .orElseThrow();
        Cut settled = pair.cuts.get((int) last.settledCut() - 1);
        assertThat(last.promiseSequence()).isEqualTo(2);
        assertThat(last.promiseMicros()).isCloseTo(pair.mirrors.get(0).gameMicros(), within(51_000L));
        assertThat(last.settledHash()).isEqualTo(settled.hash());
        assertThat(last.finalCut()).isBetween(settled.number() - 1, settled.number());
        assertThat(parsed.packets).anyMatch(packet -> packet.from().equals("oslo") && packet.received() == 2);
    }

    @Test
    void parts() throws GeneralSecurityException {
        Head head = say(1, 1, "x".repeat(5_000));

        assertThat(parse().events).containsExactly(new Sent(head, 4, "8827" + "78".repeat(5_000)));
    }

    @Test
    void aRequestSaysWhichPartsHaveComeAndGetsOnlyTheOthers() throws GeneralSecurityException {
        int[] parts = {0};
        pair.loses = datagram -> datagram.length > 1_000 && parts[0]++ == 1;
        say(1, 1, "x".repeat(3_500));

        assertThat(parse().partsHeld).containsEntry(1L, "0d");
        assertThat(parts[0]).isEqualTo(4);
    }

    @Test
    void burstIsPaddedToOneLengthAndEndsWithAStatus() throws GeneralSecurityException {
        for (int number = 1; number <= 100; number++) {
            // The first ten are the longest.
            String text = "x".repeat(number <= 10 ? 300 : 300 - number % 7);
            pair.mirrors
                    .get(0)
                    .submit(
                            new Command("lobby", new PlayerId("p" + (100 + number)), 1, new Pair.Say(text)),
                            pair.micros);
        }

        SecondParser parsed = parse();

        assertThat(parsed.events).hasSize(100);
        assertThat(parsed.burstLengths).hasSizeGreaterThan(30);
        assertThat(Set.copyOf(parsed.burstLengths)).hasSize(1);
        assertThat(parsed.packets).anyMatch(packet -> packet.from().equals("milan") && packet.promiseSequence() == 100);
    }

    @Test
    void nackAndLonePlaceholder() throws GeneralSecurityException {
        pair.muted = 0;
        Head lost = say(1, 1, "a");
        say(2, 2, "b");
        say(3, 3, "c");
        pair.muted = -1;
        say(4, 4, "d");

        SecondParser parsed = parse();

        assertThat(parsed.requests).containsExactly(new Request(false, 1, 2));
        assertThat(parsed.placeholders).contains(new Superseded(lost, List.of(SAID), true));
    }

    @Test
    void mailOfAFounding() throws GeneralSecurityException {
        SecondParser parsed = parse();

        // Reports and Raft's letters, the configuration, and the empty world that oslo asks milan for.
        assertThat(parsed.mail)
                .filteredOn(mail -> !mail.parcel())
                .extracting(SecondParser.Mail::kind)
                .containsOnly(0L, 2L);
        assertThat(parsed.mail)
                .filteredOn(SecondParser.Mail::parcel)
                .extracting(SecondParser.Mail::from, SecondParser.Mail::kind)
                .containsSubsequence(
                        tuple("milan", 1L),
                        tuple("oslo", 3L),
                        tuple("milan", 4L),
                        tuple("milan", 5L),
                        tuple("milan", 6L),
                        tuple("milan", 7L),
                        tuple("milan", 10L));
        assertThat(parsed.receipts)
                .containsEntry("oslo", parsed.chunks.get("milan"))
                .containsEntry("milan", parsed.chunks.get("oslo"));
    }

    private Head say(long sequence, long number, String text) {
        Mirror mirror = pair.mirrors.get(0);
        mirror.submit(new Command("lobby", new PlayerId("ada"), number, new Pair.Say(text)), pair.micros);
        Head head = new Head(sequence, mirror.gameMicros(), number, "lobby", "ada", GUARD);
        pair.run(2);
        return head;
    }

    private SecondParser parse() throws GeneralSecurityException {
        pair.run(700);
        SecondParser parser = new SecondParser(Pair.SECRET.getBytes(UTF_8));
        for (Pair.Datagram datagram : pair.sent) {
            parser.read(datagram.from(), datagram.bytes().toArray());
        }
        return parser;
    }
}
