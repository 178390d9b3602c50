import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.Callable;
import org.objectweb.asm.*;

/**
 * Makes a random hierarchy for each seed, uses its members in every way that a JVM offers, and prints
 * what happens. Each type may declare a method m and a field f, whose value is the type's name.
 * Arguments: the first seed, the number of seeds, and any third to print the hierarchies too.
 */
public class Hierarchies implements Opcodes {
    static final String OBJECT = Assembly.OBJECT, FIELD = "Ljava/lang/Object;";
    static final int USES = 24, ABSENT = -1;
    /** By reference kind. */
    static final String[] WAYS = {null, "getfield", "getstatic", "putfield", "putstatic", "invokevirtual",
        "invokestatic", "invokespecial", null, "invokeinterface"};
    static final int[] OPCODES = {0, GETFIELD, GETSTATIC, PUTFIELD, PUTSTATIC, INVOKEVIRTUAL,
        INVOKESTATIC, INVOKESPECIAL, 0, INVOKEINTERFACE};

    static class Node {
        String name;
        int access, method, field;
        Node parent, host;
        final List<Node> interfaces = new ArrayList<>();
        Assembly loader;
        /** What its initialiser throws, or null. */
        String failure;

        boolean isInterface() { return (access & ACC_INTERFACE) != 0; }

        boolean isBelow(Node other) {
            if (this == other || parent != null && parent.isBelow(other)) return true;
            for (Node each : interfaces) if (each.isBelow(other)) return true;
            return false;
        }

        @Override public String toString() { return name; }
    }

    enum Form { BYTECODE, CONSTANT, LOOKUP, REFLECTION }

    /** `kind` is a method handle's reference kind, which stands for the instruction too. */
    record Use(Form form, int kind, Node from, Node named, Node receiver, boolean asInterface) {
        boolean isOfField() { return kind <= H_PUTSTATIC; }
        boolean isStatic() { return kind == H_GETSTATIC || kind == H_PUTSTATIC || kind == H_INVOKESTATIC; }
        boolean writes() { return kind == H_PUTFIELD || kind == H_PUTSTATIC; }
    }

    final Random random;
    final List<Node> nodes = new ArrayList<>();
    final List<Use> uses = new ArrayList<>();
    /** With a second loader, the descriptor of m names a class that each loader may have its own of. */
    final String descriptor;
    static final StringBuilder initialised = new StringBuilder();

    boolean oneIn(int n) { return random.nextInt(n) == 0; }
    int pick(int... choices) { return choices[random.nextInt(choices.length)]; }

    Node pick(java.util.function.Predicate<Node> suits) {
        List<Node> choices = new ArrayList<>();
        for (Node node : nodes) if (suits.test(node)) choices.add(node);
        return choices.isEmpty() ? null : choices.get(random.nextInt(choices.size()));
    }

    Hierarchies(long seed) {
        random = new Random(seed * 0x9e3779b97f4a7c15L);
        Assembly first = new Assembly(), second = oneIn(3) ? new Assembly() : first;
        first.peer = second;
        second.peer = first;
        descriptor = first != second && oneIn(3) ? "(LShared;)" + FIELD : Assembly.GIVES_OBJECT;
        first.add(Assembly.CLASS, "Shared", OBJECT, writer -> {});
        if (oneIn(2)) second.add(Assembly.CLASS, "Shared", OBJECT, writer -> {});
        int interfaces = random.nextInt(5), classes = 2 + random.nextInt(4);
        for (int i = 0; i < interfaces + classes; i++)
            nodes.add(makeNode(i < interfaces, oneIn(2) ? first : second));
        for (Node node : nodes) if (constrainsEitherLoader(node)) node.method = ACC_PUBLIC;
        for (Node node : nodes) if (hidesConflict(node)) node.method &= ~ACC_STATIC;
        for (Node node : nodes) if (hidesDefaultMethod(node)) node.method &= ~ACC_PRIVATE;
        for (Node node : nodes) if (mayCrashHotSpot(node)) node.method |= ACC_PROTECTED;
        for (int i = 0; i < USES; i++) uses.add(makeUse());
        for (Node node : nodes) assemble(node);
    }

