#include "engine/session/process/excerpt.h"

#include <glib.h>

enum {
    KEPT_AT_EACH_END = 750
};

char *text_excerpt(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    glong length = g_utf8_strlen(valid, -1);
    if (length <= 2L * KEPT_AT_EACH_END)
        return g_steal_pointer(&valid);
    g_autofree char *start = g_utf8_substring(valid, 0, KEPT_AT_EACH_END);
    return g_strconcat(start, "…", g_utf8_offset_to_pointer(valid, length - KEPT_AT_EACH_END),
                       NULL);
}
