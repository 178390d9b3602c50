/* The facts that the engine gives for pictures. */
#include "tests/support/debuggee.h"

#define PROGRAMS "tests/engine/inspect/programs"

static const Overview *overview_of(const Debuggee *debuggee)
{
    return (const Overview *)debuggee->reply;
}

static void ask_for(Debuggee *debuggee, GraphParams params)
{
    params.for_picture = true;
    debuggee_do(debuggee, request_set_overview(&(OverviewParams){.graph = params}));
}

/* To the line that ends with this comment. */
static void go_to(Debuggee *debuggee, const char *class, const char *comment)
{
    g_autofree char *folder = test_source_path(PROGRAMS);
    g_autofree char *name = g_strconcat(class, ".java", NULL), *source = test_read(folder, name);
    g_autofree char *mark = g_strconcat("// ", comment, "\n", NULL);
    int line = 1;
    for (const char *next = strstr(source, mark); next > source; next--)
        line += next[-1] == '\n';
    g_autofree char *moment = g_strdup_printf("%s:%d", name, line);
    debuggee_go(debuggee, moment);
}

static Debuggee *start(const char *const *words)
{
    g_autofree char *classes = test_compile(test_jdk(), PROGRAMS, NULL);
    Debuggee *debuggee = debuggee_start(classes, words);
    ask_for(debuggee, (GraphParams){0});
    return debuggee;
}

static const FrameRecord *frame_of(const Debuggee *debuggee)
{
    return LIST_WITH_ID(overview_of(debuggee)->threads, overview_of(debuggee)->thread)
        ->frames.items;
}

static const ObjectRecord *object_of(const Debuggee *debuggee, Value value)
{
    const ObjectRecord *object =
        LIST_WITH_ID(overview_of(debuggee)->heap.objects, value_reference(value));
    g_assert_nonnull(object);
    return object;
}

static const ObjectRecord *local(const Debuggee *debuggee, const char *name)
{
    FOR_EACH_ITEM(each, frame_of(debuggee)->locals)
        if (g_str_equal(each->name, name))
            return object_of(debuggee, each->value);
    g_assert_not_reached();
}

static const ObjectRecord *field(const Debuggee *debuggee, const ObjectRecord *object,
                                 const char *name)
{
    FOR_EACH_ITEM(each, object->fields)
        if (g_str_equal(each->name, name))
            return object_of(debuggee, each->value);
    g_assert_not_reached();
}