    Node makeNode(boolean isInterface, Assembly loader) {
        Node node = new Node();
        node.name = (oneIn(3) ? "q/" : "p/") + (isInterface ? "I" : "C") + nodes.size();
        node.loader = loader;
        node.access = isInterface ? Assembly.INTERFACE : Assembly.CLASS | (oneIn(12) ? ACC_ABSTRACT : oneIn(40) ? ACC_FINAL : 0);
        if (oneIn(20)) node.access &= ~ACC_PUBLIC;
        if (!isInterface && !oneIn(8))
            node.parent = oneIn(3) || nodes.isEmpty() || nodes.get(nodes.size() - 1).isInterface()
                ? pick(other -> !other.isInterface()) : nodes.get(nodes.size() - 1);
        for (Node other : nodes) if (other.isInterface() && oneIn(3)) node.interfaces.add(other);
        Collections.shuffle(node.interfaces, random);
        if (oneIn(4)) node.host = pick(other -> other.host == null);
        if (oneIn(20)) node.failure = oneIn(2) ? "java/lang/IllegalStateException" : "java/lang/AssertionError";

        int visibility = pick(ACC_PUBLIC, ACC_PUBLIC, ACC_PROTECTED, 0, 0, ACC_PRIVATE);
        node.method = oneIn(3) ? ABSENT
            : isInterface ? pick(ACC_PUBLIC, ACC_PUBLIC, ACC_PUBLIC, ACC_PUBLIC | ACC_ABSTRACT, ACC_PUBLIC | ACC_ABSTRACT,
                                 ACC_PUBLIC | ACC_STATIC, ACC_PRIVATE, ACC_PRIVATE | ACC_STATIC)
            : visibility | (oneIn(7) ? ACC_STATIC : visibility != ACC_PRIVATE && oneIn(7) ? ACC_ABSTRACT : 0);
        if (!isInterface && node.method != ABSENT && (node.method & ACC_ABSTRACT) == 0 && oneIn(15)) node.method |= ACC_FINAL;
        node.field = oneIn(2) ? ABSENT : isInterface ? ACC_PUBLIC | ACC_STATIC | ACC_FINAL
            : pick(ACC_PUBLIC, ACC_PROTECTED, 0, ACC_PRIVATE) | pick(0, ACC_STATIC) | pick(0, 0, 0, ACC_FINAL);
        return node;
    }

    long countInterfacesAbove(Node node, int mask, int flags) {
        return nodes.stream().filter(each -> each.isInterface() && node.isBelow(each) && each.method != ABSENT
            && (each.method & mask) == flags).count();
    }

    /** Short of one default, JVMS 5.4.3.3 lets resolution choose any interface's method, and so either loader's `Shared`. */
    boolean constrainsEitherLoader(Node node) {
        return takesArgument() && node.method == ABSENT && countInterfacesAbove(node, ACC_STATIC | ACC_PRIVATE | ACC_ABSTRACT, 0) != 1
            && nodes.stream().filter(above -> above.isInterface() && above.method != ABSENT && node.isBelow(above))
                .map(above -> above.loader).distinct().count() > 1;
    }

    /** JVMS 5.4.6 skips a private method and selects the default one. HotSpot throws AbstractMethodError. */
    boolean hidesDefaultMethod(Node node) {
        return !node.isInterface() && node.method != ABSENT && (node.method & (ACC_PRIVATE | ACC_STATIC)) == ACC_PRIVATE
            && nodes.stream().anyMatch(below -> below.isBelow(node) && countInterfacesAbove(below, -1, ACC_PUBLIC) > 0);
    }

    /** Beside a static method, HotSpot 25 reports conflicting defaults as AbstractMethodError. */
    boolean hidesConflict(Node node) {
        return !node.isInterface() && node.method != ABSENT && (node.method & ACC_STATIC) != 0
            && countInterfacesAbove(node, -1, ACC_PUBLIC) > 1;
    }

    /** HotSpot can crash as it builds a method table, two overrides below a package-private implementation. */
    boolean mayCrashHotSpot(Node node) {
        return node.method != ABSENT && (node.method & ~(ACC_ABSTRACT | ACC_FINAL)) == 0 && countInterfacesAbove(node, ACC_STATIC, 0) > 0
            && nodes.stream().filter(below -> below != node && below.isBelow(node) && below.method != ABSENT).count() > 1;
    }

    /** If defaults leave no method to select, HotSpot makes a special handle that throws only when it is called. */
    boolean mayFailLate(Node from) {
        return countInterfacesAbove(from, ACC_STATIC, 0) > 1 && countInterfacesAbove(from, ACC_STATIC | ACC_ABSTRACT, 0) > 0;
    }

