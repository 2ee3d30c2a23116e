package dev.mirrorwarp.story.script;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Something that is true or false of a performance. It asks for no more facts than it needs. */
public sealed interface Condition {
    /** {@code you} is the id of whoever acts. */
    boolean holds(Facts facts, String you);

    default boolean mentionsYou() {
        return false;
    }

    /** The parts that must all hold. */
    default Stream<Condition> conjuncts() {
        return Stream.of(this);
    }

    /** The simple conditions that it is made of, at any depth. */
    default Stream<Condition> leaves() {
        return Stream.of(this);
    }

    static String resolve(String id, String you) {
        return id.equals(Story.YOU) ? you : id;
    }

    record All(List<Condition> parts) implements Condition {
        @Override
        public boolean holds(Facts facts, String you) {
            for (Condition part : parts) {
                if (!part.holds(facts, you)) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public Stream<Condition> leaves() {
            return parts.stream().flatMap(Condition::leaves);
        }

        @Override
        public boolean mentionsYou() {
            return parts.stream().anyMatch(Condition::mentionsYou);
        }

        @Override
        public Stream<Condition> conjuncts() {
            return parts.stream().flatMap(Condition::conjuncts);
        }
    }

    record Any(List<Condition> parts) implements Condition {
        @Override
        public boolean holds(Facts facts, String you) {
            for (Condition part : parts) {
                if (part.holds(facts, you)) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public Stream<Condition> leaves() {
            return parts.stream().flatMap(Condition::leaves);
        }

        @Override
        public boolean mentionsYou() {
            return parts.stream().anyMatch(Condition::mentionsYou);
        }
    }

    record Not(Condition part) implements Condition {
        @Override
        public boolean holds(Facts facts, String you) {
            return !part.holds(facts, you);
        }

        @Override
        public Stream<Condition> leaves() {
            return part.leaves();
        }

        @Override
        public boolean mentionsYou() {
            return part.mentionsYou();
        }
    }

    /** A condition on one thing, which may be {@link Story#YOU}. */
    sealed interface About extends Condition {
        String thing();

        @Override
        default boolean mentionsYou() {
            return thing().equals(Story.YOU);
        }
    }

    record Has(String thing, String item) implements About {
        @Override
        public boolean holds(Facts facts, String you) {
            return facts.holds(resolve(thing, you), item);
        }
    }

    record In(String thing, String place) implements About {
        @Override
        public boolean holds(Facts facts, String you) {
            return facts.placeOf(resolve(thing, you)).equals(Optional.of(place));
        }
    }

    record Been(String thing, String place) implements About {
        @Override
        public boolean holds(Facts facts, String you) {
            return facts.hasBeen(resolve(thing, you), place);
        }
    }

    record OnStage(String thing) implements About {
        @Override
        public boolean holds(Facts facts, String you) {
            return facts.placeOf(resolve(thing, you)).isPresent();
        }
    }

    record Played(String thing) implements About {
        @Override
        public boolean holds(Facts facts, String you) {
            return facts.isPlayed(resolve(thing, you));
        }
    }

    /** Nobody is with themselves. */
    record With(String thing, String other) implements Condition {
        @Override
        public boolean holds(Facts facts, String you) {
            String first = resolve(thing, you);
            String second = resolve(other, you);
            Optional<String> place = facts.placeOf(first);
            return !first.equals(second) && place.isPresent() && place.equals(facts.placeOf(second));
        }

        @Override
        public boolean mentionsYou() {
            return thing.equals(Story.YOU) || other.equals(Story.YOU);
        }
    }

    record YouAre(String person) implements Condition {
        @Override
        public boolean holds(Facts facts, String you) {
            return you.equals(person);
        }

        @Override
        public boolean mentionsYou() {
            return true;
        }
    }

    record Destroyed(String item) implements Condition {
        @Override
        public boolean holds(Facts facts, String you) {
            return facts.isDestroyed(item);
        }
    }

    /** An event is a beat or an action. */
    record Happened(String event) implements Condition {
        @Override
        public boolean holds(Facts facts, String you) {
            return facts.hasHappened(event);
        }
    }

    record Flagged(String flag) implements Condition {
        @Override
        public boolean holds(Facts facts, String you) {
            return facts.isSet(flag);
        }
    }

    /** Both ends are included. */
    record Between(String counter, long min, long max) implements Condition {
        @Override
        public boolean holds(Facts facts, String you) {
            int count = facts.count(counter);
            return count >= min && count <= max;
        }
    }
}
