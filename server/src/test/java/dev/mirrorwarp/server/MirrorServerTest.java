package dev.mirrorwarp.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.server.Counting.Add;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(20)
class MirrorServerTest {
    private static final InetSocketAddress EVERYWHERE = new InetSocketAddress("0.0.0.0", 0);

    @Test
    void playersSeeEachOthersCommands() {
        try (MirrorServer server = Counting.server().start();
                RawWebSocket ann = new RawWebSocket(server).join("");
                RawWebSocket bob = new RawWebSocket(server).join("")) {
            ann.play(Add.class, new Add(7));

            bob.awaitTotal(7);
            assertThat(ann.welcome.player()).isNotEqualTo(bob.welcome.player());
            assertThat(server.address().getAddress().isLoopbackAddress()).isTrue();
        }
    }

    @Test
    void mirrorsBindFirstAndListEachOtherInAnyOrder() throws InterruptedException {
        try (MirrorServer west = Counting.server()
                        .name("west")
                        .meshSecret(Counting.SECRET)
                        .bind();
                MirrorServer east = Counting.server()
                        .name("east")
                        .meshSecret(Counting.SECRET)
                        .bind()) {
            west.start(List.of(west.member(), east.member()));
            east.start(List.of(east.member(), west.member()));
            while (!west.engine().call(Mirror::isInSync).join()
                    || !east.engine().call(Mirror::isInSync).join()) {
                Thread.sleep(10);
            }

            try (RawWebSocket first = new RawWebSocket(west).join("")) {
                first.play(Add.class, new Add(3));
                try (RawWebSocket again = new RawWebSocket(east).join(first.welcome.token())) {
                    again.awaitTotal(3);
                    assertThat(again.welcome.player()).isEqualTo(first.welcome.player());
                    assertThat(again.welcome.mirrors())
                            .containsExactly(
                                    "ws://127.0.0.1:" + east.address().getPort() + "/play",
                                    "ws://127.0.0.1:" + west.address().getPort() + "/play");
                }
            }
            assertThatThrownBy(() -> west.start(List.of())).hasMessageContaining("started already");
        }
    }

    @Test
    void closingSendsPlayersElsewhereAndFreesThePort() {
        MirrorServer server = Counting.server().start();
        int port = server.address().getPort();
        try (server;
                RawWebSocket ann = new RawWebSocket(server).join("")) {
            assertThatThrownBy(() -> Counting.server().port(port).start())
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessage("cannot listen on 127.0.0.1:" + port + " (TCP): Address already in use");

            CompletableFuture.runAsync(server::close).join();

            assertThat(ann.farewell())
                    .isEqualTo(new ServerMessage.Closed(Farewell.UNAVAILABLE, "the mirror is stopping"));
            assertThat(server.stopped().toCompletableFuture()).isCompleted();
        }
        Counting.server().port(port).start().close();
    }

    @Test
    void mirrorThatFailsSendsPlayersElsewhere() {
        try (MirrorServer server = Counting.server().start();
                RawWebSocket ann = new RawWebSocket(server).join("")) {
            var unused = server.engine().call(mirror -> {
                throw new StackOverflowError("planted");
            });

            assertThat(ann.farewell().reason()).isEqualTo(Farewell.UNAVAILABLE);
            assertThatThrownBy(server.stopped().toCompletableFuture()::join)
                    .hasCauseInstanceOf(StackOverflowError.class);
        }
    }

    @Test
    void listenerHearsTheMirror() {
        CompletableFuture<Event> stamped = new CompletableFuture<>();
        Hooks hooks = new Hooks().listener(new Listener() {
            @Override
            public void stamped(Event event) {
                stamped.complete(event);
            }
        });
        try (MirrorServer server = Counting.server().hooks(hooks).start();
                RawWebSocket ann = new RawWebSocket(server).join("")) {
            assertThat(stamped.join().header().player()).isEqualTo(ann.welcome.player());
        }
    }

    @Test
    void beyondLoopbackItNeedsASecretAndAChoiceOfAuthentication() {
        assertThatThrownBy(Counting.server().listen(EVERYWHERE)::start)
                .hasMessageStartingWith("listening on 0.0.0.0 needs a mesh secret and a choice of authentication");
        assertThatThrownBy(Counting.server().listen(EVERYWHERE).guests(true)::start)
                .hasMessageEndingWith("needs a mesh secret");
        assertThatThrownBy(Counting.server().listen(EVERYWHERE).meshSecret(Counting.SECRET)::start)
                .hasMessageContaining("needs a choice of authentication");
        assertThatThrownBy(Counting.server().meshListen(EVERYWHERE)::start).hasMessageContaining("needs a mesh secret");
        assertThatThrownBy(Counting.server().mesh(List.of(member("local", 1, "https://game.example")))::start)
                .hasMessageStartingWith("the public URL wss://game.example/play needs a mesh secret and");
    }

    @Test
    void contradictionsAreRefused() {
        Member local = member("local", 1, "ws://localhost:1");
        Member other = member("other", 2, "ws://localhost:2");

        assertThatThrownBy(Counting.server().guests(false)::start).hasMessageContaining("nobody could join");
        assertThatThrownBy(Counting.server().mesh(List.of(local, other))::start)
                .hasMessageContaining("needs a mesh secret");
        assertThatThrownBy(Counting.server().mesh(List.of(other))::start)
                .hasMessageContaining("not among the mesh's: other");
        assertThatThrownBy(Counting.server().mesh(List.of(local, local))::start)
                .hasMessageContaining("two mirrors are named");
        assertThatThrownBy(Counting.server().mesh(List.of(local, other.via(local.address())))::start)
                .hasMessageContaining("one address");
        assertThatThrownBy(() -> Counting.server().meshSecret("short")).hasMessageContaining("32 characters");
    }

    @ParameterizedTest
    @CsvSource({
        "https://eu.example, wss://eu.example/play",
        "HTTP://eu.example:81/, ws://eu.example:81/play",
        "wss://example.com/eu/play, wss://example.com/eu/play",
        "https://example.com/eu/, wss://example.com/eu/play",
        "ws://[::1]:80, ws://[::1]:80/play"
    })
    void urlsLeadToTheGateway(String given, String meant) {
        assertThat(member("a", 1, given).url()).hasToString(meant);
    }

    private static Member member(String name, int port, String url) {
        return new Member(name, new InetSocketAddress(InetAddress.getLoopbackAddress(), port), URI.create(url));
    }
}