    Use makeUse() {
        Node receiver = pick(node -> !node.isInterface());
        Node named = pick(receiver::isBelow);
        int kind = oneIn(4) ? 1 + random.nextInt(4)
            : pick(H_INVOKEVIRTUAL, H_INVOKEVIRTUAL, H_INVOKEVIRTUAL, H_INVOKESPECIAL, H_INVOKESPECIAL, H_INVOKESTATIC);
        boolean asInterface = named.isInterface() != oneIn(40);
        if (kind == H_INVOKEVIRTUAL && asInterface) kind = H_INVOKEINTERFACE;
        Node from = kind == H_INVOKESPECIAL ? pick(node -> receiver.isBelow(node) && node.isBelow(named)
                && (!named.isInterface() || node == named || node.interfaces.contains(named) || oneIn(10)))
            : pick(node -> oneIn(2) || receiver.isBelow(node));
        Form form = oneIn(2) ? Form.BYTECODE : Form.values()[1 + random.nextInt(3)];
        if (kind == H_INVOKESPECIAL && mayFailLate(from)) form = Form.BYTECODE;
        return new Use(form, kind, from, named, kind != H_INVOKESPECIAL && oneIn(30) ? pick(node -> !node.isInterface()) : receiver, asInterface);
    }

    void assemble(Node node) {
        String parent = node.parent == null ? OBJECT : node.parent.name;
        node.loader.add(node.access, node.name, parent, writer -> {
            if (node.host != null) writer.visitNestHost(node.host.name);
            for (Node other : nodes) if (other.host == node) writer.visitNestMember(other.name);
            if (node.field != ABSENT) writer.visitField(node.field, "f", FIELD, null, null);
            if (node.method != ABSENT) Assembly.method(writer, node.method, "m", descriptor, Assembly.returning(node.name));
            Assembly.method(writer, ACC_STATIC, "<clinit>", "()V", code -> assembleInitialiser(code, node));
            Assembly.method(writer, ACC_PUBLIC | ACC_STATIC, "lookup", Assembly.GIVES_OBJECT, code -> {
                code.visitMethodInsn(INVOKESTATIC, "java/lang/invoke/MethodHandles", "lookup",
                    "()Ljava/lang/invoke/MethodHandles$Lookup;", false);
                code.visitInsn(ARETURN);
            });
            for (int i = 0; i < USES; i++) {
                Use use = uses.get(i);
                if (use.from == node && (use.form == Form.BYTECODE || use.form == Form.CONSTANT))
                    Assembly.method(writer, ACC_PUBLIC | ACC_STATIC, "use" + i, "(" + FIELD + ")" + FIELD, code -> assembleUse(code, use));
            }
        }, node.interfaces.stream().map(each -> each.name).toArray(String[]::new));
    }

    /** It notes its turn in a builder that every loader can reach, among the system properties. */
    void assembleInitialiser(MethodVisitor code, Node node) {
        code.visitMethodInsn(INVOKESTATIC, "java/lang/System", "getProperties", "()Ljava/util/Properties;", false);
        code.visitLdcInsn("initialised");
        code.visitMethodInsn(INVOKEVIRTUAL, "java/util/Properties", "get", "(" + FIELD + ")" + FIELD, false);
        code.visitTypeInsn(CHECKCAST, "java/lang/StringBuilder");
        code.visitLdcInsn(" +" + node.name);
        code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/StringBuilder", "append", "(Ljava/lang/String;)Ljava/lang/StringBuilder;", false);
        if (node.field != ABSENT && (node.field & ACC_STATIC) != 0) {
            code.visitLdcInsn(node.name);
            code.visitFieldInsn(PUTSTATIC, node.name, "f", FIELD);
        }
        if (node.failure != null) Assembly.construct(code, node.failure);
        code.visitInsn(node.failure != null ? ATHROW : RETURN);
    }

    void assembleUse(MethodVisitor code, Use use) {
        String name = use.isOfField() ? "f" : "m", type = use.isOfField() ? FIELD : descriptor;
        if (use.form == Form.CONSTANT) {
            code.visitLdcInsn(new Handle(use.kind, use.named.name, name, type, use.asInterface && !use.isOfField()));
            code.visitInsn(ARETURN);
            return;
        }
        if (!use.isStatic()) {
            /* Mostly the caller's own type where possible, or the rule for protected would refuse many classes. */
            Node declared = use.kind == H_INVOKESPECIAL || use.from.isBelow(use.named) && !use.from.isInterface()
                && use.receiver.isBelow(use.from) && !oneIn(20) ? use.from : use.named;
            code.visitVarInsn(ALOAD, 0);
            if (!declared.isInterface()) code.visitTypeInsn(CHECKCAST, declared.name);
        }
        if (use.writes()) code.visitLdcInsn("written");
        if (!use.isOfField() && takesArgument()) code.visitInsn(ACONST_NULL);
        if (use.isOfField()) code.visitFieldInsn(OPCODES[use.kind], use.named.name, name, type);
        else code.visitMethodInsn(OPCODES[use.kind], use.named.name, name, type, use.asInterface);
        if (use.writes()) code.visitLdcInsn("done");
        code.visitInsn(ARETURN);
    }

