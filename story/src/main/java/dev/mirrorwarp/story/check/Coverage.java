package dev.mirrorwarp.story.check;

import dev.mirrorwarp.story.script.Deed;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Stage;
import dev.mirrorwarp.story.stage.StageListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Listens to the rules, and ticks off a story's {@link Expectations} as they are met. */
final class Coverage {
    /** What one step has led to. */
    static final class News {
        /** Whether it met any expectation for the first time. */
        boolean isNovel;

        Story.@Nullable Ending ending;
        final List<Story.Beat> triggered = new ArrayList<>();
    }

    private final Story story;
    private final Expectations expectations;
    private final List<Story.Lock> neverShut;
    private News news = new News();

    Coverage(Story story, Expectations expectations) {
        this.story = story;
        this.expectations = expectations;
        neverShut =
                new ArrayList<>(story.locks().filter(lock -> !lock.isAbsent()).toList());
    }

    /** Returns what has happened since the last call. */
    News drain() {
        News past = news;
        news = new News();
        return past;
    }

    /** Some thing has come to some place for the first time in the whole search. */
    void noteFirst(Stage.Visit visit) {
        String thing = visit.thing();
        meet(story.items().containsKey(thing) ? story.item(thing) : story.person(thing));
        meet(expectations.patrolStops.get(visit));
    }

    /** A lock may be meant for agents alone, who never try a barred exit. So it is enough that it would bar someone. */
    void noteLocks(Stage stage) {
        neverShut.removeIf(lock -> {
            boolean bars = story.people().keySet().stream()
                    .anyMatch(person -> !lock.needs().holds(stage, person));
            if (bars) {
                meet(lock);
            }
            return bars;
        });
    }

    /** {@code changes} counts the rows that rules have changed. */
    StageListener listener(Stage stage, LongSupplier changes) {
        return new StageListener() {
            @Override
            public void tookOver(String role) {
                meet(story.place(stage.placeOf(role).orElseThrow()));
            }

            @Override
            public void walked(String person, Optional<String> from, boolean isFirstVisit) {
                String here = stage.placeOf(person).orElseThrow();
                from.flatMap(left -> story.place(left).exitTo(here)).ifPresent(Coverage.this::meet);
                if (stage.isPlayed(person)) {
                    meet(story.place(here));
                }
            }

            @Override
            public void performing(Story.Outcome outcome, String you, String speaker) {
                meet(outcome);
            }

            @Override
            public void doing(Deed deed, Runnable change) {
                long before = changes.getAsLong();
                change.run();
                if (changes.getAsLong() > before) {
                    meet(deed);
                }
            }

            @Override
            public void pursued(Story.Goal goal) {
                meet(goal.then());
            }

            @Override
            public void triggered(Story.Beat beat) {
                news.triggered.add(beat);
            }

            @Override
            public void ended(Story.Ending ending, String actor) {
                news.ending = ending;
                meet(ending);
            }
        };
    }

    private void meet(Object part) {
        meet(expectations.byPart.get(part));
    }

    private void meet(@Nullable Expectation expectation) {
        if (expectation != null && !expectation.met) {
            expectation.met = true;
            news.isNovel = true;
        }
    }
}
