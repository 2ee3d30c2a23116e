package dev.mirrorwarp.sim.audit;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.World;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds calls in a game's rules that give different results on different machines or at different times. Running a rule
 * twice on one machine would miss most of them. It reads bytecode, from every method that takes a {@link World} through all
 * that those call, so checks and {@code onFinal} handlers, which may do as they like, are left alone.
 */
public final class NondeterminismScanner {
    private record Hazard(Pattern call, String advice) {
        Hazard(String call, String advice) {
            this(Pattern.compile(call), advice);
        }
    }

    private record Target(String owner, String name, String descriptor) {}

    private static final List<Hazard> HAZARDS = List.of(
            new Hazard(
                    "java/lang/System\\.(currentTimeMillis|nanoTime)\\(.*|java/time/\\w+\\.(now|system\\w*)\\(.*|java/util/Date\\.<init>\\(\\)V",
                    "use world.time()"),
            new Hazard(
                    "java/lang/(Strict)?Math\\.random\\(.*|java/util/(Splittable)?Random\\.<init>\\(\\)V|java/util/concurrent/ThreadLocalRandom\\..*"
                            + "|java/security/SecureRandom\\..*|java/util/Collections\\.shuffle\\(Ljava/util/List;\\)V"
                            + "|java/util/random/RandomGenerator\\.(getDefault|of)\\(.*",
                    "use world.random()"),
            new Hazard(
                    "java/util/UUID\\.randomUUID\\(.*|java/lang/System\\.identityHashCode\\(.*", "use world.newId()"),
            new Hazard(
                    "java/lang/System\\.(getenv|getProperty)\\(.*",
                    "pass the value to the game, the same on every mirror"),
            new Hazard(
                    "java/lang/Math\\.(a?(sin|cos|tan)h?|atan2|exp|expm1|log|log10|log1p|pow|cbrt|hypot)\\(.*",
                    "use StrictMath, whose results are the same on every machine"));

    /** A generator in a field is seeded or not somewhere else, but either way it is not rolled back. */
    private static final Pattern SHARED_GENERATOR =
            Pattern.compile("Ljava/(util/(Splittable)?Random|security/SecureRandom|util/random/RandomGenerator);");

    private static final Pattern PLATFORM = Pattern.compile("javax?/|\\[");

    /** Its static fields are caches, which change nothing that a rule can see. */
    private static final Pattern ENGINE = Pattern.compile("dev/mirrorwarp/(api|wire)/");

    private static final String WORLD = World.class.descriptorString();

    private final @Nullable ClassLoader loader;
    private final Map<String, Optional<ClassNode>> classes = new HashMap<>();
    private final Set<Target> visited = new HashSet<>();
    private final Queue<Target> pending = new ArrayDeque<>();
    private final Set<String> findings = new TreeSet<>();
    private final Set<String> staticWrites = new TreeSet<>();

    private NondeterminismScanner(@Nullable ClassLoader loader) {
        this.loader = loader;
    }

    /** One line for each such call, naming its file, its line and what to use instead. */
    public static List<String> in(Game game) {
        return scan(game, scanner -> scanner.findings);
    }

    /** One line for each place where a rule changes a static field. A cache would be harmless, so these are only likely faults. */
    public static List<String> staticWritesIn(Game game) {
        return scan(game, scanner -> scanner.staticWrites);
    }

    private static List<String> scan(Game game, Function<NondeterminismScanner, Set<String>> wanted) {
        Set<String> findings = new TreeSet<>();
        for (Class<?> source : game.definition().ruleClasses()) {
            NondeterminismScanner hazards = new NondeterminismScanner(source.getClassLoader());
            // A lambda's own class has no file. Its code, or the reference to it, is in the class that made it.
            hazards.start(source.getName().replaceFirst("\\$\\$Lambda.*", "").replace('.', '/'));
            findings.addAll(wanted.apply(hazards));
        }
        return List.copyOf(findings);
    }

    private void start(String owner) {
        read(owner)
                .ifPresent(type -> type.methods.forEach(method -> {
                    Stream.concat(
                                    Stream.of(new Target(owner, method.name, method.desc)),
                                    Stream.of(method.instructions.toArray()).flatMap(NondeterminismScanner::targetsOf))
                            .filter(target -> target.descriptor.contains(WORLD))
                            .forEach(this::visit);
                }));
        while (!pending.isEmpty()) {
            Target target = pending.remove();
            read(target.owner).ifPresent(type -> follow(type, target));
        }
    }

    private void follow(ClassNode type, Target target) {
        Optional<MethodNode> found = type.methods.stream()
                .filter(method -> method.name.equals(target.name) && method.desc.equals(target.descriptor))
                .findAny();
        List<String> relatives = new ArrayList<>(Objects.requireNonNullElse(type.permittedSubclasses, List.of()));
        if (found.isEmpty()) {
            relatives.add(type.superName);
            relatives.addAll(type.interfaces);
        }
        relatives.forEach(relative -> visit(new Target(relative, target.name, target.descriptor)));
        found.ifPresent(method -> examine(type, method));
    }

    private void examine(ClassNode type, MethodNode method) {
        int line = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            line = instruction instanceof LineNumberNode number ? number.line : line;
            String place = type.sourceFile + ":" + line + ": a rule ";
            if (instruction instanceof FieldInsnNode field
                    && SHARED_GENERATOR.matcher(field.desc).matches()) {
                findings.add(place + "draws from the generator " + field.name + ": use world.random()");
            }
            if (instruction instanceof FieldInsnNode field
                    && StaticWrites.startsAt(field)
                    && !ENGINE.matcher(field.owner).lookingAt()) {
                staticWrites.add(place + "changes the static field " + field.name
                        + ": keep it in a table, since a field is neither shared with other mirrors nor rolled back");
            }
            for (Target target : targetsOf(instruction).toList()) {
                HAZARDS.stream()
                        .filter(hazard -> hazard.call
                                .matcher(target.owner + "." + target.name + target.descriptor)
                                .matches())
                        .forEach(hazard -> findings.add(place + "calls " + nameOf(target) + ": " + hazard.advice));
                visit(target);
            }
        }
    }

    private static Stream<Target> targetsOf(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return Stream.of(new Target(call.owner, call.name, call.desc));
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            return Stream.of(dynamic.bsmArgs)
                    .flatMap(argument -> argument instanceof Handle to
                            ? Stream.of(new Target(to.getOwner(), to.getName(), to.getDesc()))
                            : Stream.empty());
        }
        return Stream.empty();
    }

    private static String nameOf(Target target) {
        String type = target.owner.substring(target.owner.lastIndexOf('/') + 1);
        return target.name.equals("<init>") ? "new " + type : type + "." + target.name;
    }

    private void visit(Target target) {
        if (!PLATFORM.matcher(target.owner).lookingAt() && visited.add(target)) {
            pending.add(target);
        }
    }

    private Optional<ClassNode> read(String owner) {
        return classes.computeIfAbsent(owner, absent -> {
            try (InputStream in = loader == null ? null : loader.getResourceAsStream(owner + ".class")) {
                if (in == null) {
                    return Optional.empty();
                }
                ClassNode type = new ClassNode();
                new ClassReader(in).accept(type, ClassReader.SKIP_FRAMES);
                return Optional.of(type);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
