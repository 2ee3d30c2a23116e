package dev.mirrorwarp.sim.audit;

import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Recognizes the bytecode that assigns a static field, or changes the array, object or collection in one. For the latter it follows
 * the field's value on the operand stack to the instruction that takes it, within one expression.
 */
final class StaticWrites {
    /** How many values an instruction takes from the operand stack, and puts there. */
    private record Effect(int pops, int pushes) {
        /** For what ends an expression, or is too rare in one to follow. */
        static final Effect UNKNOWN = new Effect(Integer.MAX_VALUE, 0);
    }

    private static final Pattern MUTATOR = Pattern.compile(
            "java/(util/.*|lang/StringBuilder)\\."
                    + "(add|append|clear|compareAndSet|compute|decrement|getAnd|increment|merge|offer|poll|pop|push|put|remove|set|update).*");

    private static final int MAX_STEPS = 500;

    private StaticWrites() {}

    static boolean startsAt(FieldInsnNode field) {
        if (field.getOpcode() != Opcodes.GETSTATIC) {
            return field.getOpcode() == Opcodes.PUTSTATIC;
        }
        int above = 0;
        AbstractInsnNode next = field.getNext();
        for (int steps = 0; next != null && steps < MAX_STEPS; steps++) {
            Effect effect = effectOf(next);
            if (effect.pops > above) {
                return effect.pops == above + 1 && changesItsFirstOperand(next);
            }
            above += effect.pushes - effect.pops;
            next = next instanceof JumpInsnNode jump && jump.getOpcode() == Opcodes.GOTO ? jump.label : next.getNext();
        }
        return false;
    }

    private static boolean changesItsFirstOperand(AbstractInsnNode instruction) {
        int code = instruction.getOpcode();
        return instruction instanceof MethodInsnNode call
                ? MUTATOR.matcher(call.owner + "." + call.name).matches()
                : code == Opcodes.PUTFIELD || isIn(code, Opcodes.IASTORE, Opcodes.SASTORE);
    }

    private static Effect effectOf(AbstractInsnNode instruction) {
        int code = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            return effectOfCall(call.desc, code == Opcodes.INVOKESTATIC ? 0 : 1);
        } else if (instruction instanceof InvokeDynamicInsnNode call) {
            return effectOfCall(call.desc, 0);
        } else if (isIn(code, Opcodes.ACONST_NULL, Opcodes.ALOAD) || isIn(code, Opcodes.DUP, Opcodes.DUP_X2)) {
            return new Effect(0, 1);
        } else if (isIn(code, Opcodes.INEG, Opcodes.DNEG) || isIn(code, Opcodes.I2L, Opcodes.I2S)) {
            return new Effect(1, 1);
        } else if (isIn(code, Opcodes.IALOAD, Opcodes.SALOAD)
                || isIn(code, Opcodes.IADD, Opcodes.LXOR)
                || isIn(code, Opcodes.LCMP, Opcodes.DCMPG)) {
            return new Effect(2, 1);
        } else if (isIn(code, Opcodes.IASTORE, Opcodes.SASTORE)) {
            return new Effect(3, 0);
        } else if (isIn(code, Opcodes.IFEQ, Opcodes.IF_ACMPNE)) {
            return new Effect(code <= Opcodes.IFLE ? 1 : 2, 0);
        }
        return switch (code) {
            // Labels and line numbers have no opcode.
            case -1, Opcodes.IINC, Opcodes.GOTO -> new Effect(0, 0);
            case Opcodes.GETSTATIC, Opcodes.NEW -> new Effect(0, 1);
            case Opcodes.DUP2 -> new Effect(0, 2);
            case Opcodes.POP, Opcodes.IFNULL, Opcodes.IFNONNULL -> new Effect(1, 0);
            case Opcodes.PUTFIELD -> new Effect(2, 0);
            case Opcodes.GETFIELD, Opcodes.CHECKCAST, Opcodes.ARRAYLENGTH, Opcodes.ANEWARRAY -> new Effect(1, 1);
            default -> Effect.UNKNOWN;
        };
    }

    private static Effect effectOfCall(String descriptor, int receivers) {
        return new Effect(receivers + Type.getArgumentCount(descriptor), descriptor.endsWith(")V") ? 0 : 1);
    }

    private static boolean isIn(int code, int first, int last) {
        return code >= first && code <= last;
    }
}
