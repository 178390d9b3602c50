#include "tests/engine/jit/generator.h"

#include <stdbool.h>

/* A program grows from templates. In one, $I, $J, $F and $D stand for an expression of that type,
 * $B for a condition, $S for a statement, $K for an awkward int, $V for a variable that it
 * declares, $X for the counter of a loop around it, and $M for an earlier method. The first choices
 * of each kind hold no further expressions. */
typedef struct {
    char name;
    int leaves;
    const char *choices[48];
} Rule;

/* clang-format off */
static const Rule rules[] = {
    {'K', 16, {"0", "1", "-1", "2", "3", "7", "8", "10", "31", "33", "-128", "255", "1000003", "65536",
               "Integer.MAX_VALUE", "Integer.MIN_VALUE"}},
    {'I', 10, {"a", "b", "c", "n", "$K", "$X", "$X", "count", "box.x", "ints.length",
               "($I + $I)", "($I - $I)", "($I * $I)", "($I / $K)", "($I % $K)", "($I / ($I | 1))",
               "($I << $I)", "($I >> $K)", "($I >>> $I)", "($I & $I)", "($I ^ $I)", "(- $I)", "(int) $J",
               "(int) $D", "(int) $F", "(byte) $I", "(char) $I", "($B ? $I : $I)", "ints[$I & 15]",
               "bytes[$I & 15]", "shape(n).size($I)", "Math.max($I, $I)", "Long.compare($J, $J)",
               "pair($I, $J)", "Float.floatToIntBits($F)", "depth($I & 3)",
               "(n + \"/\" + $J).hashCode()", "((Shape) x -> x + n).size($I)", "new Point($I, n).hashCode()"}},
    {'J', 4, {"j", "k", "box.y", "(0x123456789L * $K)",
              "($J + $J)", "($J - $J)", "($J * $J)", "($J / $K)", "($J % 0x1234567891L)", "($J % $J)",
              "($J << $I)", "($J >>> $K)", "($J | $J)", "(long) $I", "(long) $D", "(long) $F", "(- $J)"}},
    {'F', 3, {"f", "0.5f", "Float.NaN", "($F + $F)", "($F * $F)", "($F / $F)", "(float) $I", "(float) $D",
              "(- $F)", "(float) $J"}},
    {'D', 4, {"d", "e", "-0.0", "1e18", "($D - $D)", "($D * $D)", "($D / $D)", "($D % 7)", "(double) $J",
              "(double) $F", "Math.sqrt($D)", "doubles[$I & 15]", "(- $D)", "(double) $I"}},
    {'B', 4, {"n > 40", "n % 16 == 15", "flags[n & 15]", "shape(n) instanceof Square",
              "$I < $I", "$I == $I", "$I >= $K", "$J > $J", "$J != $J", "$D < $D", "!($D >= $D)", "$F <= $F",
              "$F == $F", "($B && $B)", "($B || $B)", "odd($I)"}},
    {'S', 14, {"a = $I;", "b += $I;", "c ^= $I;", "j += $J;", "k = $J;", "d = $D;", "f = $F;", "count += $I;",
               "box.x = $I;", "ints[$I & 15] = $I;", "{ int $V = a; a = b; b = c; c = $V; }",
               "bytes[$X & 15] = (byte) $I;", "flags[$I & 15] = $B;", "doubles[$X & 15] = e = $D;",
               "if ($B) { $S } else { $S }", "if ($B) { $S $S }", "if (n == 55) { $S }",
               "for (int $V = 0; $V < ints.length; $V++) { ints[$V] += $I; }",
               "for (int $V = 1; $V <= n % 17; $V++) { a += ints[$V - 1] * bytes[$V]; }",
               "for (int $V = n % 3; $V < 9; $V += 2) { $S $S }",
               "for (int $V = 0; $V < n; $V++) { b += 3; j--; }",
               "for (int $V = 5; $V > 0; $V--) { if ($B) break; $S if ($B) continue; $S }",
               "{ int $V = 0; do { $S } while (++$V < 3); }",
               "switch ($I & 7) { case 0: $S case 1: $S break; case 5: $S break; default: $S }",
               "switch ($I % 19) { case -2, -1, 0, 8, 9, 10: $S break; case 1, 2, 3, 11, 12, 13: $S case 6, 14, 15: break; case 7: $S }",
               "switch (+ $I) { case -1: $S break; case 255: $S }",
               "try { $S $S } catch (RuntimeException $V) { c++; }",
               "try { $S } finally { b--; }",
               "{ Box $V = new Box($I, $J); $S if ($B) $V.x += $I; $V.add($I); a += $V.x + $V.z; j += $V.y; }",
               "{ Box $V = new Box(a, j); $V.link = new int[] {b}; $S c += ((int[]) $V.link)[0]; }",
               "{ Box $V = null; for (int w$V = 0; w$V < 3; w$V++) { if ($V != null) a += $V.x; $V = null; $V = new Box($I, j); } }",
               "synchronized (box) { $S }", "box = n % 29 == 28 ? null : new Box($I, k);",
               "things[$I & 3] = n % 31 == 30 ? box : shape(n);", "a += ((Square) shape(n)).side;",
               "System.arraycopy(ints, $I & 7, ints, 2, n % 11);", "j += $M(n, $I);"}},
};
/* clang-format on */

