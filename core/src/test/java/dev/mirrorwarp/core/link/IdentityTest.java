package dev.mirrorwarp.core.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Mirror;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A process or a disk that is not what the mesh takes it for. */
class IdentityTest {
    private final Pair.End milan = Pair.End.number(0);
    private final Pair.End oslo = Pair.End.number(1);
    private final Pair pair = new Pair(milan, oslo);

    @BeforeEach
    void foundAWorld() {
        pair.run(2_000);
    }

    @Test
    void secondProcessUnderANameInUseIsRefusedAndTheFirstIsUnharmed() {
        Mirror rival = Pair.End.number(1).start(new Listener() {}, new Random(7));
        Mirror peer = pair.mirrors.get(0);

        assertThatThrownBy(() -> {
                    for (int step = 0; step < 500; step++) {
                        pair.run(10);
                        rival.flush(pair.micros, (to, hello, length) -> {
                            byte[] reply = peer.receive(hello, length, pair.micros);
                            if (reply != null) {
                                rival.receive(reply, reply.length, pair.micros);
                            }
                        });
                    }
                })
                .isInstanceOf(Halt.class)
                .hasMessage("milan refuses this mirror: another process is running as oslo");

        assertThat(pair.complaints.get(0))
                .containsExactly("a second process claims to be oslo, which is running already");
        pair.mirrors
                .get(1)
                .submit(new Command("lobby", new PlayerId("ada"), 1, new Pair.Say("still here")), pair.micros);
        pair.run(500);
        var said = peer.read("lobby", state -> state.scan(Pair.SAID));
        assertThat(said).containsValue("still here");
        assertThat(peer.view().epoch()).isOne();
    }

    @Test
    void diskOfAnotherMirror() {
        assertThatThrownBy(() -> new Pair(milan.on(oslo.disk()), oslo))
                .isInstanceOf(Halt.class)
                .hasMessage("the data directory belongs to mirror oslo, not milan");
    }

    @Test
    void diskOfAnotherGame() {
        Game other = Game.builder("chess").table(Pair.SAID).build();

        assertThatThrownBy(() -> new Pair(new Pair.End(other, milan.roster(), Pair.SECRET).on(milan.disk()), oslo))
                .isInstanceOf(Halt.class)
                .hasMessageContaining("chat version 1")
                .hasMessageContaining("chess");
    }

    @Test
    void diskOfAnotherWorld() {
        Pair.End stranger = Pair.End.number(1);
        new Pair(Pair.End.number(0), stranger, 99).run(2_000);

        Pair mixed = new Pair(milan, stranger, 5);
        mixed.run(10_000);

        assertThat(mixed.mirrors).noneMatch(Mirror::isServing);
        assertThat(mixed.complaints)
                .allSatisfy(reasons ->
                        assertThat(reasons).singleElement().asString().contains("holds another world"));
    }
}
