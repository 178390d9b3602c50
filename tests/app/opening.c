#include "tests/app/opening.h"

Program *program_of_words(const char *const *words)
{
    Program *program = options_parse(words, NULL, NULL);
    if (!program->launch->jdk)
        program->launch->jdk = g_strdup(test_jdk()->home);
    return program;
}

Build *build_words(const char *const *words)
{
    g_autoptr(Program) program = program_of_words(words);
    return program_build(program, NULL);
}

void assert_prints(const Build *build, const char *expected)
{
    for (guint i = 0; build->error && i < build->diagnostics->len; i++)
        g_printerr("%s\n", ((const Diagnostic *)build->diagnostics->pdata[i])->message);
    g_assert_no_error(build->error);
    const Launch *launch = build->launch;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < launch->options->len; i++)
        g_strv_builder_add(builder, launch->options->pdata[i]);
    g_strv_builder_add_many(builder, "-cp", launch->class_path, launch->program, NULL);
    for (guint i = 0; i < launch->arguments->len; i++)
        g_strv_builder_add(builder, launch->arguments->pdata[i]);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(CommandResult) run = test_run_java(build->jdk, (const char *const *)words, NULL);
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpstr(run->out, ==, expected);
}

void write_files(const char *folder, const char *const *files)
{
    for (; *files; files += 2)
        g_free(test_write(folder, files[0], files[1]));
}

char *list_tree(const char *folder)
{
    g_autoptr(CommandResult) find = test_run(WORDS("find", folder), NULL);
    return g_steal_pointer(&find->out);
}

char *ask_oracle(const char *oracle, const char *classes, const char *count)
{
    const char *export = "--add-exports=jdk.jdi/com.sun.tools.example.debug.expr=ALL-UNNAMED";
    g_autofree char *oracles = test_compile(test_jdk(), "tests/app/oracles", WORDS(export));
    g_autoptr(CommandResult) run = test_run_java(
        test_jdk(),
        WORDS("-XX:TieredStopAtLevel=1", export, "-cp", oracles, oracle, classes, "Main", count),
        NULL);
    g_assert_cmpstr(run->err, ==, "");
    return g_steal_pointer(&run->out);
}
