package dev.mirrorwarp.cli.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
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

    /** The table in docs/architecture.md. */
    @Test
    void thePartsOfTheEngineUseOnlyThoseBelow() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("codec")
                .definedBy("dev.mirrorwarp.wire")
                .layer("protocol")
                .definedBy("dev.mirrorwarp.wire.protocol")
                .layer("descriptions")
                .definedBy("dev.mirrorwarp.wire.plain")
                .layer("datagrams")
                .definedBy("dev.mirrorwarp.wire.datagram")
                .layer("client logic")
                .definedBy("dev.mirrorwarp.wire.client")
                .layer("event")
                .definedBy("dev.mirrorwarp.core.event", "dev.mirrorwarp.core.health")
                .layer("rules")
                .definedBy("dev.mirrorwarp.core.rules")
                .layer("room")
                .definedBy("dev.mirrorwarp.core.room..")
                .layer("link")
                .definedBy("dev.mirrorwarp.core.link..")
                .layer("cluster")
                .definedBy("dev.mirrorwarp.core.cluster..")
                .layer("store")
                .definedBy("dev.mirrorwarp.core.store")
                .layer("recording")
                .definedBy("dev.mirrorwarp.core.recording")
                .layer("node")
                .definedBy("dev.mirrorwarp.core.node..")
                .whereLayer("codec")
                .mayNotAccessAnyLayer()
                .whereLayer("protocol")
                .mayOnlyAccessLayers("codec")
                .whereLayer("descriptions")
                .mayOnlyAccessLayers("codec", "protocol")
                .whereLayer("datagrams")
                .mayOnlyAccessLayers("codec", "protocol")
                .whereLayer("client logic")
                .mayOnlyAccessLayers("codec", "protocol", "descriptions", "datagrams")
                .whereLayer("event")
                .mayOnlyAccessLayers("codec")
                .whereLayer("rules")
                .mayOnlyAccessLayers("codec", "descriptions", "event")
                .whereLayer("room")
                .mayOnlyAccessLayers("codec", "protocol", "descriptions", "event", "rules")
                .whereLayer("link")
                .mayOnlyAccessLayers("codec", "event")
                .whereLayer("cluster")
                .mayOnlyAccessLayers("codec", "event", "link")
                .whereLayer("store")
                .mayOnlyAccessLayers("codec", "protocol", "descriptions", "event", "rules")
                .whereLayer("recording")
                .mayOnlyAccessLayers("codec", "protocol", "descriptions", "event", "rules", "room", "store")
                .whereLayer("node")
                .mayOnlyAccessLayers(
                        "codec",
                        "protocol",
                        "descriptions",
                        "datagrams",
                        "event",
                        "rules",
                        "room",
                        "link",
                        "cluster",
                        "store",
                        "recording")
                .ensureAllClassesAreContainedInArchitecture()
                .check(ALL.that(resideInAnyPackage("dev.mirrorwarp.wire..", "dev.mirrorwarp.core..")));
    }

    @Test
    void noTwoPackagesOfTheEngineUseEachOther() {
        slices().matching("dev.mirrorwarp.core.(**)").should().beFreeOfCycles().check(CORE);
    }

    @Test
    void noClassNameStandsTwice() {
        assertThat(ALL.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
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
