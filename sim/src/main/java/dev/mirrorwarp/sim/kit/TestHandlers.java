package dev.mirrorwarp.sim.kit;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.sim.VirtualTime;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls a game's {@code onFinal} handlers as a server would: in each room's order, and again until they return. */
final class TestHandlers {
    private record Call(Definition.Handler<?> handler, EmittedEffect effect) {}

    private static final long RETRY_MICROS = 1_000_000;

    private final GameRules rules;
    private final Supplier<VirtualTime> time;
    private final Map<String, Queue<Call>> byRoom = new HashMap<>();
    private @Nullable Exception lastFailure;

    TestHandlers(GameRules rules, Supplier<VirtualTime> time) {
        this.rules = rules;
        this.time = time;
    }

    void add(EmittedEffect effect) {
        List<Definition.Handler<?>> handlers = rules.handlersOf(effect);
        if (!handlers.isEmpty()) {
            if (!byRoom.containsKey(effect.room())) {
                time.get().after(0, () -> work(effect.room()));
            }
            Queue<Call> calls = byRoom.computeIfAbsent(effect.room(), room -> new ArrayDeque<>());
            handlers.forEach(handler -> calls.add(new Call(handler, effect)));
        }
    }

    boolean isIdle() {
        return byRoom.isEmpty();
    }

    /** Why a handler is waiting to be called again, if one is. */
    @Nullable
    Exception lastFailure() {
        return isIdle() ? null : lastFailure;
    }

    private void work(String room) {
        try {
            for (Queue<Call> calls = requireNonNull(byRoom.get(room)); !calls.isEmpty(); calls.remove()) {
                Call call = calls.element();
                call.handler.handle(call.effect.value(), call.effect.id(), room);
            }
            byRoom.remove(room);
        } catch (Exception e) {
            lastFailure = e;
            time.get().after(RETRY_MICROS, () -> work(room));
        }
    }
}
