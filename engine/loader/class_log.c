/* What -verbose:class prints, in the shape of HotSpot's log. */
#include "engine/loader/internal.h"
#include "engine/model/xlog.h"

static bool logs_loads, logs_unloads;

void class_log_init(void)
{
    logs_loads = xlog_is_enabled(XLOG_CLASS_LOAD, XLOG_INFO);
    logs_unloads = xlog_is_enabled(XLOG_CLASS_UNLOAD, XLOG_INFO);
}

void class_log(const Class *class, bool is_load)
{
    if (!(is_load ? logs_loads : logs_unloads))
        return;
    g_autofree char *name = class_dotted_name(class);
    if (is_load)
        xlog_info(XLOG_CLASS_LOAD, "%s source: %s", name,
                  class->source ? class->source : "__JVM_DefineClass__");
    else
        xlog_info(XLOG_CLASS_UNLOAD, "unloading class %s", name);
}
