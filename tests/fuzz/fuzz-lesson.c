/* A lesson is read, or refused with a reason. */
#include "app/lesson/lesson.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *path = fuzz_file(bytes, length);
    g_autoptr(GError) error = NULL;
    g_autoptr(Lesson) lesson = lesson_load(path, &error);
    g_assert_true(!lesson != !error);
    return 0;
}
