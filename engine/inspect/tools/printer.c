#include "engine/inspect/tools/printer.h"

#include "engine/inspect/reachability.h"
#include "engine/inspect/topics.h"
#include "engine/model/loader.h"

void print_about(Printer *out, ToolLine about, const char *format, ...)
{
    if (out->max_lines && (int64_t)out->reply.lines.count >= out->max_lines) {
        out->reply.omitted++;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    about.text = reply_keep(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    REPLY_ADD(out->reply.lines, about);
}

void print_text(Printer *out, const char *text)
{
    while (*text) {
        const char *end = strchrnul(text, '\n');
        print_line(out, "%.*s", (int)(end - text), text);
        text = *end ? end + 1 : end;
    }
}

bool print_is_put_off(Printer *out)
{
    return out->reply.sketch = stop_context.is_hurried && !reachability_if_quick();
}

const char *printed_class(const Class *class)
{
    return reply_keep(class_dotted_name(class));
}

const char *printed_module(const Class *class)
{
    while (class->component)
        class = class->component;
    if (class->primitive_kind)
        class = object_class(class->mirror);
    const Module *module = class->package->module;
    if (!module->name || !module->version)
        return module->name;
    return reply_keep(g_strconcat(module->name, "@", module->version, NULL));
}
