package dev.mirrorwarp.workers;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.HashSet;
import java.util.Set;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Loads a game's jar with a {@link Checkpoint} in every method and loop, so that a rule which runs away can be ended. */
public final class StoppableClassLoader extends URLClassLoader {
    public StoppableClassLoader(URL[] jars, ClassLoader parent) {
        super(jars, parent);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        URL file = findResource(name.replace('.', '/') + ".class");
        if (file == null) {
            throw new ClassNotFoundException(name);
        }
        try {
            URLConnection connection = file.openConnection();
            // A cached jar would stay open, and stale, after its file has been built again.
            connection.setUseCaches(false);
            try (InputStream in = connection.getInputStream()) {
                byte[] code = withCheckpoints(in.readAllBytes());
                URL origin = connection instanceof JarURLConnection jar ? definePackageOf(name, jar) : file;
                return defineClass(name, code, 0, code.length, new CodeSource(origin, (CodeSigner[]) null));
            }
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        } catch (MethodTooLargeException | IllegalArgumentException unfit) {
            // A method has no room for more code, or the class is newer than the library that reads it. It loads as it
            // is.
            return super.findClass(name);
        }
    }

    /** Libraries in a game's jar may ask their package for its version. Returns the jar. */
    private URL definePackageOf(String className, JarURLConnection jar) throws IOException {
        String name = className.substring(0, Math.max(0, className.lastIndexOf('.')));
        Manifest manifest = name.isEmpty() || getDefinedPackage(name) != null ? null : jar.getManifest();
        if (manifest != null) {
            definePackage(name, manifest, jar.getJarFileURL());
        }
        return jar.getJarFileURL();
    }

    private static byte[] withCheckpoints(byte[] original) {
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        return new CheckpointInserter(
                                super.visitMethod(access, name, descriptor, signature, exceptions));
                    }
                },
                0);
        return writer.toByteArray();
    }

    /** Polls at the start, and before each jump backwards. The call takes and leaves nothing, so stack frames stay as they are. */
    private static final class CheckpointInserter extends MethodVisitor {
        private final Set<Label> passed = new HashSet<>();

        CheckpointInserter(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            poll();
        }

        @Override
        public void visitLabel(Label label) {
            passed.add(label);
            super.visitLabel(label);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            if (passed.contains(target)) {
                poll();
            }
            super.visitJumpInsn(opcode, target);
        }

        @Override
        public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
            pollIfAnyPassed(otherwise, targets);
            super.visitTableSwitchInsn(min, max, otherwise, targets);
        }

        @Override
        public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
            pollIfAnyPassed(otherwise, targets);
            super.visitLookupSwitchInsn(otherwise, keys, targets);
        }

        private void pollIfAnyPassed(Label otherwise, Label[] targets) {
            if (passed.contains(otherwise) || Stream.of(targets).anyMatch(passed::contains)) {
                poll();
            }
        }

        private void poll() {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(Checkpoint.class), "poll", "()V", false);
        }
    }
}
