package dev.mirrorwarp.cli.architecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Shows that each rule can fail. */
class RulesTest {
    static Stream<Arguments> offenders() {
        return Stream.of(
                arguments(Offenders.Io.class, Rules.NO_IO),
                arguments(Offenders.Threads.class, Rules.NO_THREADS),
                arguments(Offenders.Time.class, Rules.NO_SYSTEM_TIME),
                arguments(Offenders.Randomness.class, Rules.NO_UNSEEDED_RANDOMNESS),
                arguments(Offenders.HashOrder.class, Rules.NO_HASH_ORDER));
    }

    @ParameterizedTest
    @MethodSource("offenders")
    void ruleCatchesEveryOffenceAndNothingElse(Class<?> offender, ArchRule rule) {
        List<String> offences = Stream.of(offender.getDeclaredMethods())
                .filter(method -> !method.isSynthetic())
                .map(Method::getName)
                .toList();
        String report = report(rule, new ClassFileImporter().importClasses(offender));

        assertThat(offences)
                .isNotEmpty()
                .allSatisfy(name -> assertThat(report).contains(offender.getName() + "." + name + "("));
        assertThat(report(rule, new ClassFileImporter().importClasses(Offenders.Innocent.class)))
                .isEmpty();
    }

    @Test
    void moduleOrderCatchesOnlyTheUpwardHalfOfACycle() {
        String root = getClass().getPackageName();
        assertThat(report(
                        Rules.moduleOrder(root), new ClassFileImporter().importPackages(root + ".core", root + ".sim")))
                .contains("Lower.upward")
                .doesNotContain("Upper.downward");
    }

    @Test
    void moduleOrderCatchesAnUnlistedModule() {
        assertThat(report(Rules.moduleOrder("dev.mirrorwarp.cli"), new ClassFileImporter().importClasses(getClass())))
                .contains("is in no known module");
    }

    private static String report(ArchRule rule, JavaClasses classes) {
        return String.join("\n", rule.evaluate(classes).getFailureReport().getDetails());
    }
}
