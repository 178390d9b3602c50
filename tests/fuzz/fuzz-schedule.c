/* A schedule is refused, or else means the same once it has been written out and read again. */
#include "engine/protocol/schedule.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *text = g_strndup((const char *)bytes, length);
    g_autoptr(GArray) choices = schedule_parse(text);
    if (!choices)
        return 0;
    g_autofree char *written = schedule_format(choices);
    g_autoptr(GArray) again = schedule_parse(written);
    g_assert_cmpuint(again->len, ==, choices->len);
    for (guint i = 0; i < choices->len; i++) {
        Choice a = g_array_index(choices, Choice, i), b = g_array_index(again, Choice, i);
        g_assert_true(a.kind == b.kind && a.thread == b.thread && a.point == b.point &&
                      a.offset == b.offset && a.value == b.value && a.is_spurious == b.is_spurious);
    }
    return 0;
}
