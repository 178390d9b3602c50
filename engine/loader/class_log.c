/* -verbose:class, in the shape of HotSpot's log. */
#include "engine/loader/internal.h"
#include "engine/model/options.h"

static bool logs_loads, logs_unloads;

static bool is_logged(const char *tags, const char *old_flag)
{
    g_autofree char *option = g_strconcat("-Xlog:", tags, NULL);
    bool by_old_flag = options_old_flag(old_flag, option);
    bool by_option = options_value(option) != NULL;
    return options_has("-verbose:class") || by_option || by_old_flag;
}

void class_log_init(void)
{
    logs_loads = is_logged("class+load", "TraceClassLoading");
    logs_unloads = is_logged("class+unload", "TraceClassUnloading");
}

void class_log(const Class *class, bool is_load)
{
    if (!(is_load ? logs_loads : logs_unloads))
        return;
    static int64_t start;
    int64_t now = input_clock();
    start = start ? start : now;
    g_autofree char *name = class_dotted_name(class);
    g_autofree char *what =
        is_load ? g_strdup_printf("[class,load] %s source: %s", name,
                                  class->source ? class->source : "__JVM_DefineClass__")
                : g_strdup_printf("[class,unload] unloading class %s", name);
    int64_t milliseconds = (now - start) / 1000000;
    vm_print(1, "[%d.%03ds][info]%s\n", (int)(milliseconds / 1000), (int)(milliseconds % 1000),
             what);
}