/* "name/family: fields", with > before a link, - before a minor field and $ before a synthetic. */
static void assert_hints(const ObjectRecord *object, const char *expected)
{
    g_autoptr(GString) text = g_string_new(object->name);
    if (object->family && !g_str_equal(object->family, object->name))
        g_string_append_printf(text, "/%s", object->family);
    static const char *const colours[] = {"", " red", " black"};
    g_string_append(text, colours[object->colour]);
    if (object->text)
        g_string_append_printf(text, object->is_value ? " = %s" : " (%s)", object->text);
    FOR_EACH_ITEM(each, object->fields)
        g_string_append_printf(text, "%s%s%s", each_index ? " " : ": ",
                               object->minor_fields >> each_index & 1       ? "-"
                               : object->link_fields >> each_index & 1      ? ">"
                               : object->synthetic_fields >> each_index & 1 ? "$"
                                                                            : "",
                               each->name);
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_hints(gconstpointer jdk)
{
    static const char *const expected[][2] = {
        {"add", "Add/Expr: >left >right"},
        {"num", "Num/Expr: value"},
        {"trie", "Trie: other >letters >children words"},
        {"car", "Car: colour"},
        {"painted", "Painted red: >left >right -colour"},
        {"link", "Shapes.Chain.Node: >next"},
        {"node", "Shapes.Tree.Node black: key >seen >left >right -color $this$0"},
        {"nums", "Num[][]"},
        {"anonymous", "new Runnable(){…}: base"},
        {"lambda", "IntSupplier (line 32): step base"},
        {"reference", "Function = String::length"},
        {"constructor", "Supplier = Car::new"},
        {"optional", "Optional: value"},
        {"atomic", "AtomicReference: value"},
        {"entry", "KeyValueHolder: key value"},
        {"proxy", "Expr/Proxy: handler"},
        {"held", "HashMap.Node: key value"},
    };
    g_autoptr(Debuggee) debuggee = start(WORDS("--jdk", ((const Jdk *)jdk)->home, "Shapes"));
    go_to(debuggee, "Shapes", "shapes");
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_hints(local(debuggee, expected[i][0]), expected[i][1]);
    assert_hints(field(debuggee, local(debuggee, "car"), "colour"), "Colour = RED");
    g_assert_true(local(debuggee, "set")->is_set);
    g_assert_false(local(debuggee, "element")->is_set);

    gint64 unfold[] = {local(debuggee, "map")->id, local(debuggee, "set")->id};
    ObjectPage page = {.id = local(debuggee, "text")->id, .first = 501};
    ask_for(debuggee, (GraphParams){.unfold = {unfold, 2}, .pages = {&page, 1}, .max_text = 4});
    assert_hints(local(debuggee, "held"), "HashMap.Node: -hash key value >next");
    assert_hints(field(debuggee, field(debuggee, local(debuggee, "set"), "m"), "root"),
                 "TreeMap.Entry black: key value >left >right >parent -color");
    g_assert_true(local(debuggee, "map")->is_unfolded);
    g_assert_false(local(debuggee, "element")->has_fields);
    g_assert_cmpstr(local(debuggee, "text")->text, ==, "😀en");
    g_assert_cmpint(local(debuggee, "text")->first, ==, 500);

    ask_for(debuggee, (GraphParams){.real_fields = true});
    g_assert_cmpint(field(debuggee, local(debuggee, "element"), "elementData")->length, ==, 1);
    g_assert_false(local(debuggee, "text")->has_fields);
}

static const char *text_of(const Debuggee *debuggee, Value value)
{
    return value.kind == VALUE_NULL ? "null" : object_of(debuggee, value)->text;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* As Library.java prints it. */
static char *describe(const Debuggee *debuggee, const ObjectRecord *object, bool sorts)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    if (object->is_value)
        return g_strdup(object->text);
    if (!object->has_length)
        return g_strdup(object->class);
    FOR_EACH_ITEM(element, object->elements)
        g_ptr_array_add(parts, g_strdup(text_of(debuggee, *element)));
    FOR_EACH_ITEM(entry, object->entries)
        g_ptr_array_add(parts, g_strconcat(text_of(debuggee, entry->key), "=",
                                           text_of(debuggee, entry->value), NULL));
    g_assert_cmpint(object->first + parts->len, ==, object->length);
    if (sorts &&
        g_regex_match_simple("(Identity|Weak)HashMap|Immutable.*(Set|Map)", object->class, 0, 0))
        g_ptr_array_sort(parts, compare_texts);
    g_ptr_array_add(parts, NULL);
    return g_strjoinv(" ", (char **)parts->pdata);
}

static void test_library(gconstpointer jdk)
{
    g_autofree char *seed = g_strdup_printf("%d", g_test_rand_int());
    g_autofree char *classes = test_compile(test_jdk(), PROGRAMS, NULL);
    g_autoptr(CommandResult) java = test_run_java(
        jdk,
        WORDS("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", classes, "Library", seed),
        NULL);
    g_autoptr(Debuggee) debuggee =
        start(WORDS("--jdk", ((const Jdk *)jdk)->home, "-Xmx256m", "Library", seed));
    go_to(debuggee, "Library", "library");
    GraphParams params = {.max_objects = 5000, .max_elements = 1000};
    ask_for(debuggee, params);

    g_autoptr(GString) all = g_string_new(NULL);
    g_autoptr(GArray) pages = g_array_new(false, false, sizeof(ObjectPage));
    g_autoptr(GPtrArray) tails = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_ITEM(element, local(debuggee, "objects")->elements) {
        const ObjectRecord *object = object_of(debuggee, *element);
        g_autofree char *text = describe(debuggee, object, true),
                        *whole = describe(debuggee, object, false);
        g_string_append_printf(all, "%s\n", text);
        if (object->length > 1) {
            g_array_append_vals(pages, &(ObjectPage){.id = object->id, .first = 1}, 1);
            g_ptr_array_add(tails, g_strdup(strchr(whole, ' ') + 1));
        }
    }
    test_assert_same_text(all->str, java->out);

    params.pages = (ObjectPageList){(ObjectPage *)pages->data, pages->len};
    ask_for(debuggee, params);
    FOR_EACH_ITEM(page, params.pages) {
        g_autofree char *tail =
            describe(debuggee, LIST_WITH_ID(overview_of(debuggee)->heap.objects, page->id), false);
        g_assert_cmpstr(tail, ==, tails->pdata[page_index]);
    }
}

/* The library's own frames hold its objects while they are being made and changed. */
static void test_unfinished_objects(void)
{
    g_autoptr(Debuggee) debuggee = start(WORDS("-Xmx256m", "Library", "1"));
    go_to(debuggee, "Library", "library");
    gint32 end = (gint32)overview_of(debuggee)->step;
    for (int i = 0; i < (test_is_full() ? 1000 : 30); i++) {
        GraphParams graph = {.for_picture = true, .max_objects = 500, .real_fields = i % 2};
        debuggee_do(debuggee, request_go_to_step(g_test_rand_int_range(0, end), 0));
        debuggee_do(debuggee,
                    request_set_overview(&(OverviewParams){.library = true, .graph = graph}));
        FOR_EACH_ITEM(object, overview_of(debuggee)->heap.objects) {
            g_assert_nonnull(object->name);
            g_assert_true(object->text || !object->is_value);
        }
    }
}

/* By a local that holds it, or holds it as an element: "a", "d[1]". */
static void append_name(GString *text, const Debuggee *debuggee, gint64 id)
{
    FOR_EACH_ITEM(each, frame_of(debuggee)->locals) {
        const ObjectRecord *object =
            LIST_WITH_ID(overview_of(debuggee)->heap.objects, value_reference(each->value));
        if (object && object->id == id)
            g_string_append_printf(text, " %s", each->name);
        for (gsize i = 0; object && i < object->elements.count; i++)
            if (value_reference(object->elements.items[i]) == id)
                g_string_append_printf(text, " %s[%zu]", each->name, i);
    }
}

static void test_indexes(void)
{
    g_autoptr(Debuggee) debuggee = start(WORDS("Cells"));
    go_to(debuggee, "Cells", "grid");
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH_ITEM(index, frame_of(debuggee)->indexes) {
        append_name(text, debuggee, index->array);
        g_string_append_printf(text, ":%s=%d", index->name, (int)index->index);
    }
    g_assert_cmpstr(text->str, ==,
                    " d:i=1 a:top=1 a:size=2 d[0]:j=2 d[1]:j=2 rows:i=1 word:j=2 rows[1]:j=2");
}

static char *accesses_of(const Debuggee *debuggee)
{
    GString *text = g_string_new(NULL);
    FOR_EACH_ITEM(access, overview_of(debuggee)->accesses) {
        append_name(text, debuggee, access->object);
        if (access->field)
            g_string_append_printf(text, ".%s", access->field);
        else
            g_string_append_printf(text, "[%d]", (int)access->index);
        g_string_append(text, access->is_write ? "=" : "");
    }
    return g_string_free(text, FALSE);
}

static void assert_accesses(const Debuggee *debuggee, const char *expected)
{
    g_autofree char *text = accesses_of(debuggee);
    g_assert_cmpstr(text, ==, expected);
}

static void test_accesses(void)
{
    static const char grid[] = " d[1] a[1] cells.size a[2] d[0] d[0][2] d[1][2]=";
    g_autoptr(Debuggee) debuggee = start(WORDS("Cells"));
    go_to(debuggee, "Cells", "list");
    assert_accesses(debuggee, grid);
    debuggee_do(debuggee, request_move(GRANULARITY_LINE, MOVE_OVER, MOVE_FORWARD));
    assert_accesses(debuggee, " rows[1] word[2] rows[1][2]=");
    debuggee_do(debuggee, request_move(GRANULARITY_LINE, MOVE_OVER, MOVE_FORWARD));
    assert_accesses(debuggee, " cells.size cells.size=");
    go_to(debuggee, "Cells", "grid");
    debuggee_do(debuggee, request_move(GRANULARITY_LINE, MOVE_OVER, MOVE_FORWARD));
    assert_accesses(debuggee, grid);
}

/* A random walk, compared at each stop with a jump there from the start. */
static void test_accesses_by_any_way(void)
{
    g_autoptr(Debuggee) walker = start(WORDS("Cells"));
    g_autoptr(Debuggee) jumper = start(WORDS("Cells"));
    debuggee_go(jumper, "end");
    go_to(walker, "Cells", "grid");
    for (int i = 0; i < 40 && !overview_of(walker)->ended; i++) {
        debuggee_do(walker, request_move(g_test_rand_int_range(0, 4) ? GRANULARITY_BYTECODE
                                                                     : GRANULARITY_LINE,
                                         g_test_rand_bit() ? MOVE_INTO : MOVE_OVER,
                                         g_test_rand_int_range(0, 3) ? MOVE_FORWARD : MOVE_BACK));
        if (overview_of(walker)->ended)
            break;
        debuggee_do(jumper, request_go_to_step(0, 0));
        debuggee_do(jumper, request_go_to_step(overview_of(walker)->step, 0));
        g_autofree char *expected = accesses_of(jumper);
        assert_accesses(walker, expected);
    }
}

static void test_garbage(gconstpointer option)
{
    g_autoptr(Debuggee) debuggee = start(WORDS(option, "-Xmx64m", "Litter", "0"));
    ask_for(debuggee, (GraphParams){.max_garbage = 10});
    go_to(debuggee, "Litter", "dropped");
    g_autoptr(GString) dead = g_string_new(NULL);
    const HeapRecord *heap = &overview_of(debuggee)->heap;
    FOR_EACH_ITEM(object, heap->objects)
        if (!object->reachable)
            g_string_append_printf(dead, " %s%d", object->name, (int)object->length);
    g_assert_cmpstr(
        dead->str, ==,
        " byte[]1 byte[]2 byte[]3 byte[]4 byte[]5 byte[]6 byte[]0 int[][]2 int[]3 int[]3");
    g_assert_cmpint(heap->garbage_omitted, >, 0);
    g_assert_cmpint(heap->objects_omitted, ==, heap->garbage_omitted);
}

static void test_librarys_garbage(void)
{
    g_autoptr(Debuggee) debuggee = start(WORDS("-Xmx64m", "Litter", "0"));
    debuggee_go(debuggee, "Litter.java:14");
    FOR_EACH_ITEM(object, overview_of(debuggee)->heap.objects)
        g_assert_true(object->reachable);
    g_assert_cmpint(overview_of(debuggee)->heap.garbage_omitted, >, 0);
}

static void test_focus(void)
{
    g_autoptr(Debuggee) debuggee = start(WORDS("-Xmx256m", "Litter", "200000"));
    go_to(debuggee, "Litter", "chain");
    gint64 far = local(debuggee, "head")->id - 150000;
    ask_for(debuggee, (GraphParams){.max_objects = 5000, .focus = far});
    const HeapRecord *heap = &overview_of(debuggee)->heap;
    g_assert_cmpint(heap->objects.count, ==, 5100);
    g_assert_cmpint(field(debuggee, LIST_WITH_ID(heap->objects, far), "next")->id, ==, far - 1);
    g_assert_cmpint(heap->objects_omitted, >, 0);
    g_assert_false(heap->counted_all);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    /* The library's private fields differ between releases. */
    test_add_for_each_jdk("/picture/hints", test_hints);
    test_add_for_each_jdk("/picture/library", test_library);
    g_test_add_func("/picture/unfinished", test_unfinished_objects);
    g_test_add_func("/picture/indexes", test_indexes);
    g_test_add_func("/picture/accesses/line", test_accesses);
    g_test_add_func("/picture/accesses/any-way", test_accesses_by_any_way);
    g_test_add_data_func("/picture/garbage/interpreted", "-Xint", test_garbage);
    g_test_add_data_func("/picture/garbage/compiled", "-XX:CompileThreshold=100", test_garbage);
    g_test_add_func("/picture/garbage/library", test_librarys_garbage);
    g_test_add_func("/picture/focus", test_focus);
    return g_test_run();
}
