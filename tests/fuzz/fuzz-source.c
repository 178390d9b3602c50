/* A source becomes valid UTF-8 with plain line ends, or is refused with a reason. */
#include "app/program/source.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static const char *const encodings[] = {NULL, "GB18030", "UTF-16", "UTF-32", "ISO-8859-1"};
    g_autoptr(GBytes) contents = g_bytes_new_static(bytes, length);
    for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
        g_autoptr(GError) error = NULL;
        SourceForm form;
        g_autofree char *text = source_decode(contents, "Main.java", encodings[i], &form, &error);
        g_assert_true(text ? g_utf8_validate(text, -1, NULL) && !strchr(text, '\r')
                           : error != NULL);
    }
    return 0;
}
