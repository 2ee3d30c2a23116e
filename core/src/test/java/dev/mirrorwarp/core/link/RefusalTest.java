package dev.mirrorwarp.core.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;
import org.junit.jupiter.api.Test;

class RefusalTest {
    private final Pair.End milan = Pair.End.number(0);
    private final Pair.End oslo = Pair.End.number(1);

    @Test
    void matchingMirrorsHaveNoComplaint() {
        Pair pair = new Pair(milan, oslo);

        pair.run(3_000);

        assertThat(pair.mirrors).allMatch(Mirror::isInSync);
        assertThat(pair.complaints).allMatch(List::isEmpty);
    }

    @Test
    void anotherVersionOfTheGame() {
        expectRefusal(
                new Pair.End(Pair.chat().version(2).build(), oslo.roster(), oslo.secret()),
                "oslo runs chat version 2, and this mirror chat version 1");
    }

    @Test
    void sameTitleWithOtherTables() {
        Game game =
                Pair.chat().table(Table.of("extra", String.class, String.class)).build();

        expectRefusal(new Pair.End(game, oslo.roster(), oslo.secret()), "with other tables or records");
    }

    @Test
    void anotherRoster() {
        Roster roster = new Roster(List.of("oslo", "milan"), 0);

        expectRefusal(
                new Pair.End(oslo.game(), roster, oslo.secret()), "oslo lists other mirrors, or in another order");
    }

    @Test
    void anotherSecret() {
        expectRefusal(new Pair.End(oslo.game(), oslo.roster(), "known to oslo alone"), "the same mesh secret?");
    }

    @Test
    void addressThatLeadsBackToTheSameMirror() {
        expectRefusal(Pair.End.number(0), "check its addresses");
    }

    @Test
    void anotherProtocolVersionWhateverElseItsHelloHolds() {
        Pair pair = new Pair(milan, oslo);
        ByteWriter hello =
                new ByteWriter().u8(Hello.KIND).unsigned(Hello.PROTOCOL + 1).text("a layout yet to come");
        byte[] signature =
                new Secret(Pair.SECRET.getBytes(UTF_8)).derive("hello").sign(hello);
        byte[] datagram = hello.raw(Bytes.copyOf(signature).slice(0, 16)).toArray();

        pair.mirrors.get(0).receive(datagram, datagram.length, 0);

        assertThat(pair.complaints.get(0)).containsExactly("a mirror speaks protocol version 6, and this one 5");
    }

    private void expectRefusal(Pair.End other, String reason) {
        Pair pair = new Pair(milan, other);

        pair.run(3_000);

        assertThat(pair.complaints).allMatch(reasons -> reasons.size() == 1);
        assertThat(pair.complaints.get(0).get(0)).contains(reason);
        assertThat(pair.mirrors).noneMatch(Mirror::isInSync);
    }
}
