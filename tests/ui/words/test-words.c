#include "engine/classfile/opcodes.h"
#include "tests/ui/stepper.h"
#include "ui/pages/sentence.h"
#include "ui/view/changes.h"
#include "ui/words/bytecodes.h"
#include "ui/words/events.h"
#include "ui/words/names.h"
#include "ui/words/outcomes.h"
#include "ui/words/template.h"

static void test_every_opcode_has_help(void)
{
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        g_assert_nonnull(opcode_help(opcode_info[opcode].name));
    g_assert_null(opcode_help("frobnicate"));
}

static void test_sentences_have_real_values(void)
{
    g_auto(Stepper) stepper = stepper_start("Opcodes");
    g_autoptr(GString) story = g_string_new(NULL);
    while (stepper_move(&stepper, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_FORWARD))) {
        g_autofree char *sentence = explain_moment(stepper.view);
        const Executed *ran = OR_EMPTY(Executed, stepper.view->overview->ran);
        /* The general help is what is left when a fact is missing. */
        g_assert_cmpstr(strstr(sentence, opcode_help(ran->opcode)), ==, NULL);
        g_string_append_printf(story, "%s\n", sentence);
    }
    g_test_message("%s", story->str);
    static const char *const expected[] = {
        "sipush pushed the constant 300 onto the operand stack.",
        "iinc changed the local variable a from 7 to 8,",
        "imul popped two numbers and pushed the result: 8 × 300 = 2400.",
        "irem popped two numbers and pushed the result: -67600 % 9 = -1.",
        "iushr popped two numbers and pushed the result: -1 >>> 28 = 15.",
        "ixor popped two numbers and pushed the result: 15 ^ 8 = 7.",
        "putstatic popped 56 and stored it in the static field Opcodes.total.",
        "and moved 56.0 into its local variables.",
        "dreturn ended Opcodes.half(double): its frame is gone, and the caller has received -28.0.",
        "fcmpg compared -28.0 with 1.0 and pushed -1,",
        "ifge found that -1 >= 0 is false, so it did not jump.",
        "is not an instance of String, and pushed 0.",
        "invokeinterface chose Opcodes.run",
        "idiv did not finish: ArithmeticException",
        "athrow threw ArithmeticException",
    };
    for (guint i = 0; i < G_N_ELEMENTS(expected); i++)
        test_assert_contains(story->str, expected[i]);
}

static void test_detours(void)
{
    static const char *const cases[][2] = {
        {"Leftovers.java:4", "invokestatic has to wait: a class must be initialised first"},
        {"Leftovers.lambda$main$0@0", "invokeinterface is calling run, which has led to a call of"},
    };
    g_auto(Stepper) stepper = stepper_start("Leftovers");
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        stepper_move(&stepper, request_go(cases[i][0]));
        g_autofree char *sentence = explain_moment(stepper.view);
        test_assert_contains(sentence, cases[i][1]);
    }
}

static void test_declared_types(void)
{
    g_auto(Stepper) stepper = stepper_start("Declared");
    g_autoptr(GString) story = g_string_new(NULL);
    for (int i = 0; i < 40; i++) {
        stepper_move(&stepper, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_FORWARD));
        g_autofree char *sentence = explain_moment(stepper.view);
        g_string_append_printf(story, "%s\n", sentence);
    }
    test_assert_contains(story->str, "castore stored '*' in element 0");
    test_assert_contains(story->str, "popped '*' and stored it in the local variable letter");
    test_assert_contains(story->str, "popped true and stored it in the local variable found");
    test_assert_contains(story->str, "A private method cannot be overridden");
}

static void test_end_of_scope_is_no_change(void)
{
    g_auto(Stepper) stepper = stepper_start("Declared");
    stepper_move(&stepper, request_go("Declared.java:15"));
    stepper_move(&stepper, request_move(GRANULARITY_LINE, MOVE_OVER, MOVE_FORWARD));
    g_autoptr(Changes) changes = changes_new(stepper.view);
    const ThreadRecord *thread = view_thread(stepper.view);
    g_autofree char *frame = frame_link(thread, 0);
    for (int slot = 1; slot <= 3; slot++) {
        g_autofree char *id = g_strdup_printf("%s/local:%d", frame, slot);
        g_assert_cmpint(has_changed(changes, id), ==, slot == 1);
    }
}

/* The overview lists only so many threads, which need not include the one that ran last. */
static void test_many_nameless_threads(void)
{
    g_auto(Stepper) stepper = stepper_start("Declared");
    stepper_move(&stepper, request_go("Declared.java:21"));
    g_autofree char *sentence = explain_moment(stepper.view);
    g_assert_null(strstr(sentence, "of .."));
    const ThreadRecord *thread = LIST_AT(stepper.view->overview->threads, 20);
    g_assert_true(g_pattern_match_simple("Thread[#*]", thread->name));
}

