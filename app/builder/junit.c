#include "app/builder/junit.h"

#include "app/program/paths.h"
#include "engine/classfile/classfile.h"

#include <glib/gi18n.h>

#define JUPITER_API "Lorg/junit/jupiter/api/"

typedef struct {
    const Launch *launch;
    ClassPath *class_path;
    GHashTable *visited;      /* names of classes, since a damaged hierarchy may be circular */
    GStrvBuilder *beginnings; /* the first bytecode of each test */
    bool has_junit4, has_jupiter, has_main;
} TestSearch;

static bool is_annotated(const ClassFile *file, Span attributes, const char *descriptor)
{
    return attribute_has_annotation(file, attributes, symbol_of(descriptor));
}

static bool is_jupiter_test(const ClassFile *file, const MethodInfo *method)
{
    static const char *const annotations[] = {
        JUPITER_API "Test;",
        JUPITER_API "RepeatedTest;",
        JUPITER_API "TestFactory;",
        JUPITER_API "TestTemplate;",
        "Lorg/junit/jupiter/params/ParameterizedTest;",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(annotations); i++)
        if (is_annotated(file, method->attributes, annotations[i]))
            return true;
    return false;
}

static ClassFile *read_class(ClassPath *class_path, const char *name)
{
    g_autofree char *relative = g_strconcat(name, ".class", NULL);
    g_autoptr(GBytes) bytes = class_path_read(class_path, relative, NULL);
    return bytes ? classfile_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                   &(ParseOptions){.newest_major = G_MAXUINT16}, NULL)
                 : NULL;
}

static void search_methods(TestSearch *search, const ClassFile *file, bool is_junit3)
{
    g_autofree char *class_name = g_strdelimit(g_strdup(file->name), "/", '.');
    for (const MethodInfo *method = file->methods; method < file->methods + file->method_count;
         method++) {
        search->has_main |= g_str_equal(method->name, "main") && !(method->access & ACC_PRIVATE);
        if (search->launch->method && !g_str_equal(method->name, search->launch->method))
            continue;
        bool is_jupiter = is_jupiter_test(file, method);
        bool is_junit4 = is_annotated(file, method->attributes, "Lorg/junit/Test;") ||
                         (is_junit3 && g_str_has_prefix(method->name, "test"));
        search->has_jupiter |= is_jupiter;
        search->has_junit4 |= is_junit4;
        g_autofree char *moment = g_strdup_printf("%s.%s@0", class_name, method->name);
        if (is_jupiter || is_junit4)
            g_strv_builder_add(search->beginnings, moment);
    }
}

static bool search_class(TestSearch *search, const char *name);

static void search_nested_classes(TestSearch *search, const ClassFile *outer)
{
    g_autofree char *prefix = g_strconcat(outer->name, "$", NULL);
    for (int i = 1; i < outer->constant_count; i++) {
        const Constant *constant = &outer->constants[i];
        if (constant->tag != CONSTANT_CLASS || !g_str_has_prefix(constant->text, prefix))
            continue;
        g_autoptr(ClassFile) nested = read_class(search->class_path, constant->text);
        if (nested && is_annotated(nested, nested->attributes, JUPITER_API "Nested;"))
            search_class(search, constant->text);
    }
}

/* Looks at a class with its supertypes. Returns whether it is a JUnit 3 TestCase. */
static bool search_class(TestSearch *search, const char *name)
{
    if (g_str_equal(name, "junit/framework/TestCase"))
        return true;
    if (g_str_has_prefix(name, "java/") || !g_hash_table_add(search->visited, g_strdup(name)))
        return false;
    g_autoptr(ClassFile) file = read_class(search->class_path, name);
    if (!file)
        return false;
    bool is_junit3 =
        file->super_class && search_class(search, file->constants[file->super_class].text);
    for (int i = 0; i < file->interface_count; i++)
        search_class(search, file->constants[file->interfaces[i]].text);
    search_methods(search, file, is_junit3);
    if (!search->launch->method) {
        search->has_junit4 |= is_annotated(file, file->attributes, "Lorg/junit/runner/RunWith;");
        search_nested_classes(search, file);
    }
    return is_junit3;
}

static void start_with_runner(Launch *launch, const TestSearch *search)
{
    g_autofree char *frameworks = g_strconcat(search->has_junit4 ? "junit4," : "",
                                              search->has_jupiter ? "jupiter" : "", NULL);
    const char *arguments[] = {
        frameworks,
        launch->program,
        launch->method ?: "",
        /* Translators: keep the words in braces, here and in the next four. */
        _("passed   {test}"),
        _("FAILED   {test}"),
        _("skipped  {test}"),
        _("Tests: {passed} passed, {failed} failed, {skipped} skipped"),
        _("jvmscope: the tests need {missing}; put it in the project’s lib folder, or name it "
          "with -cp"),
    };
    g_ptr_array_set_size(launch->arguments, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(arguments); i++)
        g_ptr_array_add(launch->arguments, g_strdup(arguments[i]));
    g_clear_pointer(&launch->method, g_free);
    g_free(launch->program);
    launch->program = g_strdup("jvmscope.TestRunner");
    launch->beginnings = g_strv_builder_end(search->beginnings);

    /* As in IDEs and build tools. The user's own -da comes later, and wins. */
    g_ptr_array_insert(launch->options, 0, g_strdup("-ea"));
    g_autofree char *runner = paths_locate(PATH_TEST_RUNNER), *rest = launch->class_path;
    launch->class_path = g_strjoin(":", rest ?: ".", runner, NULL);
}

bool junit_prepare(Launch *launch, ClassPath *class_path)
{
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) beginnings = g_strv_builder_new();
    TestSearch search = {
        .launch = launch, .class_path = class_path, .visited = visited, .beginnings = beginnings};
    g_autofree char *name = g_strdelimit(g_strdup(launch->program), ".", '/');
    search_class(&search, name);
    bool runs_tests =
        (search.has_junit4 || search.has_jupiter) && (launch->method || !search.has_main);
    if (runs_tests)
        start_with_runner(launch, &search);
    return runs_tests;
}
