import java.io.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.function.LongUnaryOperator;

/**
 * Writes classes of random bytecode, in shapes that javac never makes: deep operand stacks across
 * branches, stores under pending loads, every dup and swap, wide locals, subroutines.
 *
 * "results N" prints what N such classes compute. "steps N" prints how many bytecodes each runs, as
 * counted by a twin with a tick before every instruction, and throws a marker around the real one.
 */
public class RandomBytecode {
    static final String KINDS = "IJFDA";
    static final int HASH = 1, TICKS = 3, LOOP = 40, RETURN_ADDRESS = 50;
    static final int[][] LOCALS = {{5, 6, 7, 300}, {8, 10, 302}, {12, 13}, {14, 16}, {18, 19}};
    static final int[] INTS = {0, 1, -1, 2, 3, 31, 32, 127, -128, 255, 32767, -32768};
    /** Opcode, what it pops and what it pushes. The last ones may throw. */
    static final String[] OPERATIONS = ("96:II:I 97:JJ:J 98:FF:F 99:DD:D 100:II:I 101:JJ:J 102:FF:F 103:DD:D "
        + "104:II:I 105:JJ:J 106:FF:F 107:DD:D 110:FF:F 111:DD:D 114:FF:F 115:DD:D 116:I:I 117:J:J 118:F:F "
        + "119:D:D 120:II:I 121:JI:J 122:II:I 123:JI:J 124:II:I 125:JI:J 126:II:I 127:JJ:J 128:II:I 129:JJ:J "
        + "130:II:I 131:JJ:J 133:I:J 134:I:F 135:I:D 136:J:I 137:J:F 138:J:D 139:F:I 140:F:J 141:F:D 142:D:I "
        + "143:D:J 144:D:F 145:I:I 146:I:I 147:I:I 148:JJ:I 149:FF:I 150:FF:I 151:DD:I 152:DD:I "
        + "108:II:I 109:JJ:J 112:II:I 113:JJ:J 46:AI:I 79:AII: 190:A:I").split(" ");
    static final int THROWING = 7;

    final Random random;
    final boolean mayThrow, ticks;
    final ByteBuffer code = ByteBuffer.allocate(1 << 16);
    final List<int[]> handlers = new ArrayList<>();
    final StringBuilder stack = new StringBuilder();
    boolean inSubroutine;

    RandomBytecode(long seed, boolean mayThrow, boolean ticks) {
        this.random = new Random(seed);
        this.mayThrow = mayThrow;
        this.ticks = ticks;
    }

    void bytes(int... values) { for (int value : values) code.put((byte) value); }

    int op(int opcode, int... operands) {
        if (ticks) bytes(132, TICKS, 1);
        int pc = code.position();
        bytes(opcode);
        bytes(operands);
        return pc;
    }

    void land(int branch) { code.putShort(branch + 1, (short) (code.position() - branch)); }

    void local(int opcode, int slot) {
        if (slot > 255) op(196, opcode, slot >> 8, slot);
        else op(opcode, slot);
    }

    int anyLocal(char kind) {
        int[] slots = LOCALS[KINDS.indexOf(kind)];
        return slots[random.nextInt(slots.length)];
    }

    void constant(char kind) {
        int value = INTS[random.nextInt(INTS.length)];
        if (kind == 'A' && mayThrow && random.nextInt(4) == 0) op(1);
        else if (kind == 'A') { op(7); op(188, 10); }
        else if (kind == 'I') op(17, value >> 8, value);
        else op((kind == 'J' ? 9 : kind == 'F' ? 11 : 14) + random.nextInt(2));
    }

    void push(char kind) {
        if (random.nextInt(3) == 0) constant(kind);
        else local(21 + KINDS.indexOf(kind), anyLocal(kind));
        stack.append(kind);
    }

    char pop() {
        char kind = stack.charAt(stack.length() - 1);
        stack.setLength(stack.length() - 1);
        return kind;
    }

    /** Pops operands of these kinds, using as many as are on top already. */
    void take(String kinds, int floor) {
        int ready = Math.min(kinds.length(), stack.length() - floor);
        while (!stack.toString().endsWith(kinds.substring(0, ready))) ready--;
        for (char kind : kinds.substring(ready).toCharArray()) push(kind);
        stack.setLength(stack.length() - kinds.length());
    }

