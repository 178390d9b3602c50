/* Questions on a program of a student's kind: what the machine is read to hold, and which typed
 * answers count as right. */
#include "app/builder/build.h"
#include "app/program/paths.h"
#include "app/questions/offers.h"
#include "app/questions/prediction.h"
#include "tests/support/support.h"
#include "ui/export.h"

#include <json-glib/json-glib.h>

static const char source[] =
    "package shop;\n"
    "import java.util.*;\n"
    "public class Till {\n"
    "  enum Day { MON, TUE }\n"
    "  static class Node { int value; Node next; Node(int v, Node n) { value = v; next = n; } }\n"
    "  static class Unused {}\n"
    "  static Node head = new Node(1, new Node(2, new Node(3, null)));\n"
    "  static int add(int a, int b) { return a + b; }\n"
    "  public static void main(String[] args) {\n"
    "    int six = 6, 数量 = 120000; long low = Long.MIN_VALUE; float third = 1f / 3;\n"
    "    double whole = 6, sum = 0.1 + 0.2, huge = 1.5e10, tiny = 2.5e-4, nan = 0.0 / 0;\n"
    "    char letter = 'a', blank = ' '; boolean done = true; Object nobody = null;\n"
    "    String greeting = \"Hello, big world\", none = \"\", sign = \"a.*(b)$=1\";\n"
    "    String poem = \"床前明月光，\".repeat(12), book = \"x\".repeat(5000);\n"
    "    Integer boxed = 1000; Day day = Day.TUE; var built = new StringBuilder(\"cba\");\n"
    "    int[] sorted = {1, 2, 30}, many = new int[5000]; int[][] grid = {{1, 2}, {3, 4}};\n"
    "    var names = new ArrayList<>(List.of(\"Ada\", \"Bo\")); many[4000] = 7;\n"
    "    System.out.println(\"first\\ntotal: \\033[31m42\\033[0m\");\n"
    "    add(1, 2);\n"
    "  }\n"
    "}\n";

/* Answers are between bars. Without any that is right, the machine must decline to judge. */
static const struct {
    const char *subject, *right, *wrong;
} cases[] = {
    {"local.six", "6| 6 |6.0|+6|６|six = 6;|6。|6L", "7|66|-6|6.1|60|six|6 6|"},
    {"local.数量", "120000|120,000|120_000|120 000|１２０，０００", "12000|12,0000|120"},
    {"local.low", "-9223372036854775808|−9223372036854775808", "9223372036854775808"},
    {"local.third", "0.33333334|.33333334f", "0.33|0.3333333333333333"},
    {"local.whole", "6|6.0|6.00|6d", "60|6.01"},
    {"local.sum", "0.30000000000000004", "0.3"},
    {"local.huge", "1.5E10|1.5e+10|15000000000|15,000,000,000.0", "1.5|1.5E9|1500000000"},
    {"local.tiny", "2.5E-4|0.00025|.000250", "2.5E4|0.0025"},
    {"local.nan", "NaN|nan", "0"},
    {"local.letter", "a|'a'|‘a’|ａ", "A|97|aa"},
    {"local.blank", "' '|space|空格", "a|empty"},
    {"local.done", "true|TRUE|yes|是|真", "false|no|不是|1"},
    {"local.nobody", "null|NULL|空", "0|Object"},
    {"local.greeting", "Hello, big world|\"Hello,big  world\"|“Hello，big world”",
     "hello, big world|Hello, bigworld|Hello"},
    {"local.none", "\"\"|empty|空", "null"},
    {"local.sign", "a.*(b)$=1", "ab=1|axx(b)$=1"},
    {"local.poem",
     "床前明月光,床前明月光,床前明月光,床前明月光,床前明月光,床前明月光,"
     "床前明月光，床前明月光，床前明月光，床前明月光，床前明月光，床前明月光，",
     "床前明月光"},
    {"local.boxed", "1000|1,000", "Integer"},
    {"local.day", "TUE|tue", "MON|Day"},
    {"local.built", "cba|\"cba\"", "abc"},
    {"local.sorted", "1 2 30|[1, 2, 30]|{1,2,30}|1、2、30|1，2，30", "1230|1 2|30 2 1|1 2 3 0"},
    {"local.names", "Ada, Bo|[\"Ada\", \"Bo\"]", "Bo, Ada|AdaBo"},
    {"field.names[1]", "Bo", "Ada"},
    {"field.many[4000]", "7", "0"},
    {"field.many.length", "5000", "64"},
    {"field.grid[1][0]", "3", "2"},
    {"static.Till.head", "Node|a node|Till.Node|Node #4", "Till|null"},
    {"static.shop.Till.head.next.next.value", "3", "2"},
    {"object.Till.head.next.space", "eden|Eden 区|伊甸园", "old|老年代"},
    {"object.sorted.size", "32|32 bytes|32字节", "12|32 KB"},
    {"operands", "1 2|[1,2]", "12|2 1|3|empty"},
    {"next", "iadd|IADD", "ladd"},
    {"method", "add|add()|Till.add|shop.Till.add", "main|Other.add"},
    {"line", "8", "19"},
    {"depth", "2", "1"},
    {"printed", "total: 42|total:42", "first|42"},
    {"loader.Till", "app|Application|the system class loader|应用程序类加载器", "bootstrap|平台"},
    {"class.Till", "initialised|Initialized|已初始化", "loaded"},
    {"class.Unused", "not loaded|未加载", "loaded"},
    {"state.main", "RUNNABLE|running|可运行", "blocked"},
    {"count.Node", "3|3个", "4"},
    {"local.six>5", "Yes|是", "No|否"},
    {"local.sum<0", "No|不会", "Yes"},
    {"output~second", "no", "yes"},
    {"local.missing", NULL, NULL},
    {"local.missing=3", NULL, NULL},
    {"local.book", NULL, NULL},
    {"local.many", NULL, NULL},
    {"field.sorted[3]", NULL, NULL},
    {"field.nobody.next", NULL, NULL},
    {"loader.java.lang.String", NULL, NULL},
};

