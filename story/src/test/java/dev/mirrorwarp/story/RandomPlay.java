package dev.mirrorwarp.story;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.PageModel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded players who click on whatever they are offered, over links that lose one datagram in ten. */
final class RandomPlay {
    private static final int ROUNDS = 1_500;

    private final long seed;
    private final Random random;
    private final Map<String, Integer> tried = new HashMap<>();
    private final Predicate<String> fateful;
    private final Deque<String> intentions;

    /** Players who make no fateful choice but the next that they intend, once they stumble on it. */
    RandomPlay(long seed, Predicate<String> fateful, List<String> intentions) {
        this.seed = seed;
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.fateful = fateful;
        this.intentions = new ArrayDeque<>(intentions);
    }

    /** Returns the ending's name, having checked that each player got their own secret, no other, and the same book but for their own passages. */
    Optional<String> perform(Story story) {
        Troupe troupe = new Troupe(story, seed);
        troupe.simulation.reroute(route -> route.withLoss(0.1).withJitterMicros(20_000));
        List<Story.Person> roles = new ArrayList<>(story.roles());
        Collections.shuffle(roles, random);
        List<Actor> actors = IntStream.range(0, 1 + random.nextInt(roles.size()))
                .mapToObj(i -> troupe.cast(roles.get(i).id(), i % Troupe.MIRRORS.size()))
                .toList();
        for (int round = 0;
                round < ROUNDS && actors.get(0).find(PageModel.ENDING).isEmpty();
                round++) {
            click(actors.get(random.nextInt(actors.size())));
            troupe.run(5 + random.nextInt(100));
        }
        // By now a beat that is still to come decides it, if anything does.
        for (int second = 0;
                second < 300 && actors.get(0).find(PageModel.ENDING).isEmpty() && intentions.isEmpty();
                second++) {
            troupe.run(1_000);
        }
        troupe.settle();
        troupe.run(200);
        Optional<PageModel.Ending> ending = actors.get(0).find(PageModel.ENDING);
        for (Actor actor : actors) {
            String role = actor.part().orElseThrow().role();
            String wire = actor.wire();
            Stream<String> hidden = Stream.concat(
                    roles.stream().filter(other -> !other.id().equals(role)).map(Story.Person::secret),
                    story.endings().stream()
                            .map(Story.Ending::text)
                            .filter(text -> ending.isEmpty()
                                    || !text.equals(ending.get().text())));
            assertThat(hidden.filter(text -> !text.isEmpty())).noneMatch(wire::contains);
            assertThat(wire).contains(story.person(role).secret());
            if (ending.isPresent()) {
                assertThat(actor.commonBook())
                        .isNotEmpty()
                        .isEqualTo(actors.get(0).commonBook());
            }
        }

        return ending.map(PageModel.Ending::name);
    }

    /** Prefers what is new. */
    private void click(Actor actor) {
        Set<String> labels = actor.choices().keySet();
        if (labels.contains(intentions.peek())) {
            actor.click(intentions.size() > 1 ? intentions.remove() : intentions.element());
            return;
        }
        String who = actor.part().orElseThrow().role();
        Map<String, Double> appeal = new LinkedHashMap<>();
        labels.stream()
                .filter(fateful.negate())
                .forEach(label -> appeal.put(label, random.nextDouble() / (1 + tried.getOrDefault(who + label, 0))));
        appeal.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .ifPresent(label -> {
                    tried.merge(who + label, 1, Integer::sum);
                    actor.click(label);
                });
    }
}
