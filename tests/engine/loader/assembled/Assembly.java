import java.lang.reflect.InvocationTargetException;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.objectweb.asm.*;

/** A class loader for classes that are assembled on the spot, so that javac cannot refuse them. */
class Assembly extends ClassLoader implements Opcodes {
    static final String OBJECT = "java/lang/Object", GIVES_OBJECT = "()Ljava/lang/Object;";
    static final int CLASS = ACC_PUBLIC | ACC_SUPER, INTERFACE = ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT;

    final Map<String, byte[]> files = new HashMap<>();
    /** Asked for the classes that this one lacks. */
    Assembly peer;

    Assembly() { super(null); }

    @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
        String internal = name.replace('.', '/');
        byte[] file = files.get(internal);
        if (file != null) return defineClass(name, file, 0, file.length);
        if (peer != null && peer.files.containsKey(internal)) return peer.loadClass(name);
        throw new ClassNotFoundException(name);
    }

    Class<?> load(String name) throws ClassNotFoundException { return loadClass(name.replace('/', '.')); }

    /** A class gets a public constructor. */
    void add(int access, String name, String parent, Consumer<ClassWriter> members, String... interfaces) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, access, name, null, parent, interfaces);
        members.accept(writer);
        if ((access & ACC_INTERFACE) == 0)
            method(writer, ACC_PUBLIC, "<init>", "()V", code -> {
                code.visitVarInsn(ALOAD, 0);
                code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
                code.visitInsn(RETURN);
            });
        files.put(name, writer.toByteArray());
    }

    static void method(ClassWriter writer, int access, String name, String descriptor, Consumer<MethodVisitor> body) {
        MethodVisitor code = writer.visitMethod(access, name, descriptor, null, null);
        if ((access & ACC_ABSTRACT) != 0) return;
        body.accept(code);
        code.visitMaxs(0, 0);
    }

    static Consumer<MethodVisitor> returning(String text) {
        return code -> {
            code.visitLdcInsn(text);
            code.visitInsn(ARETURN);
        };
    }

    static void construct(MethodVisitor code, String name) {
        code.visitTypeInsn(NEW, name);
        code.visitInsn(DUP);
        code.visitMethodInsn(INVOKESPECIAL, name, "<init>", "()V", false);
    }

    static void instructions(MethodVisitor code, int... opcodes) {
        for (int opcode : opcodes) code.visitInsn(opcode);
    }

    /** The result, or the class of what was thrown. */
    static String outcome(Callable<Object> action) {
        try {
            return String.valueOf(action.call());
        } catch (InvocationTargetException e) {
            return "threw " + e.getCause().getClass().getSimpleName();
        } catch (Throwable e) {
            return "refused " + e.getClass().getSimpleName();
        }
    }
}
