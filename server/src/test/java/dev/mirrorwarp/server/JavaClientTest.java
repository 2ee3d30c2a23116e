package dev.mirrorwarp.server;

import static dev.mirrorwarp.server.Counting.TOTAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.client.JoinException;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.server.Counting.Add;
import dev.mirrorwarp.server.Counting.Note;
import dev.mirrorwarp.wire.client.Effect;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.client.Receipt.Fate;
import dev.mirrorwarp.wire.client.Status;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Farewell;
import java.net.http.HttpClient;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The Java client on real sockets. What it does under faults is tested in the simulator. */
@Timeout(60)
class JavaClientTest {
    @Test
    void guestJoinsInOneCallPlaysAndComesBack() throws Exception {
        try (MirrorServer server = Counting.server().start();
                MirrorClient ann = MirrorClient.join(server.pageUrl().toString())) {
            CompletableFuture<Fate> fate = ann.request(new Add(7)).thenApply(receipt -> receipt.fate());
            assertThat(ann.leave().get()).isEqualTo(Farewell.LEFT);
            assertThat(fate).isCompletedWithValue(Fate.FINAL);

            try (MirrorClient again = MirrorClient.join(at(server).token(ann.token()))) {
                assertThat(again.player()).isEqualTo(ann.player());
                assertThat(again.get(TOTAL, 0)).isEqualTo(7);
            }
        }
    }

    @Test
    void longEffectArrivesWholeEvenIfAnotherListenerThrows() throws Exception {
        BlockingQueue<Effect<Note>> heard = new LinkedBlockingQueue<>();
        Logger log = Logger.getLogger(MirrorClient.class.getName());
        List<String> logged = new CopyOnWriteArrayList<>();
        log.setFilter(entry -> !logged.add(entry.getThrown().getMessage()));
        Note note = new Note("é".repeat(30_000));
        try (MirrorServer server = Counting.server().start();
                MirrorClient ann = MirrorClient.join(at(server)
                        .onEffect(Note.class, effect -> {
                            throw new IllegalStateException("planted");
                        })
                        .onEffect(Note.class, heard::add))) {
            ann.send(note);

            assertThat(List.of(heard.take(), heard.take()))
                    .allMatch(effect -> effect.value().equals(note))
                    .extracting(Effect::stage)
                    .containsExactly(Effect.Stage.TENTATIVE, Effect.Stage.FINAL);
            assertThat(logged).containsExactly("planted", "planted");
        } finally {
            log.setFilter(null);
        }
    }

    @Test
    void refusedJoinSaysWhy() {
        try (MirrorServer server = Counting.server().start()) {
            assertThatThrownBy(() -> MirrorClient.join(at(server).room("nowhere", ClientMessage.Mode.JOIN)))
                    .isInstanceOfSatisfying(
                            JoinException.class, e -> assertThat(e.reason()).isEqualTo(Farewell.NO_SUCH_ROOM));
        }
    }

    @Test
    void clientFailsOverToAMirrorThatItsHomeNamed() throws Exception {
        List<MirrorServer> servers = Stream.of("a", "b", "c")
                .map(name ->
                        Counting.server().name(name).meshSecret(Counting.SECRET).bind())
                .toList();
        List<Member> mesh = servers.stream().map(MirrorServer::member).toList();
        servers.forEach(server -> server.start(mesh));
        try (MirrorClient ann = MirrorClient.join(at(servers.get(2)))) {
            ann.request(new Add(1)).get();

            servers.get(2).close();
            CompletableFuture<Receipt> ran = new CompletableFuture<>();
            ann.send(new Add(2), ran::complete);

            // One that is final before the next update is never tentative.
            assertThat(ran.get().fate()).isIn(Fate.TENTATIVE, Fate.FINAL);
            assertThat(ann.mirror()).isIn("a", "b");
            assertThat(ann.get(TOTAL, 0)).isEqualTo(3);
        } finally {
            servers.forEach(MirrorServer::close);
        }
    }

    @Test
    void manyClientsShareTwoThreads() throws Exception {
        int count = Integer.getInteger("clients", 50);
        ScheduledExecutorService threads = Executors.newScheduledThreadPool(2);
        HttpClient http = HttpClient.newBuilder().executor(threads).build();
        try (MirrorServer server = Counting.server().start()) {
            List<MirrorClient> clients =
                    Stream.generate(() -> MirrorClient.joinAsync(at(server), http, threads))
                            .limit(count)
                            .toList()
                            .stream()
                            .map(CompletableFuture::join)
                            .toList();

            List<CompletableFuture<Receipt>> receipts = clients.parallelStream()
                    .map(client -> client.request(new Add(1)))
                    .toList();

            assertThat(receipts).allMatch(receipt -> receipt.join().fate() == Fate.FINAL);
            MirrorClient last = clients.get(0);
            last.request(new Add(0)).get();
            assertThat(last.get(TOTAL, 0)).isEqualTo(count);
            clients.forEach(MirrorClient::close);
            assertThat(clients).allMatch(client -> client.status() == Status.ENDED);
        } finally {
            threads.shutdownNow();
        }
    }

    private static Plan at(MirrorServer server) {
        return Plan.at(server.pageUrl().toString());
    }
}
