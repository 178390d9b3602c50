/* All that reads Java source without the compiler, and so meets it half typed. */
#include "app/program/outline.h"
#include "app/program/snippet.h"
#include "app/program/vm_args.h"
#include "app/web/highlight.h"
#include "tests/fuzz/fuzz.h"

static void check_snippet(const char *source, int lines)
{
    g_autoptr(Snippet) snippet = snippet_wrap(source, "Main.java");
    if (!snippet)
        return;
    g_assert_true(g_utf8_validate(snippet->text->str, -1, NULL));
    for (guint i = 1; i <= snippet->lines->len; i++)
        g_assert_cmpint(snippet_source_line(snippet, (int)i), <=, lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *source = fuzz_text(bytes, length);
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    int count = (int)g_strv_length(lines);
    check_snippet(source, count);
    outline_free(outline_parse(source, "Main.java"));
    g_autoptr(VmArgs) options = vm_args_find(source, count / 2);
    g_assert_true(!options || options->safe[0] || options->refused[0]);
    g_autoptr(GString) json = g_string_new("{");
    highlight_add_lines(json, "lines", (const char *const *)lines);
    g_assert_true(g_utf8_validate(json->str, -1, NULL));
    return 0;
}
