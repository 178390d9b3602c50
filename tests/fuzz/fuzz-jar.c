/* A jar and each of its entries are read, or refused with a reason. */
#include "engine/classfile/jar.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *path = fuzz_file(bytes, length);
    g_autoptr(GError) error = NULL;
    g_autoptr(Jar) jar = jar_open(path, &error);
    g_assert_true(!jar != !error);
    if (!jar)
        return 0;
    for (const char *const *name = jar_names(jar); *name; name++) {
        g_autoptr(GBytes) entry = jar_read(jar, *name, &error);
        g_assert_true(!entry != !error);
        g_clear_error(&error);
    }
    return 0;
}
