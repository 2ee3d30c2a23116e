package dev.mirrorwarp.api;

import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.api.internal.Evolution;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the builders of all of a game's kinds have collected. */
final class GameDraft {
    final Map<String, KindDraft> kinds = new LinkedHashMap<>();
    final List<Definition.Handler<?>> handlers = new ArrayList<>();
    final List<Evolution.Default> defaults = new ArrayList<>();
    final List<Evolution.Migration<?, ?>> migrations = new ArrayList<>();
    final Map<String, String> renamed = new LinkedHashMap<>();
    final Set<String> dropped = new LinkedHashSet<>();
    int version = 1;
    String revision = "";
    int oldestClient;

    private final String name;

    GameDraft(String name) {
        this.name = name;
    }

    Definition build() {
        return new Definition(
                name,
                version,
                revision,
                oldestClient,
                kinds.values().stream().map(KindDraft::build).toList(),
                List.copyOf(handlers),
                new Evolution(
                        List.copyOf(defaults), List.copyOf(migrations), Map.copyOf(renamed), Set.copyOf(dropped)));
    }
}
