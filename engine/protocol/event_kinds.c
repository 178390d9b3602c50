#include "engine/protocol/event_kinds.h"

/* The end of the kind's family in `text`, or NULL if that does not start with it. */
static const char *after_family(const char *text, EventKind kind)
{
    const char *name = event_kind_name(kind);
    size_t length = strcspn(name, ".");
    return strncmp(text, name, length) == 0 ? text + length : NULL;
}

bool event_is_in_family(EventKind kind, const char *family)
{
    const char *rest = after_family(family, kind);
    return rest && !*rest;
}

bool event_kinds_share_family(EventKind a, EventKind b)
{
    const char *rest = after_family(event_kind_name(a), b);
    return rest && *rest == '.';
}

uint64_t event_kinds_named(const char *names)
{
    g_auto(GStrv) wanted = g_strsplit(names, ",", -1);
    uint64_t kinds = 0;
    for (char **name = wanted; *name; name++)
        for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++)
            if (g_str_equal(*name, event_kind_name(kind)) ||
                (event_is_in_family(kind, *name) && kind != EVENT_THREAD_RACE))
                kinds |= event_bit(kind);
    return kinds;
}
