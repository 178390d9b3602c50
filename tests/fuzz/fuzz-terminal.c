/* A program's output, cut into writes at each zero byte, stays valid text with its spans in order.
 */
#include "tests/fuzz/fuzz.h"
#include "ui/words/terminal.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autoptr(Terminal) terminal = terminal_new();
    for (size_t at = 0, size; at < length; at += size + 1) {
        size = strnlen((const char *)bytes + at, length - at);
        g_autofree char *text = fuzz_text(bytes + at, size);
        terminal_write(terminal, &(ConsoleChunk){.step = (gint64)at, .text = text});
        g_assert_true(g_utf8_validate_len(terminal->text->str, terminal->text->len, NULL));
        g_assert_cmpuint(terminal->unchanged, <=, terminal->text->len);
        terminal->unchanged = terminal->text->len;
    }
    for (gsize i = 0, earliest = 0; i < terminal->spans->len; i++) {
        gsize start = terminal_span(terminal, i)->start;
        g_assert_true(earliest <= start && start <= terminal->text->len);
        g_assert_true(g_utf8_validate_len(terminal->text->str, start, NULL));
        earliest = start;
    }
    return 0;
}
