package dev.mirrorwarp.cli.local;

import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the panel's page is told, as JSON. */
record PanelState(
        String key, List<Place> mirrors, Agreement finality, long deadlineMs, int sampleMs, List<Setting> controls) {
    /** A mirror that is further behind than this is down or cut off, and is left out of the comparison. */
    private static final int MAX_LAG_CUTS = 10;

    record Place(
            String name,
            String title,
            String url,
            String state,
            boolean cutOff,
            List<Integer> roundTripsMs,
            @Nullable String hash,
            List<MirrorMonitor.@Nullable Sample> samples) {}

    /** The hashes are compared at the newest cut that all mirrors know to be final. */
    record Agreement(long cut, boolean agree, long ageMs) {}

    record Setting(
            String name,
            String label,
            String hint,
            String unit,
            int max,
            int step,
            List<String> choices,
            String value) {
        static Setting of(Control of) {
            return new Setting(
                    of.name(),
                    of.label(),
                    of.hint(),
                    of.unit(),
                    of.max(),
                    of.step(),
                    of.choices(),
                    of.getter().get());
        }
    }

    static PanelState of(LocalMesh mesh, List<Control> controls, String key, int sampleMillis) {
        List<MirrorMonitor> monitors = numbers().map(mesh::monitor).toList();
        long newest =
                monitors.stream().mapToLong(MirrorMonitor::lastFinalCut).max().orElseThrow();
        MirrorMonitor last = monitors.stream()
                .filter(monitor -> monitor.lastFinalCut() >= newest - MAX_LAG_CUTS)
                .min(Comparator.comparingLong(MirrorMonitor::lastFinalCut))
                .orElseThrow();
        long cut = last.lastFinalCut();
        List<Place> places = numbers().map(number -> place(mesh, number, cut)).toList();
        boolean agree = monitors.stream().noneMatch(MirrorMonitor::hasDiverged)
                && places.stream()
                                .map(Place::hash)
                                .filter(Objects::nonNull)
                                .distinct()
                                .count()
                        <= 1;
        return new PanelState(
                key,
                places,
                new Agreement(cut, agree, last.finalAgeMillis()),
                mesh.settings().deadline().toMillis(),
                sampleMillis,
                controls.stream().map(Setting::of).toList());
    }

    private static Place place(LocalMesh mesh, int number, long cut) {
        String name = LocalMesh.NAMES.get(number);
        Long hash = mesh.monitor(number).hashAt(cut);
        return new Place(
                name,
                Character.toUpperCase(name.charAt(0)) + name.substring(1),
                mesh.url(number).toString(),
                mesh.state(number),
                mesh.isCutOff(number),
                numbers().map(other -> mesh.roundTripMillis(number, other)).toList(),
                hash == null ? null : HexFormat.of().toHexDigits(hash),
                mesh.monitor(number).samples());
    }

    private static Stream<Integer> numbers() {
        return IntStream.range(0, LocalMesh.NAMES.size()).boxed();
    }
}
