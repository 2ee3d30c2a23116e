package dev.mirrorwarp.core.room.view;

import dev.mirrorwarp.api.internal.Visibility;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RecordTypes;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.wire.protocol.Schema;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a game shows. */
public final class Views {
    private final GameRules rules;
    private final Timeline timeline;
    private final BiConsumer<String, Exception> failures;
    private final Map<Integer, TableVisibility> showings = new LinkedHashMap<>();
    private final Schema schema;

    /** {@code failures} hears of an audience or interest function that throws. */
    public Views(GameRules rules, Timeline timeline, BiConsumer<String, Exception> failures) {
        this.rules = rules;
        this.timeline = timeline;
        this.failures = failures;
        for (Visibility.View view : rules.game().visibility().views()) {
            TableVisibility showing = new TableVisibility(rules, view);
            showings.put(showing.table.number(), showing);
        }
        schema = schemaOf(rules);
    }

    /** All that a game's clients are told of its types. */
    public static Schema schemaOf(GameRules rules) {
        List<Schema.Table> tables = rules.game().visibility().views().stream()
                .map(Visibility.View::table)
                .map(table -> new Schema.Table(
                        rules.table(table).number(),
                        table.name(),
                        Schema.describe(table.keyType()),
                        Schema.describe(table.valueType())))
                .toList();
        return new Schema(
                rules.game().name(),
                rules.game().version(),
                tables,
                describe(rules.commands(), rules::isForPlayers),
                describe(rules.effects(), type -> true));
    }

    private static List<Schema.Type> describe(RecordTypes types, IntPredicate told) {
        return IntStream.range(0, types.all().size())
                .filter(told)
                .mapToObj(type -> new Schema.Type(
                        type, types.nameOf(type), Schema.describe(types.all().get(type))))
                .toList();
    }

    public Schema schema() {
        return schema;
    }

    public RoomView open(String room) {
        return new RoomView(this, room);
    }

    public boolean isFinalOnly(EmittedEffect effect) {
        return rules.game().visibility().finalEffects().contains(effect.value().getClass());
    }

    Collection<TableVisibility> showings() {
        return showings.values();
    }

    @Nullable
    TableVisibility showing(int table) {
        return showings.get(table);
    }

    RowSource source(String room, TableVisibility showing) {
        // Showing a skipped move would run it, and an overloaded mirror with players would skip nothing.
        return showing.finalOnly ? timeline.finalState(room) : timeline.known(room);
    }

    void failed(TableVisibility showing, Exception cause) {
        failures.accept("the view of table " + showing.table.table(), cause);
    }
}
