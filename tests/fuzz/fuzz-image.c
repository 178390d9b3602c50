/* A JDK's lib/modules. Whatever is found in it lies inside it. */
#include "engine/loader/image_index.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    ImageIndex index;
    if (!image_index_open(&index, bytes, length))
        return 0;
    ImageFile file = image_index_find(&index, "/m/p/A.class");
    if (file.bytes)
        g_assert_true(file.bytes >= bytes && file.size <= length - (size_t)(file.bytes - bytes));
    return 0;
}
