package dev.mirrorwarp.lab.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LatenciesTest {
    private static final String HEADER = "region,São Paulo,Oslo\n";
    private static final String PAULO = "São Paulo,2.5,210.5\n";
    private static final String OSLO = "Oslo,212.972,1\n";
    private static final String CLEAN = HEADER + PAULO + OSLO;

    @TempDir
    Path folder;

    static Stream<String> savedForms() {
        return Stream.of(
                CLEAN,
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("region", ""),
                CLEAN.replace(",", " , ").replace("\n", "\n,,\n"),
                CLEAN.replace(',', ';').replace('.', ','),
                CLEAN.replace("210.5", "210.5 ms"),
                CLEAN.replace(",2.5", ",").replace(",1\n", ",-\n"),
                CLEAN.replace("\n", ",remarks\n"),
                "Round trips, in ms\n" + CLEAN,
                HEADER + OSLO.toUpperCase(Locale.ROOT) + PAULO.replace("ã", "a\u0303"));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void savedFormGivesTheCleanResult(String text) throws IOException {
        Latencies latencies = read(text);
        assertThat(latencies.regions()).containsExactly("São Paulo", "Oslo");
        assertThat(latencies.oneWayMicros(0, 1)).isEqualTo(105_250);
        assertThat(latencies.oneWayMicros(1, 0)).isEqualTo(106_486);
        assertThat(latencies.oneWayMicros(0, 0)).isZero();
    }

    @Test
    void chosenRegionsKeepTheirOrderAndTheTablesSpelling() throws IOException {
        Latencies latencies = read("from,A,b/c,D\nA,,,10\nb/c,n/a,,\nD,2000,,\n", " d", "a");
        assertThat(latencies.regions()).containsExactly("D", "A");
        assertThat(latencies.oneWayMicros(0, 1)).isEqualTo(1_000_000);
        assertThat(latencies.oneWayMicros(1, 0)).isEqualTo(5000);
    }

    @Test
    void oneRegionIsEnough() throws IOException {
        assertThat(read("region,solo\nsolo,\n").regions()).containsExactly("solo");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments(CLEAN, "Olso", ":1: unknown region 'Olso': the nearest name is 'Oslo'"),
                arguments(CLEAN, "são", "the nearest name is 'São Paulo'"),
                arguments(CLEAN, "Oslo,oslo", ": --regions names 'Oslo' twice"),
                arguments(CLEAN, "Oslo, ", ": --regions holds an empty name"),
                arguments(PAULO + OSLO, "", ":1: expected the same region names in the header and first column"),
                arguments(CLEAN + OSLO, "", ":4: region 'Oslo' already has a row, on line 3"),
                arguments(CLEAN.replace("\n", ",OSLO\n"), "", ":1: region 'OSLO' has two columns"),
                arguments(HEADER + PAULO, "", ":1: region 'Oslo' has a column but no row"),
                arguments(CLEAN + "Rome,1,2\n", "", ":4: region 'Rome' has a row but no column"),
                arguments(CLEAN + ",1,2\n", "", ":4: the row has no region name"),
                arguments(CLEAN.replace("210.5", ""), "", ":2: the round trip from São Paulo to Oslo is empty"),
                arguments(CLEAN.replace("210.5", "-3"), "", "is '-3', outside the range of 0 to 2000 ms"),
                arguments(CLEAN.replace("210.5", "2000.5"), "", "is '2000.5', outside the range"),
                arguments(CLEAN.replace("210.5", "NaN"), "", "is 'NaN', not a number"),
                arguments(CLEAN.replace("210.5", "210,5"), "", ":2: expected 3 cells as in the header, found 4"),
                arguments("x;a;b\na;;1,234\nb;5;\n", "", ":2: the round trip from a to b is '1,234', which could be"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("faults")
    void faultIsNamed(String text, String regions, String message) {
        assertThatThrownBy(() -> read(text, regions.isEmpty() ? new String[0] : regions.split(",", -1)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    static Stream<String> unsafeNames() {
        return Stream.of(
                ".", "..", "../up", "/root", "a\\b", "c:", "end.", "NUL", "com1.x", "a\u0007b", "é".repeat(51));
    }

    @ParameterizedTest
    @MethodSource("unsafeNames")
    void nameThatCannotBeAFolderIsRefused(String name) {
        assertThatThrownBy(() -> read(CLEAN.replace("Oslo", name))).hasMessageContaining("cannot name a folder");
    }

    @Test
    void atMostSixteenRegionsAreUsed() throws IOException {
        assertThat(read(square(16)).regions()).hasSize(16);
        assertThat(read(square(17), "r16", "r0").regions()).containsExactly("r16", "r0");
        assertThatThrownBy(() -> read(square(17))).hasMessageContaining("choose at most 16 with --regions");
        assertThatThrownBy(() -> read(square(17), names(17).toArray(String[]::new)))
                .hasMessageContaining("the limit is 16");
    }

    @Test
    void builtInTableSpansAnOcean() {
        assertThat(Latencies.builtIn(List.of()).regions()).containsExactly("milan", "frankfurt", "california");
        assertThat(Latencies.builtIn(List.of("California", "milan")).oneWayMicros(0, 1))
                .isEqualTo(81_000);
        assertThatThrownBy(() -> Latencies.builtIn(List.of("milano")))
                .hasMessage(
                        "built-in latency table: unknown region 'milano': choose among milan, frankfurt, california, or give a table with --latency");
    }

    private static Stream<String> names(int count) {
        return IntStream.range(0, count).mapToObj(i -> "r" + i);
    }

    private static String square(int size) {
        return names(size).collect(Collectors.joining(",", "region,", "\n"))
                + names(size).map(name -> name + ",10".repeat(size) + "\n").collect(Collectors.joining());
    }

    private Latencies read(String text, String... regions) throws IOException {
        return Latencies.read(Files.writeString(folder.resolve("latency.csv"), text), List.of(regions));
    }
}
