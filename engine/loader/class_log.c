/* What -verbose:class prints, in the shape of HotSpot's log. */
#include "engine/loader/internal.h"
#include "engine/model/xlog.h"

void class_log(const Class *class, bool is_load)
{
    if (!xlog_is_enabled(is_load ? XLOG_CLASS_LOAD : XLOG_CLASS_UNLOAD, XLOG_INFO))
        return;
    g_autofree char *name = class_dotted_name(class);
    if (is_load)
        xlog_info(XLOG_CLASS_LOAD, "%s source: %s", name,
                  class->source ? class->source : "__JVM_DefineClass__");
    else
        xlog_info(XLOG_CLASS_UNLOAD, "unloading class %s", name);
}
