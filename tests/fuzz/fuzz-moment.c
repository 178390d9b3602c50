/* A moment becomes a goal, or is refused with a reason. Splitting a list of them loses nothing. */
#include "engine/protocol/moment_text.h"
#include "engine/session/history/search.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *text = fuzz_text(bytes, length);
    g_auto(GStrv) moments = moment_text_split_list(text);
    g_autofree char *joined = g_strjoinv(",", moments);
    g_assert_cmpstr(joined, ==, text);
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
