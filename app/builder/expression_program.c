/* An expression as the program: --main 'Counter#new Counter().next()' gets a main method of its
 * own, with the package and the imports of that class, which prints the value. */
#include "app/builder/steps.h"
#include "app/program/cache.h"

#include <glib/gi18n.h>

#define CLASS_NAME "RunExpression"
#define USUAL_IMPORT "import java.util.*;\n"

static char *source_for(const char *package, const char *imports, const char *statement)
{
    return g_strdup_printf("%s%s%s%s%s\nclass " CLASS_NAME " {\n"
                           "    public static void main(String[] args) throws Throwable {\n"
                           "        %s;\n    }\n}\n",
                           *package ? "package " : "", package, *package ? ";\n\n" : "", imports,
                           strstr(imports, USUAL_IMPORT) ? "" : USUAL_IMPORT, statement);
}

static bool compile(Builder *builder, const char *source, Compilation *result, GError **error)
{
    g_autoptr(GTree) contents = cache_files_new();
    g_tree_insert(contents, g_strdup(CLASS_NAME ".java"), g_bytes_new(source, strlen(source)));
    g_autofree char *folder = cache_store("classes", contents, error);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    if (folder)
        g_ptr_array_add(files, g_build_filename(folder, CLASS_NAME ".java", NULL));
    /* The program's own encoding is not this file's. */
    char *encoding = builder->build->encoding;
    builder->build->encoding = "UTF-8";
    bool compiled =
        folder && builder_run_compiler(builder, files, (CompileRequest){0}, result, error);
    builder->build->encoding = encoding;
    return compiled;
}

bool builder_start_in_expression(Builder *builder, GError **error)
{
    Build *build = builder->build;
    Launch *launch = build->launch;
    g_autofree char *given = g_steal_pointer(&launch->method);
    bool is_wrapped = given[0] == '(' && g_str_has_suffix(given, ")");
    g_autofree char *inner = is_wrapped ? g_strndup(given + 1, strlen(given) - 2) : g_strdup(given);
    const char *dot = strrchr(launch->program, '.');
    g_autofree char *package = g_strndup(launch->program, dot ? dot - launch->program : 0);
    g_autofree char *printing = g_strconcat("System.out.println", is_wrapped ? "" : "(", given,
                                            is_wrapped ? "" : ")", NULL);
    const char *path = g_hash_table_lookup(build->sources, launch->program);
    const char *imports =
        path ? source_index_outline(builder->source_index, path)->import_lines->str : "";
    g_autofree char *with_value = source_for(package, imports, printing),
                    *without = source_for(package, imports, inner);

    g_auto(Compilation) first = {0}, second = {0};
    g_autoptr(GError) failure = NULL;
    bool has_value = compile(builder, with_value, &first, &failure);
    if (!has_value && !compile(builder, without, &second, NULL)) {
        const Diagnostic *cause =
            first.diagnostics && first.diagnostics->len > 0 ? first.diagnostics->pdata[0] : NULL;
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_COMPILE, _("cannot run %s: %s"), given,
                    cause ? cause->message : failure->message);
        return false;
    }
    class_path_put_first(launch, has_value ? first.classes : second.classes);
    build->generated_source = g_strdup(has_value ? with_value : without);
    g_free(launch->program);
    launch->program = g_strconcat(package, *package ? "." : "", CLASS_NAME, NULL);
    return true;
}
