package dev.mirrorwarp.cli.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.mirrorwarp");
    private static final JavaClasses CORE = ALL.that(resideInAnyPackage("dev.mirrorwarp.core.."));
    private static final JavaClasses CORE_AND_BELOW =
            ALL.that(resideInAnyPackage("dev.mirrorwarp.api..", "dev.mirrorwarp.wire..", "dev.mirrorwarp.core.."));

    @Test
    void dependenciesPointDown() {
        Rules.moduleOrder("dev.mirrorwarp").check(ALL);
    }

    @Test
    void coreDoesNoIo() {
        Rules.NO_IO.check(CORE_AND_BELOW);
    }

    @Test
    void coreUsesNoThreads() {
        Rules.NO_THREADS.check(CORE_AND_BELOW);
    }

    @Test
    void coreReadsNoSystemTime() {
        Rules.NO_SYSTEM_TIME.check(CORE_AND_BELOW);
    }

    @Test
    void coreUsesNoUnseededRandomness() {
        Rules.NO_UNSEEDED_RANDOMNESS.check(CORE_AND_BELOW);
    }

    @Test
    void coreDoesNotIterateInHashOrder() {
        Rules.NO_HASH_ORDER.allowEmptyShould(true).check(CORE);
    }
}
