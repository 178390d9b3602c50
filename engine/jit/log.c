#include "engine/jit/log.h"

#include "engine/model/upcalls_inputs.h"

#include <unistd.h>

enum {
    NANOS_PER_MILLISECOND = 1000000,
    INLINING_INDENT = 28,
};

static char *name_of(const Method *method)
{
    g_autofree char *class_name = class_dotted_name(method->owner);
    return g_strconcat(class_name, "::", method->name, NULL);
}

/* The time is counted from the first line. */
static void print_heading(const Compilation *compilation)
{
    static int64_t start;
    int64_t now = input_clock();
    start = start ? start : now;
    const Method *method = method_table[compilation->method_id];
    g_autofree char *name = name_of(method);
    g_autofree char *place =
        compilation->is_osr ? g_strdup_printf(" @ %u", compilation->pc) : g_strdup("");
    vm_print(STDOUT_FILENO, "%7d %4u %c%c%c        %s%s (%u bytes)%s%s\n",
             (int)((now - start) / NANOS_PER_MILLISECOND), compilation->id,
             compilation->is_osr ? '%' : ' ', method->access & ACC_SYNCHRONIZED ? 's' : ' ',
             method->info->handler_count ? '!' : ' ', name, place, method->info->code_length,
             compilation->dependencies ? "" : "   made not entrant: ",
             compilation->dependencies ? "" : compilation->deopt_reason);
}

void log_compilation(const Compilation *compilation)
{
    if (jit_options.prints_compilations)
        print_heading(compilation);
    const GPtrArray *scopes = compilation->dependencies ? compilation->dependencies->scopes : NULL;
    for (guint i = 1; jit_options.prints_inlining && scopes && i < scopes->len; i++) {
        const Scope *scope = scopes->pdata[i];
        g_autofree char *name = name_of(scope->method);
        vm_print(STDOUT_FILENO, "%*s@ %u   %s (%u bytes)   %s\n",
                 INLINING_INDENT + 2 * scope->depth, "", scope->call_pc, name,
                 scope->method->info->code_length, scope->verdict);
    }
}

void log_full_cache(void)
{
    static bool has_warned;
    if (!has_warned)
        vm_print(STDERR_FILENO, "jvmscope: the code cache is full, so some hot methods stay "
                                "interpreted; raise -XX:ReservedCodeCacheSize\n");
    has_warned = true;
}
