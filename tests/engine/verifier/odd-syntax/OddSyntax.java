import java.io.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.ToolProvider;

/**
 * Compiles a program with one class for each seed, in which statements turn up inside expressions: loops,
 * try and guards in a switch expression, which is an argument of a call, of new, or of super. The
 * operand stack then holds values, and objects not yet initialised, across branches and handlers.
 * Arguments: a folder for the classes, the first seed and the number of seeds.
 * It uses the syntax of the JDK that runs it. The program, Main, takes the same two numbers.
 */
public class OddSyntax {
    static final int RELEASE = Runtime.version().feature(), BATCH = 20;

    static final String LIBRARY = """
        import java.util.function.*;
        sealed interface Shape permits Dot, Line {}
        record Dot(int x) implements Shape {}
        record Line(Shape from, long length) implements Shape {}
        enum Colour { RED, GREEN, BLUE }
        class Base implements AutoCloseable {
            static int trace;
            final int value;
            Base(int a, int b) { value = note(a * 3 + b); }
            class Inner { final int sum; Inner(int n) { sum = value + n; } }
            public void close() { note(value); }
            static int note(int n) { trace = trace * 31 + n; return n; }
            static int risky(int n) { if (note(n) % 5 == 0) throw new IllegalStateException(); return n; }
            static int mix(int a, Dot b, double c) { return note(a + b.x() - (int) c); }
            static Shape shape(int n) { return n % 2 == 0 ? new Dot(n) : new Line(n % 3 == 0 ? null : new Dot(n / 2), n); }
            static Object any(int n) { return n % 4 == 0 ? "s" + n : n % 4 == 1 ? (Object) n : n % 4 == 2 ? shape(n / 4) : null; }
        }
        class Main {
            public static void main(String[] args) throws Exception {
                for (int seed = Integer.parseInt(args[0]), end = seed + Integer.parseInt(args[1]); seed < end; seed++) {
                    StringBuilder line = new StringBuilder().append(seed);
                    try {
                        var make = (IntFunction<?>) Class.forName("Case" + seed).getDeclaredField("MAKE").get(null);
                        for (int x = 0; x < 30; x++)
                            try { make.apply(x); } catch (RuntimeException e) { line.append(' ').append(e.getClass().getSimpleName()); }
                        line.append(" gives ").append(Base.trace);
                    } catch (ClassNotFoundException | LinkageError e) {
                        line.append(' ').append(e.getClass().getSimpleName());
                    }
                    System.out.println(line);
                    Base.trace = 0;
                }
            }
        }
        """;

    static final List<String> EXPRESSIONS = new ArrayList<>(List.of(
        "new Base(#, #).value",
        "new Base(#, #).new Inner(#).sum",
        "mix(#, new Dot(#), #)",
        "(int) (x * 5L + #)",
        "new StringBuilder(\"\" + #).append(#).length()",
        "(new long[] {#, #})[# & 1] > 0 ? 1 : #",
        "# > 3 && # < 9 ? # : 2",
        "risky(#)",
        "switch (# & 3) { case 0 -> #; case 1, 2 -> { @ yield 1 + #; } default -> throw new ArithmeticException(); }",
        "switch (Colour.values()[# & 1]) { case RED: @ case GREEN: yield 1 + #; default: yield 0; }",
        "switch (\"k\" + (# & 1)) { case \"k0\" -> #; default -> { @ yield 1 + #; } }",
        "switch (0) { default -> { int $ = #; for (int $i = 0; $i < 3; $i++) { @ $ += $i; } yield $; } }",
        "switch (0) { default -> { try { @ yield risky(#); } catch (IllegalStateException $) { yield 1 + #; } finally { note(7); } } }",
        "switch (0) { default -> { synchronized (Base.class) { @ yield 1 + #; } } }",
        "any(#) instanceof Integer $ && $ > # ? $ : #"));

