package dev.mirrorwarp.story;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.story.stage.Commands;
import dev.mirrorwarp.story.stage.PageModel;
import dev.mirrorwarp.story.stage.PageModel.Choice;
import dev.mirrorwarp.wire.client.Receipt;
import java.io.ByteArrayOutputStream;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A player on the production client, who knows only what a page would. */
final class Actor {
    final SimulatedPlayer client;
    private final Troupe troupe;
    private final PlayerId id;
    private final ByteArrayOutputStream received = new ByteArrayOutputStream();

    Actor(Troupe troupe, SimulatedPlayer client, PlayerId id) {
        this.troupe = troupe;
        this.client = client;
        this.id = id;
        client.tap(message -> received.writeBytes(message.toArray()));
    }

    <V> Optional<V> find(Table<String, V> table) {
        return client.player().view().find(table, PageModel.ONLY);
    }

    Optional<PageModel.Part> part() {
        return client.player().view().find(PageModel.PARTS, id);
    }

    Optional<PageModel.Scene> scene() {
        return client.player().view().find(PageModel.SCENES, id);
    }

    /** The choices by their labels. Those about a person or an item read "Label: Subject". */
    Map<String, Choice> choices() {
        Map<String, Choice> choices = new LinkedHashMap<>();
        scene().ifPresent(scene -> {
            Stream.concat(scene.exits().stream(), scene.actions().stream())
                    .forEach(choice -> choices.put(choice.label(), choice));
            Stream.of(scene.company(), scene.things(), scene.inventory())
                    .flatMap(List::stream)
                    .forEach(subject -> subject.choices()
                            .forEach(choice -> choices.put(choice.label() + ": " + subject.name(), choice)));
        });
        return choices;
    }

    List<Receipt> click(String label) {
        assertThat(choices()).containsKey(label);
        return send(choices().get(label).act());
    }

    /** Claims a role, and steps into it. */
    void take(String role) {
        await(new Commands.Choose(role));
        stepIn();
    }

    void stepIn() {
        troupe.runUntil(() -> part().isPresent());
        client.send(new Commands.Enter(part().orElseThrow().ticket()));
        troupe.runUntil(() -> scene().isPresent());
        troupe.run(500);
    }

    /** Makes a choice as soon as it is offered. */
    void play(Commands.Act act) {
        troupe.runUntil(() ->
                choices().values().stream().anyMatch(choice -> choice.act().equals(act)));
        send(act);
        troupe.run(200);
    }

    /** Makes each choice as soon as it is offered. */
    void play(String... labels) {
        for (String label : labels) {
            troupe.runUntil(() -> choices().containsKey(label));
            click(label);
            troupe.run(200);
        }
    }

    Receipt await(Record command) {
        List<Receipt> receipts = client.send(command);
        troupe.runUntil(() -> receipts.stream().anyMatch(receipt -> receipt.fate() != Receipt.Fate.TENTATIVE));
        return receipts.get(receipts.size() - 1);
    }

    List<String> lines() {
        return client.player().view().scan(PageModel.LINES).values().stream()
                .sorted(Comparator.comparingLong(PageModel.Line::micros).thenComparingInt(PageModel.Line::order))
                .map(line -> line.heading().isEmpty() ? line.text() : line.heading() + ": " + line.text())
                .toList();
    }

    String book() {
        return passages().map(PageModel.Passage::text).collect(Collectors.joining());
    }

    /** Without the passages that are for this player alone. */
    String commonBook() {
        return passages()
                .filter(passage -> passage.reader().isEmpty())
                .map(PageModel.Passage::text)
                .collect(Collectors.joining());
    }

    /** Every byte that any mirror has written to this player. */
    String wire() {
        return received.toString(UTF_8);
    }

    private List<Receipt> send(Commands.Act act) {
        return client.send(act.verb() == Commands.Verb.MOVE ? new Commands.Move(act.what(), "") : act);
    }

    private Stream<PageModel.Passage> passages() {
        return client.player().view().scan(PageModel.BOOK).values().stream();
    }
}