    void foldIntoHash() {
        char kind = pop();
        if (kind == 'A') { op(87); return; }
        if (kind != 'J') op(kind == 'I' ? 133 : kind == 'F' ? 140 : 143);
        op(22, HASH); op(16, 31); op(133); op(105); op(97); op(55, HASH);
    }

    /** How many values make up exactly this many slots below `end`, or -1. */
    int values(int end, int slots, int floor) {
        int count = 0;
        while (slots > 0 && end - count > floor) slots -= "JD".indexOf(stack.charAt(end - ++count)) < 0 ? 1 : 2;
        return slots == 0 ? count : -1;
    }

    void shuffle(int floor) {
        int size = 1 + random.nextInt(2), under = random.nextInt(3), end = stack.length();
        int top = values(end, size, floor), below = top < 0 ? -1 : values(end - top, under, floor);
        if (below < 0) return;
        stack.insert(end - top - below, stack.substring(end - top));
        if (size == 1 && under == 1 && random.nextBoolean()) { op(95); pop(); }
        else op(86 + 3 * size + under);
    }

    void branch(int floor, int nesting) {
        int form = random.nextInt(5), comparison = random.nextInt(5);
        take(new String[] {"I", "II", "AA", "A", "JJFFFFDDDD".substring(2 * comparison, 2 * comparison + 2)}[form], floor);
        if (form == 4) op(148 + comparison);
        int skip = op(new int[] {153, 159, 165, 198, 153}[form] + random.nextInt(form / 2 == 1 ? 2 : 6), 0, 0);
        block(nesting);
        land(skip);
    }

    void select(int floor, int nesting) {
        take("I", floor);
        boolean table = random.nextBoolean();
        int pc = op(table ? 170 : 171);
        while (code.position() % 4 != 0) bytes(0);
        int start = code.position();
        for (int word : table ? new int[] {0, 0, 1, 0, 0} : new int[] {0, 2, -1, 0, 1, 0}) code.putInt(word);
        for (int word : new int[] {3, table ? 4 : 5, 0}) {
            code.putInt(start + 4 * word, code.position() - pc);
            block(nesting);
        }
    }

    void loop(int nesting) {
        op(6); op(54, LOOP + nesting);
        int top = code.position();
        op(21, LOOP + nesting);
        int exit = op(158, 0, 0);
        block(nesting);
        op(132, LOOP + nesting, -1);
        int back = op(167, 0, 0);
        code.putShort(back + 1, (short) (top - back));
        land(exit);
    }

    void subroutine(int nesting) {
        int first = op(168, 0, 0), second = op(168, 0, 0), over = op(167, 0, 0);
        land(first); land(second);
        op(58, RETURN_ADDRESS);
        inSubroutine = true;
        block(nesting);
        inSubroutine = false;
        op(169, RETURN_ADDRESS);
        land(over);
    }

    void operation(int floor) {
        String[] parts = OPERATIONS[random.nextInt(OPERATIONS.length - (mayThrow ? 0 : THROWING))].split(":", -1);
        take(parts[1], floor);
        op(Integer.parseInt(parts[0]));
        stack.append(parts[2]);
    }

    /** Leaves the stack as it found it. */
    void block(int outer) {
        int floor = stack.length(), nesting = outer + 1;
        for (int n = random.nextInt(nesting == 1 ? 30 : 8); n > 0; n--) {
            char kind = KINDS.charAt(random.nextInt(5));
            switch (random.nextInt(nesting < 3 ? 19 : 14)) {
                case 0, 1, 2 -> push(kind);
                case 3, 4 -> shuffle(floor);
                case 5, 6 -> {
                    if (stack.length() == floor) push(kind);
                    kind = pop();
                    local(54 + KINDS.indexOf(kind), anyLocal(kind));
                }
                case 7 -> { int slot = anyLocal('I'); op(196, 132, slot >> 8, slot, random.nextInt(256), random.nextInt(256)); }
                case 8 -> { take("J", floor); op(184, 0, 16); stack.append('J'); }
                case 14, 15 -> branch(floor, nesting);
                case 16 -> select(floor, nesting);
                case 17 -> loop(nesting);
                case 18 -> { if (!inSubroutine) subroutine(nesting); }
                default -> operation(floor);
            }
        }
        while (stack.length() > floor) foldIntoHash();
    }