static Session *session;

static void start_session(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = test_write(folder, "shop/Till.java", source);
    g_autoptr(Program) program = program_new(path);
    g_autoptr(Build) build = program_build(program, NULL);
    g_assert_no_error(build->error);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    session = session_new(engine, build->launch, SESSION_CONSOLE, NULL);
    g_autoptr(GError) error = NULL;
    message_unref(session_call(session, request_go("Till.add@2"), &error));
    g_assert_no_error(error);
}

static Prediction *predict(const char *subject, const char *choices)
{
    if (!session)
        start_session();
    g_autoptr(GError) error = NULL;
    g_autoptr(Reading) reading = subject_read(session, subject, &error);
    g_assert_no_error(error);
    g_auto(GStrv) split = lesson_split_choices(choices);
    return prediction_new(&(LessonStop){.predict = (char *)subject, .choices = split}, reading);
}

typedef void (*Judge)(const char *pattern, const char *answer, bool is_right, gpointer data);

static void for_each_answer(Judge judge, gpointer data)
{
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Prediction) prediction = predict(cases[i].subject, NULL);
        if (!prediction->pattern != !cases[i].right)
            g_test_fail_printf("%s: %s", cases[i].subject, prediction->told);
        for (int is_right = 0; prediction->pattern && cases[i].right && is_right < 2; is_right++) {
            g_auto(GStrv) answers = g_strsplit(is_right ? cases[i].right : cases[i].wrong, "|", -1);
            for (char **answer = answers; *answer; answer++)
                judge(prediction->pattern, *answer, is_right, data);
        }
    }
}

static void judge_here(const char *pattern, const char *answer, bool is_right, gpointer unused)
{
    if (answer_matches(pattern, answer) != is_right) {
        g_printerr("“%s” should be %s by %s\n", answer, is_right ? "right" : "wrong", pattern);
        g_test_fail();
    }
}

static void test_answers(void)
{
    for_each_answer(judge_here, NULL);
}

static void list_answer(const char *pattern, const char *answer, bool is_right, gpointer rows)
{
    JsonArray *row = json_array_new();
    json_array_add_string_element(row, pattern);
    json_array_add_string_element(row, answer);
    json_array_add_boolean_element(row, is_right);
    json_array_add_array_element(rows, row);
}

static void test_javascript_agrees(void)
{
    g_autofree char *node = g_find_program_in_path("node");
    if (!node) {
        g_test_skip("node is not installed");
        return;
    }
    g_autoptr(JsonArray) rows = json_array_new();
    for_each_answer(list_answer, rows);
    g_autoptr(JsonNode) root = json_node_init_array(json_node_alloc(), rows);
    g_autofree char *json = json_to_string(root, FALSE), *folder = test_scratch_folder();
    g_autofree char *script = g_strdup_printf(
        "for (const [pattern, answer, isRight] of %s)\n"
        "  if (new RegExp(pattern, 'u').test(answer.normalize('NFKC').trim()) !== isRight)\n"
        "    console.log(answer, pattern);\n"
        "console.log('done');\n",
        json);
    g_autofree char *path = test_write(folder, "judge.js", script), *output = NULL;
    g_spawn_sync(NULL, (char *[]){node, path, NULL}, NULL, 0, NULL, NULL, &output, NULL, NULL,
                 NULL);
    g_assert_cmpstr(output, ==, "done\n");
}