    static final List<String> STATEMENTS = List.of(
        "note(#);",
        "{ long $ = #; do { note(#); } while (++$ % 3 != 0); }",
        "$: for (int $i : new int[] {1, 2}) { while (true) { if (# > $i) continue $; @ break $; } }",
        "try { @ risky(#); } catch (IllegalStateException | ArithmeticException $) { @ }",
        "try (Base $ = new Base(#, 1)) { @ }",
        "try { @ } finally { note(1); }",
        "synchronized (Colour.RED) { @ }",
        "{ int[] $ = {1, 2}; $[# & 1] += #; note($[0]); }");

    static {
        if (RELEASE >= 21)
            EXPRESSIONS.addAll(List.of(
                "switch (any(#)) { case Integer $ when $ > # -> #; case String $s when $s.length() > 2 -> #; case null, default -> 4; }",
                "switch (shape(#)) { case Dot(int $) when $ > # -> $; case Line(Dot(int $d), long $l) when $d < # -> { @ yield 1 + (int) $l; } case Dot $e -> #; case Line $f -> 5; }",
                "shape(#) instanceof Line(Dot(var $), var $l) && $ != # ? $ : #"));
        if (RELEASE >= 25)
            EXPRESSIONS.add("switch (any(#)) { case Dot _, Line _ when # > 2 -> #; case null -> 0; default -> #; }");
    }

    final Random random;
    int names;

    OddSyntax(long seed) { random = new Random(seed * 0x9e3779b97f4a7c15L); }

    <T> T pick(List<T> choices) { return choices.get(random.nextInt(choices.size())); }

    /** In a template, # is an int expression, @ a statement, and $ a name of its own. */
    String expand(String template, int depth) {
        String name = "v" + names++;
        StringBuilder text = new StringBuilder();
        for (char c : template.toCharArray()) {
            boolean isLeaf = depth == 0 || depth < 3 && random.nextInt(3) == 0;
            if (c == '#') text.append("(" + (isLeaf ? pick(List.of("x", "x + 1", "note(x * 3)")) : expand(pick(EXPRESSIONS), depth - 1)) + ")");
            else if (c == '@') text.append(isLeaf ? "note(2);" : expand(pick(STATEMENTS), depth - 1));
            else text.append(c == '$' ? name : c);
        }
        return text.toString();
    }

    String makeClass(String name) {
        List<String> constructors = new ArrayList<>(List.of(
            "(int x) { super(#, #); }",
            "(int x) { this(#, x, #); } " + name + "(int a, int x, int b) { super(a, b); @ }",
            "(int x) { super(x, ((java.util.function.IntSupplier) () -> #).getAsInt()); }",
            "(int x) { super(x, 1); field = #; field += #; }"));
        if (RELEASE >= 25) constructors.add("(int x) { @ field = #; @ super(#, x); note(field); }");
        return "class " + name + " extends Base { static final java.util.function.IntFunction<?> MAKE = " + name
            + "::new; int field; " + name + expand(pick(constructors), 3) + " }\n";
    }

    static boolean compile(Path folder, String source) throws IOException {
        Path file = Files.writeString(folder.resolve("Source.java"), source);
        return ToolProvider.getSystemJavaCompiler().run(null, null, OutputStream.nullOutputStream(),
            "-proc:none", "-cp", folder.toString(), file.toString()) == 0;
    }

    /** javac itself crashes on many of these programs. Halving finds them, and they are left out. */
    static void compileCases(Path folder, int first, int count) throws IOException {
        StringBuilder source = new StringBuilder();
        for (int seed = first; seed < first + count; seed++) source.append(new OddSyntax(seed).makeClass("Case" + seed));
        if (compile(folder, source.toString()) || count == 1) return;
        compileCases(folder, first, count / 2);
        compileCases(folder, first + count / 2, count - count / 2);
    }

    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        if (!compile(folder, LIBRARY)) throw new AssertionError("the shared classes do not compile");
        for (int seed = Integer.parseInt(args[1]), end = seed + Integer.parseInt(args[2]); seed < end; seed += BATCH)
            compileCases(folder, seed, Math.min(BATCH, end - seed));
    }
}
