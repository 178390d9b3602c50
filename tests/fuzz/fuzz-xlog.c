/* What follows "-Xlog:". An option that someone else's file may give must name no file. */
#include "app/program/safe_options.h"
#include "engine/protocol/xlog_option.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *rest = g_strndup((const char *)bytes, length);
    g_autofree char *text = g_strconcat("-Xlog:", rest, NULL);
    g_autoptr(XlogOption) option = xlog_option_parse(text);
    g_assert_true((option->action >= XLOG_BAD_LEVEL) == (option->culprit != NULL));
    g_assert_cmpuint(option->decorators, <, 1U << DECORATOR_COUNT);
    for (guint i = 0; i < option->selections->len; i++) {
        const XlogSelection *selection = &g_array_index(option->selections, XlogSelection, i);
        g_assert_cmpuint(selection->level, <, XLOG_LEVEL_COUNT);
        g_assert_true(xlog_selection_matches(selection, "gc,heap") ==
                      xlog_selection_matches(selection, "heap,gc"));
    }
    int used = 0;
    if (option_is_safe((const char *[]){text, NULL}, &used))
        g_assert_null(option->path);
    return 0;
}
