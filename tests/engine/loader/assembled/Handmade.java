import java.util.function.Consumer;
import org.objectweb.asm.*;

/** One hand-assembled program for each rule of verifying and linking that javac's output never tests. */
public class Handmade extends Assembly {
    static Handmade classes = new Handmade();

    /** Runs `body` as a static method, often enough to have it compiled. It leaves the result on the stack. */
    static void run(String title, Consumer<MethodVisitor> body) {
        classes.add(CLASS, "Test", OBJECT, writer -> method(writer, ACC_PUBLIC | ACC_STATIC, "go", GIVES_OBJECT,
            body.andThen(code -> code.visitInsn(ARETURN))));
        var outcomes = new java.util.LinkedHashSet<String>();
        for (int i = 0; i < 40; i++) outcomes.add(outcome(() -> classes.load("Test").getMethod("go").invoke(null)));
        System.out.println(title + ": " + outcomes + (Thread.holdsLock("lock") ? ", still locked" : ""));
        classes = new Handmade();
    }

    static Consumer<ClassWriter> declaring(int access, String result) {
        return writer -> method(writer, access, "m", GIVES_OBJECT, returning(result));
    }

    static Consumer<ClassWriter> callingSuper(String named, boolean isInterface) {
        return writer -> method(writer, ACC_PUBLIC, "m", GIVES_OBJECT, code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESPECIAL, named, "m", GIVES_OBJECT, isInterface);
            code.visitInsn(ARETURN);
        });
    }

    static void call(String title, String receiver, String named) {
        run(title, code -> {
            construct(code, receiver);
            code.visitMethodInsn(INVOKEVIRTUAL, named, "m", GIVES_OBJECT, false);
        });
    }

    static void selection() {
        classes.add(CLASS, "p/A", OBJECT, declaring(ACC_PUBLIC, "A"));
        classes.add(CLASS, "q/B", "p/A", declaring(0, "B"));
        classes.add(CLASS, "r/C", "q/B", declaring(ACC_PUBLIC, "C"));
        call("override of a narrowed override", "r/C", "p/A");

        for (boolean isInterface : new boolean[] {false, true}) {
            classes.add(INTERFACE, "I", OBJECT, declaring(ACC_PUBLIC, "I"));
            classes.add(INTERFACE, "J", OBJECT, declaring(ACC_PUBLIC, "J"));
            classes.add(isInterface ? INTERFACE : CLASS, "A", OBJECT, writer -> {}, "I", "J");
            if (isInterface) classes.add(CLASS, "B", OBJECT, callingSuper("A", true), "A");
            else classes.add(CLASS, "B", "A", callingSuper("A", false));
            call("super call of conflicting defaults", "B", "B");
        }
        for (int access : new int[] {0, ACC_PROTECTED}) {
            classes.add(INTERFACE, "I", OBJECT, declaring(ACC_PUBLIC | (access == 0 ? 0 : ACC_ABSTRACT), "I"));
            classes.add(CLASS | ACC_ABSTRACT, "A", OBJECT, writer -> {}, "I");
            classes.add(CLASS, "B", "A", declaring(access, "B"));
            call("invokevirtual of an implementation that is not public", "B", "A");
        }
        String takesI = "(LI;)Ljava/lang/Object;";
        classes.add(INTERFACE, "I", OBJECT, declaring(ACC_PRIVATE, "I").andThen(writer ->
            method(writer, ACC_PUBLIC | ACC_STATIC, "on", takesI, code -> {
                code.visitVarInsn(ALOAD, 0);
                code.visitMethodInsn(INVOKESPECIAL, "I", "m", GIVES_OBJECT, true);
                code.visitInsn(ARETURN);
            })));
        run("invokespecial on an object of another type", code -> {
            code.visitLdcInsn("text");
            code.visitMethodInsn(INVOKESTATIC, "I", "on", takesI, true);
        });
    }

    static void constants() {
        classes.add(ACC_SUPER, "p/Hidden", OBJECT, writer -> {});
        run("method type of an inaccessible class", code -> code.visitLdcInsn(Type.getMethodType("(Lp/Hidden;)V")));
        classes.add(INTERFACE, "I", OBJECT, declaring(ACC_PUBLIC | ACC_STATIC, "I"));
        run("handle takes an interface for a class", code ->
            code.visitLdcInsn(new Handle(H_INVOKESTATIC, "I", "m", GIVES_OBJECT, false)));
        run("absent method with an absent parameter type", code ->
            code.visitLdcInsn(new Handle(H_INVOKESTATIC, "java/lang/Math", "absent", "(LNowhere;)V", false)));
        run("absent field of an absent type", code ->
            code.visitLdcInsn(new Handle(H_GETSTATIC, "java/lang/Math", "absent", "LNowhere;", false)));

        String lookupAndName = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";
        String hidden = "Ljava/lang/AbstractStringBuilder;";
        run("call site that names an inaccessible class", code -> {
            code.visitInsn(ACONST_NULL);
            code.visitInvokeDynamicInsn("x", "(" + hidden + ")Ljava/lang/String;",
                new Handle(H_INVOKESTATIC, "java/lang/invoke/StringConcatFactory", "makeConcat",
                    lookupAndName + "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;", false));
        });
        run("dynamic constant of an inaccessible class", code -> code.visitLdcInsn(new ConstantDynamic("x", hidden,
            new Handle(H_INVOKESTATIC, "java/lang/invoke/ConstantBootstraps", "nullConstant",
                lookupAndName + "Ljava/lang/Class;)Ljava/lang/Object;", false))));
        run("invokeExact that names an inaccessible class", code -> {
            code.visitInsn(ACONST_NULL);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/invoke/MethodHandle", "invokeExact", "()" + hidden, false);
        });
    }

    static void onLock(String title, int... opcodes) {
        run(title, code -> {
            code.visitLdcInsn("lock");
            instructions(code, opcodes);
        });
    }

    static void monitors() {
        onLock("return with a monitor", DUP, MONITORENTER);
        onLock("throw with a monitor", MONITORENTER, ACONST_NULL, DUP, ARRAYLENGTH, POP);
        onLock("entered twice, exited once", DUP, DUP, DUP, MONITORENTER, MONITORENTER, MONITOREXIT);
        onLock("paired without a local", DUP, DUP, MONITORENTER, MONITOREXIT);
        synchronized ("lock") {
            onLock("exit of the caller's monitor", DUP, MONITOREXIT);
        }
    }

    static void frames() {
        for (int opcode : new int[] {POP, POP2, DUP, DUP_X1, DUP2, SWAP})
            run("stack operation on top", code -> {
                instructions(code, ICONST_0, ICONST_0);
                code.visitFrame(F_FULL, 0, null, 2, new Object[] {TOP, TOP});
                instructions(code, opcode, ACONST_NULL);
            });
        run("65535 locals", code -> {
            Label loop = new Label();
            code.visitInsn(LCONST_1);
            code.visitVarInsn(LSTORE, 65532);
            code.visitIntInsn(BIPUSH, 5);
            code.visitVarInsn(ISTORE, 65534);
            Object[] locals = new Object[65534];
            java.util.Arrays.fill(locals, TOP);
            locals[65532] = LONG;
            locals[65533] = INTEGER;
            code.visitLabel(loop);
            code.visitFrame(F_FULL, locals.length, locals, 0, null);
            code.visitVarInsn(LLOAD, 65532);
            code.visitVarInsn(ILOAD, 65534);
            code.visitMethodInsn(INVOKESTATIC, "java/lang/Math", "multiplyExact", "(JI)J", false);
            code.visitVarInsn(LSTORE, 65532);
            code.visitIincInsn(65534, -1);
            code.visitVarInsn(ILOAD, 65534);
            code.visitJumpInsn(IFNE, loop);
            construct(code, "java/lang/StringBuilder");
            code.visitVarInsn(LLOAD, 65532);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/StringBuilder", "append", "(J)Ljava/lang/StringBuilder;", false);
        });
    }

    public static void main(String[] args) {
        selection();
        constants();
        monitors();
        frames();
    }
}
