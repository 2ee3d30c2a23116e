package dev.mirrorwarp.story.script;

import java.util.List;
import java.util.stream.Stream;

/** A run of words, both as they were typed and as they are compared. */
record Sentence(List<String> typedWords, List<String> words) {
    static final int MAX_WORDS = 40;

    static Sentence of(String text) {
        List<String> typed = Stream.of(text.replaceFirst("(?<=[^.])\\.$", "").split("(?U)\\s+"))
                .filter(word -> !Words.fold(word).isEmpty())
                .toList();
        return new Sentence(typed, typed.stream().map(Words::fold).toList());
    }

    int size() {
        return words.size();
    }

    String word(int index) {
        return words.get(index);
    }

    Sentence from(int start) {
        return new Sentence(typedWords.subList(start, size()), words.subList(start, size()));
    }

    Sentence upTo(int end) {
        return new Sentence(typedWords.subList(0, end), words.subList(0, end));
    }

    /** Replaces the words from {@code start} up to {@code end} with some text. */
    Sentence splice(int start, int end, String text) {
        return of(upTo(start).typed() + " " + text + " " + from(end).typed());
    }

    Sentence withoutArticle() {
        return size() > 1 && List.of("the", "a", "an").contains(word(0)) ? from(1) : this;
    }

    String typed() {
        return String.join(" ", typedWords);
    }

    String folded() {
        return String.join(" ", words);
    }

    /** As {@link Words#id}. */
    String id() {
        return Words.trim(folded());
    }
}
