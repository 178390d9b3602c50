#include "app/program/program.h"

#include "app/project/files.h"

Program *program_new(const char *target)
{
    Program *program = g_new0(Program, 1);
    program->launch = launch_new();
    program->launch->kind = target ? LAUNCH_CLASS : LAUNCH_NOTHING;
    program->launch->program = g_strdup(target);
    program->loaded_classes = g_ptr_array_new_with_free_func(g_free);
    program->edits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return program;
}

Program *program_copy(const Program *program)
{
    Program *copy = program_new(NULL);
    launch_free(copy->launch);
    copy->launch = launch_copy(program->launch);
    copy->main_class = g_strdup(program->main_class);
    copy->main_method = g_strdup(program->main_method);
    copy->trusts = program->trusts;
    copy->runs_in_root = program->runs_in_root;
    copy->encoding = g_strdup(program->encoding);
    copy->release = program->release;
    copy->is_interactive = program->is_interactive;
    strings_append(copy->loaded_classes, program->loaded_classes);
    string_map_copy(copy->edits, program->edits);
    return copy;
}

bool main_method_is_expression(const char *method)
{
    return method && (method[0] == '(' || g_str_has_prefix(method, "new "));
}

static const char *find_hash(const char *name)
{
    for (const char *hash = strchr(name, '#'); hash; hash = strchr(hash + 1, '#'))
        if (main_method_is_expression(hash + 1))
            return hash;
    /* A folder before the class, as in "week#1:Main", may have a # too. */
    return strchr(strrchr(name, ':') ?: name, '#');
}

void program_set_main(Program *program, const char *name)
{
    const char *hash = name ? find_hash(name) : NULL;
    const char *ends = hash && main_method_is_expression(hash + 1) ? "" : "(";
    g_free(program->main_class);
    g_free(program->main_method);
    program->main_class = hash ? g_strndup(name, hash - name) : g_strdup(name);
    program->main_method = hash ? g_strndup(hash + 1, strcspn(hash + 1, ends)) : NULL;
}

char *program_get_main(const Program *program)
{
    return program->main_class ? g_strjoin("#", program->main_class, program->main_method, NULL)
                               : NULL;
}

void program_free(Program *program)
{
    launch_free(program->launch);
    g_free(program->main_class);
    g_free(program->main_method);
    g_free(program->encoding);
    g_ptr_array_unref(program->loaded_classes);
    g_hash_table_unref(program->edits);
    g_free(program);
}
