package dev.mirrorwarp.lab.experiment;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.mirrorwarp.lab.replay.MatchDriver;
import dev.mirrorwarp.lab.replay.RealDriver;
import dev.mirrorwarp.lab.replay.ReplayException;
import dev.mirrorwarp.lab.replay.SimulatedDriver;
import dev.mirrorwarp.lab.report.Numbers;
import dev.mirrorwarp.lab.report.Page;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * Some experiments, each setting of which is played once with each seed. Simulated runs share the cores, and their results
 * do not depend on how many there are.
 *
 * @param real whether mirrors are processes in real time, which are played one mesh at a time
 */
public record ExperimentRunner(List<Experiment> experiments, long firstSeed, int seeds, boolean real) {
    private static final List<String> CLAIM_COLUMNS = List.of("Source", "Claim", "Measured", "Test", "Verdict");

    /** The papers' claims, and Mirrorwarp's own. */
    public record Claims(List<Claim> published, List<Claim> ours) {}

    public int runs() {
        return trials().size() * seeds;
    }

    /**
     * Plays them all, and only then writes the CSV files and the report.
     *
     * @param progress hears how many of the {@link #runs} are done
     * @throws ReplayException if a match cannot be finished, or the folder cannot be written
     */
    public Claims run(Path out, LongConsumer progress) {
        try {
            if (!Files.isWritable(Files.createDirectories(out))) {
                throw new AccessDeniedException(out.toString());
            }
            Results results = play(progress);
            Claims claims = new Claims(
                    experiments.stream()
                            .flatMap(each -> each.published(results).stream())
                            .toList(),
                    experiments.stream()
                            .flatMap(each -> each.ours(results).stream())
                            .toList());
            String html = page(results, claims).html();
            results.write(out, seeds);
            write(claims, out.resolve("claims.csv"));
            Files.writeString(out.resolve(Page.FILE), html);
            return claims;
        } catch (IOException e) {
            throw ReplayException.cannotWrite(out, e);
        } catch (UncheckedIOException e) {
            throw ReplayException.cannotWrite(out, requireNonNull(e.getCause()));
        }
    }

    private List<Experiment.Trial> trials() {
        return experiments.stream().flatMap(each -> each.trials().stream()).toList();
    }

    private Results play(LongConsumer progress) {
        MatchDriver driver = real ? new RealDriver(1) : new SimulatedDriver();
        ExecutorService workers =
                Executors.newFixedThreadPool(real ? 1 : Runtime.getRuntime().availableProcessors());
        try {
            List<CompletableFuture<Results>> runs = new ArrayList<>();
            for (Experiment.Trial trial : trials()) {
                for (int i = 0; i < seeds; i++) {
                    long seed = firstSeed + i;
                    runs.add(CompletableFuture.supplyAsync(() -> trial.run(driver, seed), workers));
                }
            }
            Results results = new Results();
            for (int i = 0; i < runs.size(); i++) {
                results.addAll(runs.get(i).join());
                progress.accept(i + 1L);
            }
            return results;
        } catch (CompletionException e) {
            throw e.getCause() instanceof ReplayException cause ? cause : e;
        } finally {
            workers.shutdownNow();
        }
    }

    private static void write(Claims claims, Path file) throws IOException {
        try (CsvWriter csv = Results.open(file)) {
            csv.writeRecord("by", "source", "claim", "measured", "test", "verdict");
            claims.published.forEach(claim -> write("paper", claim, csv));
            claims.ours.forEach(claim -> write("mirrorwarp", claim, csv));
        }
    }

    private static void write(String by, Claim claim, CsvWriter csv) {
        csv.writeRecord(Stream.concat(Stream.of(by), claim.cells().stream())
                .map(Results::asText)
                .toList());
    }

    private Page page(Results results, Claims claims) {
        List<Page.Tile> tiles = new ArrayList<>(List.of(tally(claims.published, "published claims reproduced")));
        List<Page.Grid> grids = new ArrayList<>(List.of(grid("What the papers claim", claims.published)));
        if (!claims.ours.isEmpty()) {
            tiles.add(tally(claims.ours, "claims for our defaults hold"));
            grids.add(0, grid("What we claim for our defaults, fresh and versioned", claims.ours));
        }
        tiles.add(new Page.Tile(Numbers.brief(runs()), real ? "matches played in real time" : "matches simulated"));
        tiles.add(new Page.Tile(
                Numbers.brief(seeds), (seeds == 1 ? "seed" : "seeds") + " for each setting, from " + firstSeed));
        List<Page.Section> sections = new ArrayList<>();
        experiments.forEach(each -> sections.add(each.section(results)));
        sections.add(new Page.Section(
                "Claims",
                List.of(
                        "Each verdict is computed from this run, by the test beside it. Comparisons are paired by seed. With options"
                                + " other than the defaults, a verdict is about those options and no longer about the paper."),
                List.of(),
                grids));
        return new Page(
                "The papers, rerun",
                "Mirrorwarp's production core, "
                        + (real ? "in one process for each mirror over UDP" : "in the simulator")
                        + ", under the loads of the papers that it builds on. "
                        + (seeds > 1
                                ? "Error bars and ± give 95% confidence intervals over the seeds."
                                : "One seed gives no confidence intervals, so comparisons are of single runs."),
                tiles,
                sections);
    }

    private static Page.Tile tally(List<Claim> claims, String label) {
        long measured = claims.stream()
                .filter(claim -> claim.status() != Claim.Status.NOT_MEASURED)
                .count();
        long held = claims.stream()
                .filter(claim -> claim.status() == Claim.Status.REPRODUCED)
                .count();
        return new Page.Tile(held + " of " + measured, label);
    }

    private static Page.Grid grid(String title, List<Claim> claims) {
        return new Page.Grid(
                title,
                CLAIM_COLUMNS,
                CLAIM_COLUMNS.size(),
                claims.stream().map(Claim::cells).toList());
    }
}