static void test_going_back_says_the_same(void)
{
    g_auto(Stepper) stepper = stepper_start("Opcodes");
    g_autoptr(GPtrArray) said = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < 90; i++) {
        stepper_move(&stepper, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_FORWARD));
        g_ptr_array_add(said, explain_moment(stepper.view));
    }
    for (guint i = said->len - 1; i-- > 0;) {
        stepper_move(&stepper, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_BACK));
        g_autofree char *sentence = explain_moment(stepper.view);
        g_assert_cmpstr(sentence, ==, said->pdata[i]);
    }
}

static void test_values_are_not_templates(void)
{
    EventRecord event = {.kind = EVENT_LOADER_MISS, .loader = "{class}%s", .class = "<b>"};
    g_autofree char *sentence = explain_event(&event), *quoted = quoted_text("a\"\n\1");
    g_assert_cmpstr(sentence, ==,
                    "The {class}%s loader did not find <b>, and hands the request back.");
    g_assert_cmpstr(quoted, ==, "\"a\\\"\\n\\u0001\"");
}

static char *same_words(const char *gap, gconstpointer words)
{
    return g_strdup(words);
}

static void test_chinese_spacing(void)
{
    static const char *const cases[][3] = {
        {"可由 {x} 到达", "局部变量", "可由局部变量到达"},
        {"可由 {x} 到达", "Node #2", "可由 Node #2 到达"},
        {"由{x}定义", "Tamper", "由 Tamper 定义"},
        {"the field {x} of {x}.", "名", "the field 名 of 名."},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *sentence = fill_template(cases[i][0], same_words, cases[i][1]);
        g_assert_cmpstr(sentence, ==, cases[i][2]);
    }
}

static void test_numbers(void)
{
    static const struct {
        gint64 number;
        const char *count, *size;
    } cases[] = {{0, "0", "0 B"},
                 {999, "999", "999 B"},
                 {1536, "1,536", "1.5 KB"},
                 {-123456, "-123,456", "-123456 B"},
                 {1048560, "1,048,560", "1 MB"},
                 {20 << 20, "20,971,520", "20 MB"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *count = format_count(cases[i].number),
                        *size = format_size(cases[i].number);
        g_assert_cmpstr(count, ==, cases[i].count);
        g_assert_cmpstr(size, ==, cases[i].size);
    }
}

static void test_outcome_titles(void)
{
    static const struct {
        const char *outputs[3], *titles[3];
    } cases[] = {
        {{"begin\nend\n"}, {"end"}},
        {{"begin\nn=19\nend\n", "begin\nn=119\nend\n"}, {"n=19", "n=119"}},
        {{"甲\n乙\n", "乙\n甲\n", ""}, {"甲 ↵ 乙", "乙 ↵ 甲", "No output"}},
        {{"the first thread\nthe second\nA\n", "the first thread\nthe second\nB\033\n", "C"},
         {"the first thread ↵ the second ↵ A", "…B ", "C"}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        Outcome outcomes[3];
        OutcomeList all = {outcomes, 0};
        for (; all.count < 3 && cases[i].outputs[all.count]; all.count++)
            outcomes[all.count] = (Outcome){cases[i].outputs[all.count], .ending = ENDING_EXIT};
        FOR_EACH_ITEM(outcome, all) {
            g_autofree char *title = outcome_title(outcome, all);
            g_assert_cmpstr(title, ==, cases[i].titles[outcome_index]);
        }
    }
}

static void test_names_are_the_sources(void)
{
    g_auto(Stepper) stepper = stepper_start("Nested");
    Breakpoint events[] = {{.event = "gc", .own = true}, {.event = "lock", .own = true}};
    message_unref(
        session_call(stepper.session, request_set_breakpoints((BreakpointList){events, 2}), NULL));
    g_autoptr(GString) story = g_string_new(NULL);
    while (stepper_move(&stepper, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_FORWARD))) {
        g_autofree char *sentence = explain_moment(stepper.view);
        g_string_append_printf(story, "%s\n", sentence);
    }
    g_assert_cmpstr(strchr(story->str, '$'), ==, NULL);
    test_assert_contains(story->str, "return ended AccountHolderRecord.link(AccountHolderRecord)");
    test_assert_contains(story->str, "for the constructor Local.<init>, with Local #");
    test_assert_contains(story->str, "pushed Local.class");
    g_assert_true(
        g_regex_match_simple("AccountHolderRecord #\\d+ is reachable from", story->str, 0, 0));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/words/every-opcode-has-help", test_every_opcode_has_help);
    g_test_add_func("/words/sentences-have-real-values", test_sentences_have_real_values);
    g_test_add_func("/words/detours", test_detours);
    g_test_add_func("/words/declared-types", test_declared_types);
    g_test_add_func("/words/end-of-scope-is-no-change", test_end_of_scope_is_no_change);
    g_test_add_func("/words/many-nameless-threads", test_many_nameless_threads);
    g_test_add_func("/words/going-back-says-the-same", test_going_back_says_the_same);
    g_test_add_func("/words/values-are-not-templates", test_values_are_not_templates);
    g_test_add_func("/words/chinese-spacing", test_chinese_spacing);
    g_test_add_func("/words/numbers", test_numbers);
    g_test_add_func("/words/outcome-titles", test_outcome_titles);
    g_test_add_func("/words/names-are-the-sources", test_names_are_the_sources);
    return g_test_run();
}
