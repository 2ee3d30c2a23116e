package dev.mirrorwarp.cli.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.core.domain.AccessTarget.CodeUnitAccessTarget;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The architecture, as rules that hold for whichever classes they are given. */
final class Rules {
    /** From the bottom up. A module may use those before it. */
    static final List<String> MODULES = List.of(
            "api",
            "lobby",
            "story",
            "arena",
            "football",
            "wire",
            "core",
            "workers",
            "sim",
            "client",
            "server",
            "lab",
            "cli");

    static final ArchRule NO_IO = forbid(
            "do no I/O",
            List.of(
                    "java\\.io\\.(?!Serializable$).*",
                    "java\\.(net|nio\\.file|nio\\.channels|sql|util\\.logging|util\\.prefs)\\..*",
                    "(javax\\.net|io\\.netty|org\\.slf4j|ch\\.qos\\.logback)\\..*",
                    "java\\.lang\\.(System\\$Logger|Process|Runtime$).*"),
            List.of(
                    "java\\.lang\\.System#(in|out|err|console|exit|getenv|getPropert|getLogger).*",
                    ".*#(printStackTrace|getResource).*"));

    static final ArchRule NO_THREADS = forbid(
            "use no threads",
            List.of(
                    "java\\.util\\.concurrent\\..*",
                    "java\\.lang\\.(Thread|InheritableThreadLocal|ref\\.Cleaner).*",
                    "java\\.util\\.Timer.*"),
            List.of(
                    "java\\.util\\.concurrent\\..*#(?!toMillis\\(|whenComplete\\().*",
                    ".*#parallelStream\\(\\)",
                    "java\\..*#(parallel.*|wait\\(.*|notify(All)?\\(\\))"));

    static final ArchRule NO_SYSTEM_TIME = forbid(
            "read no system time",
            List.of("java\\.time\\.(Clock|InstantSource)", "java\\.util\\.(Date|Calendar|GregorianCalendar)"),
            List.of(
                    "java\\.lang\\.System#(currentTimeMillis|nanoTime)\\(\\)",
                    "java\\.time\\..*#(now|dateNow|system\\w*|tick\\w*)\\(.*"));

    static final ArchRule NO_UNSEEDED_RANDOMNESS = forbid(
            "use no unseeded randomness",
            List.of(
                    "java\\.security\\.(SecureRandom|KeyPairGenerator)",
                    "javax\\.crypto\\.KeyGenerator",
                    "java\\.util\\.concurrent\\.ThreadLocalRandom"),
            List.of(
                    "java\\.lang\\.(Strict)?Math#random\\(\\)",
                    "java\\.lang\\.System#identityHashCode.*",
                    "java\\.util\\.(Splittable)?Random#<init>\\(\\)",
                    "java\\.util\\.UUID#randomUUID\\(\\)",
                    "java\\.util\\.Collections#shuffle\\(List\\)",
                    "java\\.util\\.random\\.RandomGenerator(\\$\\w+)?#(getDefault|of)\\(.*",
                    "java\\.util\\.random\\.RandomGeneratorFactory#create\\(\\)"));

    /** Bytecode shows only a call's declared receiver, so a hash table must be declared as one to be checked. */
    static final ArchRule NO_HASH_ORDER = forbid(
            "not iterate in hash order",
            List.of(),
            List.of("java\\.util\\.(HashMap|HashSet|IdentityHashMap|WeakHashMap)#(keySet|values|entrySet|forEach"
                    + "|replaceAll|removeIf|iterator|spliterator|stream|toArray)\\(.*"));

    private Rules() {}

    /** The modules are the packages directly under {@code root}. */
    static ArchRule moduleOrder(String root) {
        return classes().should(new ArchCondition<JavaClass>("use only the modules below their own") {
            @Override
            public void check(JavaClass type, ConditionEvents events) {
                if (rank(type) < 0) {
                    events.add(SimpleConditionEvent.violated(type, type.getName() + " is in no known module"));
                }
                type.getDirectDependenciesFromSelf().stream()
                        .filter(use -> rank(use.getTargetClass()) > rank(type))
                        .forEach(use -> events.add(SimpleConditionEvent.violated(use, use.getDescription())));
            }

            private int rank(JavaClass type) {
                String name = type.getBaseComponentType().getName();
                return IntStream.range(0, MODULES.size())
                        .filter(i -> name.startsWith(root + "." + MODULES.get(i) + "."))
                        .findFirst()
                        .orElse(-1);
            }
        });
    }

    /** Takes patterns for the names of types, and for members in the form {@code java.util.List#add(int,Object)}. */
    private static ArchRule forbid(String description, List<String> types, List<String> members) {
        Predicate<String> isType = Pattern.compile(String.join("|", types)).asMatchPredicate();
        Predicate<String> isMember = Pattern.compile(String.join("|", members)).asMatchPredicate();
        return classes().should(new ArchCondition<JavaClass>(description) {
            @Override
            public void check(JavaClass type, ConditionEvents events) {
                type.getDirectDependenciesFromSelf().stream()
                        .filter(use -> !isRaftSignature(use))
                        .filter(use -> isType.test(
                                use.getTargetClass().getBaseComponentType().getName()))
                        .forEach(use -> events.add(SimpleConditionEvent.violated(use, use.getDescription())));
                type.getAccessesFromSelf().stream()
                        .filter(access -> isMember.test(signature(access)))
                        .forEach(access -> events.add(SimpleConditionEvent.violated(access, access.getDescription())));
            }
        });
    }

    /** MicroRaft's interfaces name these types. Their members that would block, start a thread or read the time stay forbidden. */
    private static boolean isRaftSignature(Dependency use) {
        return use.getOriginClass().getPackageName().endsWith(".core.cluster.raft")
                && Set.of("java.util.concurrent.TimeUnit", "java.util.concurrent.CompletableFuture", "java.time.Clock")
                        .contains(use.getTargetClass().getName());
    }

    private static String signature(JavaAccess<?> access) {
        String parameters = access.getTarget() instanceof CodeUnitAccessTarget code
                ? code.getRawParameterTypes().stream()
                        .map(JavaClass::getSimpleName)
                        .collect(Collectors.joining(",", "(", ")"))
                : "";
        return access.getTargetOwner().getName() + "#" + access.getName() + parameters;
    }
}