static void test_words(void)
{
    g_autoptr(Prediction) typed = predict("local.names", NULL);
    g_assert_cmpstr(typed->text, ==, "What will the value of names be at the next stop?");
    g_assert_cmpstr(typed->right, ==, "Right: the value of names is [\"Ada\", \"Bo\"].");
    g_assert_null(typed->choices);

    g_autoptr(Prediction) picked = predict("loader.Till", "bootstrap；app;");
    g_assert_cmpstrv(picked->choices,
                     ((const char *[]){"Bootstrap", "Application", "Something else", NULL}));
    g_assert_true(answer_matches(picked->pattern, "Application"));
    g_assert_false(answer_matches(picked->pattern, "Something else"));

    g_autoptr(Prediction) unforeseen = predict("local.six", "5;7");
    g_assert_true(answer_matches(unforeseen->pattern, "Something else"));
    g_assert_false(answer_matches(unforeseen->pattern, "5"));
}

/* Whatever is offered can be read, and the selected thing comes first. */
static void test_offers(void)
{
    static const struct {
        const char *select, *first;
    } selections[] = {
        {"static:shop.Till.head/value", "field.shop.Till.head.value"},
        {"local:sorted/2", "field.sorted[2]"},
        {"local:names", "local.names"},
        {"class:shop.Till", "loader.shop.Till"},
        {"thread:main", "state.main"},
        {NULL, "local.a"},
    };
    prediction_free(predict("pc", NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(selections); i++) {
        g_autoptr(View) view =
            export_fetch(session, page_find("objects"), selections[i].select, NULL);
        g_autoptr(GPtrArray) offers = offers_list(view);
        g_assert_cmpstr(offers->pdata[0], ==, selections[i].first);
        for (guint j = 0; j < offers->len; j++) {
            g_autoptr(Prediction) prediction = predict(offers->pdata[j], NULL);
            if (!prediction->pattern)
                g_test_fail_printf("%s", prediction->told);
        }
    }
}

static bool is_offered_at(const char *moment, const char *subject)
{
    message_unref(session_call(session, request_go(moment), NULL));
    g_autoptr(View) view = export_fetch(session, &overview_page, NULL, NULL);
    g_autoptr(GPtrArray) offers = offers_list(view);
    return g_ptr_array_find_with_equal_func(offers, subject, g_str_equal, NULL);
}

static void test_offers_ahead(void)
{
    prediction_free(predict("pc", NULL));
    g_assert_true(is_offered_at("Till.java:7", "loader.shop.Till$Node"));
    g_assert_true(is_offered_at("Till.java:15", "local.boxed"));
    g_assert_false(is_offered_at("Till.java:15", "loader.java.lang.StringBuilder"));
    g_assert_false(is_offered_at("Till.add@2", "local.boxed"));
}

static void test_format(void)
{
    g_autoptr(Lesson) lesson = lesson_new();
    LessonStop *stop = lesson_add_stop(lesson, "end", "overview");
    stop->question.english = g_strdup("Why?");
    stop->predict = g_strdup("printed");
    stop->choices = lesson_split_choices(" a, b ; c\\d");
    g_autofree char *text = lesson_to_text(lesson);
    test_assert_contains(text, "Format=3\n");
    g_autoptr(Lesson) loaded = lesson_from_text(text, NULL);
    const LessonStop *same = loaded->stops->pdata[0];
    g_assert_cmpstr(same->predict, ==, "printed");
    g_assert_cmpstrv(same->choices, ((const char *[]){"a, b", "c\\d", NULL}));
}

/* A lesson may hold anything. What is let through must be readable. */
static void test_random_subjects(void)
{
    static const char *const heads[] = {"local", "field", "object", "same",  "ran",   "event",
                                        "heap",  "used",  "class",  "count", "state", ""};
    static const char *const pieces[] = {".",
                                         ".",
                                         ".grid",
                                         ".Till",
                                         ".head",
                                         ".next",
                                         ".space",
                                         ".local",
                                         ".value",
                                         "[",
                                         "]",
                                         "[0]",
                                         "[99999999999999999999]",
                                         "=",
                                         "!",
                                         "~",
                                         ">",
                                         "1",
                                         " ",
                                         "名",
                                         "\\"};
    g_autoptr(GRand) random = g_rand_new_with_seed(19);
    for (int round = 0; round < (test_is_full() ? 100000 : 1500); round++) {
        g_autoptr(GString) subject = g_string_new(heads[round % G_N_ELEMENTS(heads)]);
        for (int count = g_rand_int_range(random, 0, 5); count > 0; count--)
            g_string_append(subject, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        if (!subject_is_valid(subject->str))
            continue;
        g_autoptr(Prediction) prediction = predict(subject->str, NULL);
        g_assert_nonnull(prediction->told);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/questions/answers", test_answers);
    g_test_add_func("/questions/javascript", test_javascript_agrees);
    g_test_add_func("/questions/words", test_words);
    g_test_add_func("/questions/offers", test_offers);
    g_test_add_func("/questions/offers-ahead", test_offers_ahead);
    g_test_add_func("/questions/format", test_format);
    g_test_add_func("/questions/random-subjects", test_random_subjects);
    int status = g_test_run();
    g_clear_object(&session);
    return status;
}
