/* An expression, put to a paused program, gives a value or a reason, and the engine lives on. It is
 * parsed in the engine and in javac's process, where libFuzzer sees no coverage, so each byte
 * stands for a whole token. */
#include "app/builder/build.h"
#include "app/program/options.h"
#include "app/program/paths.h"
#include "engine/session/session.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/support.h"

static const char source[] = "import java.util.*;\n"
                             "public class Node {\n"
                             "    static long total = 7;\n"
                             "    Node next; int[][] grid = {{1, 2}, null}; String 名 = \"a\";\n"
                             "    void visit(int i, char c, Node n, Object o, List<Node> all) {\n"
                             "        next = n;\n"
                             "    }\n"
                             "    public static void main(String[] args) {\n"
                             "        Node n = new Node();\n"
                             "        n.visit(1, 'c', n, args, new ArrayList<>(List.of(n)));\n"
                             "    }\n"
                             "}\n";

static const char *const tokens[] = {"i",          "c",       "n",       "o",       "all",
                                     "this",       "total",   "grid",    "next",    "名",
                                     "Node",       "null",    "0",       "-1",      "1.5f",
                                     "4294967296", "\"s\"",   ".next",   ".grid",   ".名",
                                     ".total",     ".length", ".size()", ".get(0)", ".toString()",
                                     ".class",     "[0]",     "[1]",     "[i]",     "[c]",
                                     "[-1]",       "[total]", "[",       "]",       "(",
                                     ")",          ".",       " ",       "+",       "/",
                                     "%",          "<<",      "==",      "=",       "++",
                                     "?",          ":",       "(int)",   "(Node)",  " instanceof ",
                                     "new ",       "->",      "\"",      "'",       "\\u",
                                     "/*",         "//",      "\n",      ";",       "{",
                                     "}",          ",",       "super",   "$"};

static Session *start_session(void)
{
    g_autofree char *classes = test_compile_text(test_jdk(), "Node.java", source);
    g_autoptr(Program) program =
        options_parse(WORDS("--jdk", test_jdk()->home, "-cp", classes, "Node"), NULL, NULL);
    g_autoptr(Build) build = program_build(program, NULL);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    Session *session = session_new(engine, build->launch, SESSION_CONSOLE, NULL);
    message_unref(session_call(session, request_go("Node.java:6"), NULL));
    return session;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static Session *session;
    session = session ?: start_session();
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < MIN(length, 8); i++)
        g_string_append(text, tokens[bytes[i] % G_N_ELEMENTS(tokens)]);
    g_autoptr(GError) error = NULL;
    g_autoptr(ExpressionValues) reply =
        session_call(session, request_evaluate((FrameChoice){0}, WORDS(text->str)), &error);
    g_assert_no_error(error);
    g_assert_cmpuint(reply->values.count, ==, 1);
    return 0;
}