    boolean takesArgument() { return !descriptor.startsWith("()"); }

    static Class<?> load(Node node) throws ClassNotFoundException { return node.loader.load(node.name); }

    /** Through a handle, because reflection would load the types in the descriptors of all its methods. */
    static Object callStatic(Node node, String name, Object... arguments) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(load(node), MethodHandles.lookup());
        return call(lookup.findStatic(load(node), name, MethodType.genericMethodType(arguments.length)), Arrays.asList(arguments));
    }

    static Object call(MethodHandle handle, List<Object> arguments) throws Exception {
        try {
            return handle.invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new java.lang.reflect.InvocationTargetException(e);
        }
    }

    Object perform(int number, Use use) throws Exception {
        Object receiver = use.isStatic() ? null : call(MethodHandles.privateLookupIn(load(use.receiver), MethodHandles.lookup())
            .findConstructor(load(use.receiver), MethodType.methodType(void.class)), List.of());
        if (use.form == Form.BYTECODE) return callStatic(use.from, "use" + number, receiver);

        Class<?>[] parameters = takesArgument() ? new Class<?>[] {use.from.loader.load("Shared")} : new Class<?>[0];
        if (use.form == Form.REFLECTION) {
            var method = load(use.named).getDeclaredMethod("m", parameters);
            method.setAccessible(true);
            return method.invoke(receiver, new Object[parameters.length]);
        }
        List<Object> arguments = new ArrayList<>();
        if (!use.isStatic()) arguments.add(receiver);
        if (use.writes()) arguments.add("written");
        if (!use.isOfField() && takesArgument()) arguments.add(null);
        return call(use.form == Form.CONSTANT ? (MethodHandle) callStatic(use.from, "use" + number, receiver)
            : find(use, MethodType.methodType(Object.class, parameters)), arguments);
    }

    static MethodHandle find(Use use, MethodType type) throws Exception {
        var lookup = (MethodHandles.Lookup) callStatic(use.from, "lookup");
        Class<?> named = load(use.named);
        return switch (use.kind) {
            case H_GETFIELD -> lookup.findGetter(named, "f", Object.class);
            case H_GETSTATIC -> lookup.findStaticGetter(named, "f", Object.class);
            case H_PUTFIELD -> lookup.findSetter(named, "f", Object.class);
            case H_PUTSTATIC -> lookup.findStaticSetter(named, "f", Object.class);
            case H_INVOKESTATIC -> lookup.findStatic(named, "m", type);
            case H_INVOKESPECIAL -> lookup.findSpecial(named, "m", type, load(use.from));
            default -> lookup.findVirtual(named, "m", type);
        };
    }

    static String modifiers(int access) { return access == ABSENT ? "-" : java.lang.reflect.Modifier.toString(access); }

    void describe(long seed, StringBuilder out) {
        for (Node node : nodes)
            out.append(String.format("%d: %s %s extends %s implements %s, loader %d, nest %s, throws %s, m%s: %s, f: %s%n", seed,
                modifiers(node.access & ~ACC_SUPER), node, node.parent, node.interfaces, node.loader == nodes.get(0).loader ? 1 : 2,
                node.host, node.failure, takesArgument() ? "(Shared)" : "", modifiers(node.method), modifiers(node.field)));
    }

    void run(long seed, StringBuilder out) {
        for (int i = 0; i < USES; i++) {
            int number = i;
            Use use = uses.get(i);
            Callable<Object> action = () -> perform(number, use);
            /* The first time links, and later ones run what was cached or compiled. */
            Set<String> outcomes = new LinkedHashSet<>();
            int rounds = use.form != Form.BYTECODE ? 1 : seed % 8 == 0 ? 45 : 2;
            for (int round = 0; round < rounds; round++) outcomes.add(Assembly.outcome(action));
            out.append(seed + " " + use.form + " " + WAYS[use.kind] + " " + use.named + (use.asInterface ? " as interface" : "")
                + " in " + use.from + " on " + use.receiver + " = " + outcomes + initialised + "\n");
            initialised.setLength(0);
        }
    }

    public static void main(String[] args) {
        System.getProperties().put("initialised", initialised);
        for (long seed = Long.parseLong(args[0]), end = seed + Long.parseLong(args[1]); seed < end; seed++) {
            StringBuilder out = new StringBuilder();
            Hierarchies hierarchy = new Hierarchies(seed);
            if (args.length > 2) hierarchy.describe(seed, out);
            hierarchy.run(seed, out);
            System.out.print(out);
        }
    }
}
