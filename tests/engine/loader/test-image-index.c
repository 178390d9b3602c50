/* An image with one file, whole and damaged. The JDKs' own images are read by every other test. */
#include "engine/loader/image_index.h"

#include <glib.h>

#define PATH "/m/p/A.class"

static const struct {
    uint32_t header[7];
    int32_t redirect;
    uint32_t location_offset;
    uint8_t location[13];
    char strings[13];
    char contents[6];
} sample = {{0xCAFEDADA, 1 << 16, 0, 1, 1, 13, 13},
            -1,
            0,
            {1 << 3, 1, 2 << 3, 3, 3 << 3, 5, 4 << 3, 7, 5 << 3, 0, 7 << 3, 6, 0},
            "\0m\0p\0A\0class",
            "bytes"};

static void test_whole(void)
{
    ImageIndex index;
    g_assert_true(image_index_open(&index, (const uint8_t *)&sample, sizeof sample));
    ImageFile file = image_index_find(&index, PATH);
    g_assert_cmpmem(file.bytes, file.size, "bytes", 6);
    g_assert_cmpint(image_index_find(&index, "/m/p/B.class").outcome, ==, IMAGE_FILE_ABSENT);
}

static void test_damaged(void)
{
    int refusals = 0;
    for (size_t place = 0; place < sizeof sample; place++) {
        for (int value = 0; value < 256; value++) {
            g_autofree uint8_t *bytes = g_memdup2(&sample, sizeof sample);
            bytes[place] = (uint8_t)value;
            ImageIndex index;
            if (!image_index_open(&index, bytes, sizeof sample))
                continue;
            ImageFile file = image_index_find(&index, PATH);
            refusals += file.outcome == IMAGE_FILE_DAMAGED;
            g_assert_true(!file.bytes || file.bytes + file.size <= bytes + sizeof sample);
        }
    }
    g_assert_cmpint(refusals, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/image-index/whole", test_whole);
    g_test_add_func("/image-index/damaged", test_damaged);
    return g_test_run();
}
