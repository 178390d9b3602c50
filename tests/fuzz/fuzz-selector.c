/* What a lesson's stop selects. It ends up in pictures and in saved lessons, so it must stay text.
 */
#include "tests/fuzz/fuzz.h"
#include "ui/view/staging.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *selector = fuzz_text(bytes, length);
    message_unref(staging_query(selector));
    g_autoptr(View) view = view_new(NULL, NULL);
    view->overview = MESSAGE_NEW(Overview, .thread = 1);
    view_apply_selector(view, selector, NULL);
    g_assert_true(g_utf8_validate(view->selection ?: "", -1, NULL));
    g_autofree char *bookmark = view_bookmark(view, "heap", NULL);
    g_assert_true(g_utf8_validate(bookmark ?: "", -1, NULL));
    view_apply_selector(view, bookmark, NULL);
    return 0;
}
