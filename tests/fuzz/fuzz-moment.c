/* A moment becomes a goal, or is refused with a reason. */
#include "engine/session/history/search.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    /* It reaches the parser inside a record, which mends bad UTF-8. */
    g_autofree char *text = g_utf8_make_valid((const char *)bytes, (gssize)length);
    g_autoptr(GError) error = NULL;
    g_auto(Search) search;
    search_init(&search, FALSE);
    Moment until;
    g_assert_true(search_add_moment(&search, text, &until, &error) == !error);
    g_auto(Arena) scratch = {0};
    if (!error)
        search_to_goal(&search, until, &scratch);
    return 0;
}