static const char prelude[] =
    "public class Main {\n"
    "interface Shape { int size(int x); }\n"
    "static class Square implements Shape { int side = 3; public int size(int x) { return x * "
    "side; } }\n"
    "static class Tile extends Square { public int size(int x) { return x + side; } }\n"
    "static class Dot implements Shape { public int size(int x) { return count++; } }\n"
    "static class Box { int x; long y; byte z; Object link;\n"
    "  Box(int x, long y) { this.x = x; this.y = y; }\n"
    "  synchronized void add(int more) { z += more; y += x; } }\n"
    "record Point(int x, int y) { }\n"
    "static int count;\n"
    "static Shape shape(int n) {\n"
    "  return n < 30 || n % 4 == 0 ? new Square() : n < 45 ? new Tile() : n % 4 == 1 ? new Dot() : "
    "x -> -x; }\n"
    "static boolean odd(int x) { return (x & 1) != 0; }\n"
    "static int pair(int x, long y) { Box box = new Box(x, y); box.add(x); return box.z + (int) "
    "box.y; }\n"
    "static int depth(int n) { return n == 0 ? count : depth(n - 1) * 3; }\n"
    "static long m0(int n, int a) { return n * a; }\n";

static const char method_start[] =
    "static long m%d(int n, int a) {\n"
    "  int b = n * 77, c = ~a; long j = a * 0x10001L, k = -n; float f = n / 4f; double d = a, e = "
    "0.1;\n"
    "  int[] ints = new int[16]; byte[] bytes = new byte[16]; double[] doubles = new double[16];\n"
    "  boolean[] flags = new boolean[16]; Object[] things = new Shape[4]; Box box = new Box(n, "
    "a);\n"
    "  try {\n";

static const char method_end[] =
    "  } catch (RuntimeException fault) { a += fault.getClass().getName().length(); }\n"
    "  for (int i = 0; i < 16; i++) k = k * 31 + ints[i] + bytes[i] + (long) doubles[i] + "
    "(flags[i] ? 1 : 0);\n"
    "  return (((a * 31L + b) * 31 + c) * 31 + j) * 31 + k + Float.floatToIntBits(f) + "
    "Double.doubleToLongBits(d + e);\n"
    "}\n";

typedef struct {
    GRand *random;
    GString *text;
    int method, variables;
} Writer;

/* `counter` numbers the variable of the innermost loop, or is 0. */
static void expand(Writer *writer, char name, int depth, int counter)
{
    const Rule *rule = rules;
    while (rule->name != name)
        rule++;
    int count = depth > 0 ? (int)g_strv_length((char **)rule->choices) : rule->leaves;
    const char *template = rule->choices[g_rand_int_range(writer->random, 0, count)];
    int variable = ++writer->variables;
    counter = g_str_has_prefix(template, "for") ? variable : counter;

    for (const char *each = template; *each; each++) {
        if (*each != '$')
            g_string_append_c(writer->text, *each);
        else if (*++each == 'V' || (*each == 'X' && counter))
            g_string_append_printf(writer->text, "v%d", *each == 'V' ? variable : counter);
        else if (*each == 'X')
            g_string_append_c(writer->text, 'n');
        else if (*each == 'M')
            g_string_append_printf(writer->text, "m%d",
                                   g_rand_int_range(writer->random, 0, MIN(writer->method, 3)));
        else
            expand(writer, *each, name == 'S' && *each != 'S' ? 2 : depth - 1, counter);
    }
}

char *random_program(guint32 seed, int method_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Writer writer = {random, g_string_new(prelude), 0, 0};
    for (writer.method = 1; writer.method <= method_count; writer.method++) {
        g_string_append_printf(writer.text, method_start, writer.method);
        for (int i = g_rand_int_range(random, 2, 7); i > 0; i--) {
            expand(&writer, 'S', 2, 0);
            g_string_append_c(writer.text, '\n');
        }
        g_string_append(writer.text, method_end);
    }
    g_string_append(writer.text, "public static void main(String[] args) {\nlong sum;\n");
    for (int method = 1; method <= method_count; method++)
        g_string_append_printf(
            writer.text,
            "sum = 0; for (int n = 0; n < 70; n++) sum = sum * 31 + m%d(n, (int) sum);\n"
            "System.out.println(sum);\n",
            method);
    return g_string_free(g_string_append(writer.text, "}\n}\n"), false);
}
