package dev.mirrorwarp.server.admin;

import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.node.profile.Profiler;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RuleId;
import dev.mirrorwarp.core.rules.Steps;
import dev.mirrorwarp.core.rules.TableCodec;
import dev.mirrorwarp.wire.plain.Form;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code /v1/rules} says: a {@link Profiler.Report} with names for its numbers. */
record RuleReport(List<RuleCost> rules, List<HotRow> rows, List<HotTable> tables) {
    record RuleCost(String kind, String rule, String trigger, long runs, long reruns, long failures, double millis) {}

    /** The key is null where no one row was the cause, and for a timer. */
    record HotRow(String room, String table, @Nullable Object key, long reruns) {}

    record HotTable(String table, long reruns) {}

    static RuleReport of(Profiler.Report report, GameRules rules) {
        return new RuleReport(
                report.rules().stream()
                        .sorted(Comparator.comparingLong(Profiler.Rule::micros).reversed())
                        .map(rule -> costOf(rule, rules))
                        .toList(),
                report.rows().stream()
                        .map(count -> new HotRow(
                                count.item().room(),
                                nameOf(count.item().row().table(), rules),
                                keyOf(count.item().row(), rules),
                                count.reruns()))
                        .toList(),
                report.tables().stream()
                        .map(count -> new HotTable(nameOf(count.item(), rules), count.reruns()))
                        .toList());
    }

    private static RuleCost costOf(Profiler.Rule rule, GameRules rules) {
        return new RuleCost(
                rules.nameOf(rule.kind()),
                rule.id().typesIn(rules).nameOf(rule.id().type()),
                triggerOf(rule.id(), rules),
                rule.runs(),
                rule.reruns(),
                rule.failures(),
                rule.micros() / 1e3);
    }

    private static String triggerOf(RuleId rule, GameRules rules) {
        Definition game = rules.game();
        Class<?> type = rule.typesIn(rules).all().get(rule.type());
        return switch (rule.trigger()) {
            case COMMAND ->
                game.commands().contains(type)
                        ? "command"
                        : game.serverCommands().contains(type) ? "server command" : "engine";
            case TIMER ->
                game.timers().contains(type)
                        ? "timer"
                        : rules.timers().storedNameOf(rule.type()).equals(Steps.STORED_NAME) ? "step" : "engine";
            case MESSAGE -> "message";
        };
    }

    private static String nameOf(int table, GameRules rules) {
        return find(table, rules).map(codec -> codec.table().name()).orElse("$timers");
    }

    private static @Nullable Object keyOf(Key row, GameRules rules) {
        return find(row.table(), rules)
                .filter(codec -> row.bytes().length() > 0)
                .map(codec -> Form.of(codec.table().keyType()).decode(row.bytes()))
                .orElse(null);
    }

    private static Optional<TableCodec<?, ?>> find(int table, GameRules rules) {
        return rules.tables().stream().filter(codec -> codec.number() == table).findAny();
    }
}
