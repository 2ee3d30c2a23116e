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
        List<Page.Tile> tiles = new ArrayList<>();
        List<Page.Grid> grids = new ArrayList<>(List.of(grid("What the papers claim", claims.published)));
        if (!claims.ours.isEmpty()) {
            grids.add(0, grid("What we claim for our defaults, fresh and versioned", claims.ours));
        }
        tiles.add(new Page.Tile(Numbers.brief(runs()), real ? "matches played in real time" : "matches simulated"));
        tiles.add(new Page.Tile(
                Numbers.brief(seeds), (seeds == 1 ? "seed" : "seeds") + " for each setting, from " + firstSeed));
        List<Page.Section> sections = new ArrayList<>();
        sections.add(new Page.Section(
                "Claims",
                List.of(
                        "Each verdict is computed from this run, by the test beside it. Comparisons are paired by seed. With options"
                                + " other than the defaults, a verdict is about those options and no longer about the paper."),
                List.of(),
                grids));
        experiments.forEach(each -> sections.add(each.section(results)));
        return new Page(
                "The papers, rerun",
                verdict(claims),
                "Mirrorwarp's production core, "
                        + (real ? "in one process for each mirror over UDP" : "in the simulator")
                        + ", under the loads of the papers that it builds on. "
                        + (seeds > 1
                                ? "Error bars and ± give 95% confidence intervals over the seeds."
                                : "Each figure is from a single run, and so has no error bar."),
                tiles,
                sections);
    }

    private static Page.Verdict verdict(Claims claims) {
        List<Claim> published = claims.published;
        long held = count(published, Claim.Status.REPRODUCED);
        long fitted = count(published.stream().filter(Claim::fitted).toList(), Claim.Status.REPRODUCED);
        long undecided = count(published, Claim.Status.TOO_FEW_SEEDS) + count(claims.ours, Claim.Status.TOO_FEW_SEEDS);
        long unmeasured = count(published, Claim.Status.NOT_MEASURED) + count(claims.ours, Claim.Status.NOT_MEASURED);
        List<String> sentences = new ArrayList<>();
        if (fitted > 0) {
            sentences.add(
                    "For " + fitted + " of those, in rio's Table II, the cost of a rule run was fitted to the table,"
                            + " so agreeing with it is no independent finding.");
        }
        if (judged(claims.ours) > 0) {
            sentences.add("Claims for Mirrorwarp's defaults that hold: " + count(claims.ours, Claim.Status.REPRODUCED)
                    + " of " + judged(claims.ours) + ".");
        }
        if (undecided > 0) {
            sentences.add("Comparisons that one seed cannot decide: " + undecided + ". They need more seeds.");
        }
        if (unmeasured > 0) {
            sentences.add("Claims whose settings the options left out: " + unmeasured + ".");
        }
        return new Page.Verdict(
                judged(published) == 0
                        ? "This run can judge none of the papers' claims"
                        : "Reproduced: " + held + " of the " + judged(published)
                                + " published claims that this run can judge",
                String.join(" ", sentences),
                held == published.size());
    }

    private static long judged(List<Claim> claims) {
        return count(claims, Claim.Status.REPRODUCED) + count(claims, Claim.Status.NOT_REPRODUCED);
    }

    private static long count(List<Claim> claims, Claim.Status status) {
        return claims.stream().filter(claim -> claim.status() == status).count();
    }

    private static Page.Grid grid(String title, List<Claim> claims) {
        return new Page.Grid(
                title,
                CLAIM_COLUMNS,
                CLAIM_COLUMNS.size(),
                claims.stream().map(Claim::cells).toList());
    }
}
