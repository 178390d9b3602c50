#include "app/builder/entry_point.h"

void entry_point_free(EntryPoint *entry)
{
    g_free(entry->name);
    g_free(entry->class_name);
    g_free(entry->path);
    g_free(entry);
}
