package dev.mirrorwarp.cli.serve;

import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.shedding.Ramp;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import java.util.List;
import java.util.Optional;

/** Reads the {@code [engine]} table. */
final class EngineConfig {
    private static final Shedding.IlaRio PAPER = Shedding.IlaRio.PUBLISHED;

    private final Config config;
    private final Shedding policy;

    private EngineConfig(Config config) {
        this.config = config;
        policy = config.find("engine.shedding")
                .map(it -> it.blame(() -> Shedding.named(it.text())))
                .orElse(Settings.DEFAULT.shedding());
    }

    static Settings read(Config config) {
        Scheme scheme = config.find("engine.scheme")
                .map(it -> it.blame(() -> Scheme.named(it.text())))
                .orElse(Settings.DEFAULT.scheme());
        Shedding shedding = new EngineConfig(config).tuned();
        return config.find("engine.deadline_ms")
                .map(it -> it.blame(() -> new Settings(scheme, shedding, it.millis())))
                .orElse(Settings.DEFAULT.with(scheme).with(shedding));
    }

    private Shedding tuned() {
        try {
            return policy.tuned(
                    threshold("weight", PAPER.weight()),
                    ramp("obsolete", PAPER.obsolete()),
                    ramp("valid", PAPER.valid()));
        } catch (IllegalArgumentException e) {
            throw config.refuse(List.of("engine"), "in [engine], " + e.getMessage());
        }
    }

    private Ramp ramp(String kind, Ramp published) {
        return new Ramp(
                threshold("min_" + kind + "_ms", published.minMillis()),
                threshold("max_" + kind + "_ms", published.maxMillis()),
                threshold("pmax_" + kind, published.maxProbability()));
    }

    private double threshold(String name, double published) {
        Optional<Setting> setting = config.find("engine." + name);
        boolean ofRio = name.contains("valid");
        if (setting.isPresent()
                && !(policy instanceof Shedding.IlaRio || (policy instanceof Shedding.IlaRed && !ofRio))) {
            throw setting.get().refuse("it needs shedding = " + (ofRio ? "" : "\"ila-red\" or ") + "\"ila-rio\"");
        }
        return setting.map(Setting::number).orElse(published);
    }
}
