package dev.mirrorwarp.core.room.view;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.internal.Stepping;
import dev.mirrorwarp.api.internal.Visibility;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.RecordTypes;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one kind of room shows. All its rooms share it. */
public final class Views {
    private final Visibility declared;

    private final List<TableVisibility> visibilities = new ArrayList<>();

    /** By number. Every change of a row asks. */
    private final @Nullable TableVisibility[] byTable;

    private final boolean hasBuckets;
    private final Schema schema;

    public Views(GameRules rules, KindRules kind) {
        declared = kind.kind().visibility();
        byTable = new TableVisibility[rules.tableCount()];
        for (Visibility.View view : declared.views()) {
            TableVisibility visibility = new TableVisibility(rules, declared, view);
            visibilities.add(visibility);
            byTable[visibility.table.number()] = visibility;
        }
        hasBuckets = visibilities.stream().anyMatch(TableVisibility::isByBucket);
        schema = schemaOf(rules, kind);
    }

    /** All that a kind's clients are told of its types. */
    public static Schema schemaOf(GameRules rules, KindRules kind) {
        Visibility declared = kind.kind().visibility();
        List<Schema.Table> tables = declared.views().stream()
                .map(Visibility.View::table)
                .map(table -> new Schema.Table(
                        rules.table(table).number(),
                        table.name(),
                        Schema.describe(table.keyType()),
                        Schema.describeRow(table.valueType())))
                .toList();
        Stepping stepping = kind.kind().stepping();
        Function<Class<?>, Bytes> requests =
                type -> Schema.describeRequest(type, rules.game().evolution());
        return new Schema(
                rules.game().name(),
                rules.game().version(),
                tables,
                describe(rules.commands(), kind::isForPlayers, requests),
                describe(
                        rules.effects(),
                        type -> kind.kind()
                                .effects()
                                .contains(rules.effects().all().get(type)),
                        Schema::describe),
                declared.views().stream()
                        .map(Visibility.View::table)
                        .filter(declared.finalTables()::contains)
                        .map(Table::name)
                        .toList(),
                stepping == null
                        ? null
                        : new Schema.Step(
                                stepping.perSecond(),
                                stepping.inputs().name(),
                                requests.apply(stepping.inputs().valueType())));
    }

    private static List<Schema.Type> describe(
            RecordTypes types, IntPredicate told, Function<Class<?>, Bytes> describer) {
        return IntStream.range(0, types.all().size())
                .filter(told)
                .mapToObj(type -> new Schema.Type(
                        type, types.nameOf(type), describer.apply(types.all().get(type))))
                .toList();
    }

    public Schema schema() {
        return schema;
    }

    /** Whether the game shows anything only once it is final. */
    public boolean hasFinalOnly() {
        return !schema.finalOnly().isEmpty() || !declared.finalEffects().isEmpty();
    }

    public boolean isFinalOnly(EmittedEffect effect) {
        return declared.finalEffects().contains(effect.value().getClass());
    }

    boolean hasBuckets() {
        return hasBuckets;
    }

    List<TableVisibility> visibilities() {
        return visibilities;
    }

    RowEncoding encoding(int table) {
        return requireNonNull(byTable[table]).encoding;
    }

    @Nullable
    TableVisibility visibility(int table) {
        return byTable[table];
    }
}
