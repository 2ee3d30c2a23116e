package dev.mirrorwarp.wire;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Codecs for optionals and collections: a count, then the elements. Sets and maps are sorted. */
final class Containers {
    private Containers() {}

    static <E> Codec<Optional<E>> optional(Codec<E> element) {
        return Codecs.from(
                (value, out) -> {
                    out.bool(value.isPresent());
                    value.ifPresent(present -> element.write(present, out));
                },
                in -> in.bool() ? Optional.of(element.read(in)) : Optional.empty(),
                Comparator.comparing(value -> value.orElse(null), Comparator.nullsFirst(element)));
    }

    static <E> Codec<List<E>> list(Codec<E> element) {
        return Codecs.from(
                (values, out) -> out.list(values, value -> element.write(value, out)),
                in -> in.list(() -> element.read(in)),
                (a, b) -> {
                    Iterator<E> left = a.iterator();
                    Iterator<E> right = b.iterator();
                    while (left.hasNext() && right.hasNext()) {
                        int order = element.compare(left.next(), right.next());
                        if (order != 0) {
                            return order;
                        }
                    }
                    return Integer.compare(a.size(), b.size());
                });
    }

    static <E> Codec<Set<E>> set(Codec<E> element) {
        return sorted(element, element, set -> set, values -> Collections.unmodifiableSet(new LinkedHashSet<>(values)));
    }

    static <K, V> Codec<Map<K, V>> map(Codec<K> key, Codec<V> value) {
        Comparator<Map.Entry<K, V>> byKey = Map.Entry.comparingByKey(key);
        Codec<Map.Entry<K, V>> entry = Codecs.from(
                (each, out) -> {
                    key.write(each.getKey(), out);
                    value.write(each.getValue(), out);
                },
                in -> Map.entry(key.read(in), value.read(in)),
                byKey.thenComparing(Map.Entry::getValue, value));
        return sorted(entry, byKey, Map::entrySet, entries -> {
            Map<K, V> map = new LinkedHashMap<>();
            entries.forEach(each -> map.put(each.getKey(), each.getValue()));
            return Collections.unmodifiableMap(map);
        });
    }

    /** A collection that travels as the list of its elements, strictly ascending by {@code order}. */
    private static <C, E> Codec<C> sorted(
            Codec<E> element, Comparator<E> order, Function<C, Collection<E>> open, Function<List<E>, C> close) {
        Codec<List<E>> list = list(element);
        Function<C, List<E>> ascending = collection -> open.apply(collection).stream()
                .map(each -> Codecs.present(each, "an element"))
                .sorted(order)
                .toList();
        return Codecs.from(
                (collection, out) -> {
                    List<E> elements = ascending.apply(collection);
                    if (!isStrictlyAscending(elements, order)) {
                        throw new IllegalArgumentException("a set or map holds two elements with the same fields");
                    }
                    list.write(elements, out);
                },
                in -> {
                    List<E> elements = list.read(in);
                    if (!isStrictlyAscending(elements, order)) {
                        throw new MalformedException("a set or map is out of order");
                    }
                    C collection = close.apply(elements);
                    // A record's own equals may ignore some of its fields.
                    if (open.apply(collection).size() != elements.size()) {
                        throw new MalformedException("a set or map holds two equal elements");
                    }
                    return collection;
                },
                Comparator.comparing(ascending, list));
    }

    private static <E> boolean isStrictlyAscending(List<E> elements, Comparator<E> order) {
        return IntStream.range(1, elements.size())
                .allMatch(i -> order.compare(elements.get(i - 1), elements.get(i)) < 0);
    }
}
