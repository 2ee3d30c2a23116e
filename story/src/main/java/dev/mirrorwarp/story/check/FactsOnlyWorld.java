package dev.mirrorwarp.story.check;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Ranking;
import dev.mirrorwarp.api.World;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Refuses all but tables and timers. A search would be wrong if a story's course depended on the clock, on chance or on a player's name. */
abstract class FactsOnlyWorld implements World {
    @Override
    public <K, V> Map<K, V> range(Ranking<K, V, ?> ranking, int from, int to) {
        throw unsupported();
    }

    @Override
    public <K> OptionalInt rank(Ranking<K, ?, ?> ranking, K key) {
        throw unsupported();
    }

    @Override
    public <S> int countBefore(Ranking<?, ?, S> ranking, S score) {
        throw unsupported();
    }

    @Override
    public int count(Ranking<?, ?, ?> ranking) {
        throw unsupported();
    }

    @Override
    public Set<PlayerId> players() {
        throw unsupported();
    }

    @Override
    public PlayerId player() {
        throw unsupported();
    }

    @Override
    public <C extends Record> C claims(Class<C> type) {
        throw unsupported();
    }

    @Override
    public String sender() {
        throw unsupported();
    }

    @Override
    public String room() {
        throw unsupported();
    }

    @Override
    public PlayerId owner() {
        throw unsupported();
    }

    @Override
    public Duration time() {
        throw unsupported();
    }

    @Override
    public Id newId() {
        throw unsupported();
    }

    @Override
    public double random() {
        throw unsupported();
    }

    @Override
    public int random(int bound) {
        throw unsupported();
    }

    @Override
    public void emit(Audience audience, Record effect) {
        throw unsupported();
    }

    @Override
    public void schedule(String name, Duration delay, Record timer) {
        throw unsupported();
    }

    @Override
    public void send(String room, Record message) {
        throw unsupported();
    }

    @Override
    public void reserve(PlayerId player, Duration time) {
        throw unsupported();
    }

    @Override
    public void lock() {
        throw unsupported();
    }

    @Override
    public void unlock() {
        throw unsupported();
    }

    @Override
    public void close() {
        throw unsupported();
    }

    private static UnsupportedOperationException unsupported() {
        return new UnsupportedOperationException("the checker plays only with tables and timers");
    }
}