    byte[] body() {
        bytes(3, 54, TICKS);
        for (char kind : KINDS.toCharArray())
            for (int slot : LOCALS[KINDS.indexOf(kind)]) { constant(kind); local(54 + KINDS.indexOf(kind), slot); }
        for (int part = 0; part < 6; part++) {
            int start = code.position();
            op(0);
            block(0);
            int over = op(167, 0, 0);
            handlers.add(new int[] {start, over, code.position()});
            op(87); op(17, 0, part); stack.append('I'); foldIntoHash();
            land(over);
        }
        for (char kind : "IJFD".toCharArray())
            for (int slot : LOCALS[KINDS.indexOf(kind)]) { local(21 + KINDS.indexOf(kind), slot); stack.append(kind); foldIntoHash(); }
        if (ticks) bytes(21, TICKS, 133, 173);
        else bytes(22, HASH, 173);
        return Arrays.copyOf(code.array(), code.position());
    }

    static void shorts(DataOutputStream out, int... values) throws IOException { for (int value : values) out.writeShort(value); }

    static void method(DataOutputStream out, int name, int type, byte[] code, List<int[]> handlers) throws IOException {
        shorts(out, 1, name, type, 1, 1);
        out.writeInt(12 + code.length + 8 * handlers.size());
        shorts(out, 200, 310, 0, code.length);
        out.write(code);
        shorts(out, handlers.size());
        for (int[] handler : handlers) shorts(out, handler[0], handler[1], handler[2], 0);
        shorts(out, 0);
    }

    /** Version 49, which needs no stack maps. Constant 16 is RandomBytecode.same. */
    LongUnaryOperator load() throws Exception {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(buffer);
        shorts(out, 0xcafe, 0xbabe, 0, 49, 19);
        for (String text : new String[] {"Code", "Made", "java/lang/Object", "java/util/function/LongUnaryOperator",
                "<init>", "()V", "applyAsLong", "(J)J", "RandomBytecode", "same"}) { out.write(1); out.writeUTF(text); }
        for (int[] entry : new int[][] {{7, 2}, {7, 3}, {7, 4}, {7, 9}, {12, 10, 8}, {10, 14, 15}, {12, 5, 6}, {10, 12, 17}}) {
            out.write(entry[0]);
            shorts(out, Arrays.copyOfRange(entry, 1, entry.length));
        }
        shorts(out, 0x21, 11, 12, 1, 13, 0, 2);
        method(out, 5, 6, new byte[] {42, (byte) 183, 0, 18, (byte) 177}, List.of());
        method(out, 7, 8, body(), handlers);
        shorts(out, 0);
        Class<?> made = new ClassLoader() {
            Class<?> define() { return defineClass(null, buffer.toByteArray(), 0, buffer.size()); }
        }.define();
        return (LongUnaryOperator) made.getConstructor().newInstance();
    }

    static int calls;
    static final int STEPS_IN_SAME = 6;
    public static long same(long value) { calls++; return value; }

    static class Marker extends RuntimeException { }
    static final Marker MARKER = new Marker();
    static void mark() { try { throw MARKER; } catch (Marker expected) { } }

    public static void main(String[] args) throws Exception {
        for (int seed = 0; seed < Integer.parseInt(args[1]); seed++) {
            boolean counts = args[0].equals("steps");
            LongUnaryOperator made = new RandomBytecode(seed, !counts, false).load();
            long first = made.applyAsLong(seed);
            if (!counts) { System.out.println(first + " " + made.applyAsLong(first)); continue; }

            calls = 0;
            System.out.println(new RandomBytecode(seed, false, true).load().applyAsLong(seed) + calls * STEPS_IN_SAME);
            mark();
            made.applyAsLong(seed);
            mark();
        }
    }
}
