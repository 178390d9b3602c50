#include "tests/support/support.h"
#include "ui/words/terminal.h"

/* In writes of random lengths, since a program may print a sequence in pieces. */
static Terminal *terminal_showing(const char *output)
{
    Terminal *terminal = terminal_new();
    while (*output) {
        glong length = g_test_rand_int_range(1, (int)g_utf8_strlen(output, -1) + 1);
        g_autofree char *piece = g_utf8_substring(output, 0, length);
        terminal_write(terminal, &(ConsoleChunk){.stream = CONSOLE_OUT, .text = piece});
        output += strlen(piece);
    }
    return terminal;
}

static void test_text(void)
{
    static const char *const cases[][2] = {
        {"old\n\033[H\033[2J\033[31mred\033[0m plain\n", "red plain\n"},
        {"old\n\fnext page", "next page"},
        {"old\033cnew", "new"},
        {"old\033[H\033[Jnew", "new"},
        {"a\r\nb\r\n", "a\nb\n"},
        {"a\n10%\r20%\r\033[K30%", "a\n30%"},
        {"你好\b们\n\b\a", "你们\n"},
        {"\033]0;标题\a\033[?25l\033(Btext\033[3A", "text"},
        {"\033[3\nkept\033你", "\nkept你"},
    };
    for (int round = 0; round < 50; round++)
        for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
            g_autoptr(Terminal) terminal = terminal_showing(cases[i][0]);
            g_assert_cmpstr(terminal->text->str, ==, cases[i][1]);
        }
}

static void test_styles(void)
{
    g_autoptr(Terminal) terminal = terminal_showing("\033[1;38;5;196ma\033[22;48;2;1;2;3mb\033[mc");
    g_assert_cmpuint(terminal->spans->len, ==, 3);
    TerminalStyle a = terminal_span(terminal, 0)->style, b = terminal_span(terminal, 1)->style;
    g_assert_true(a.is_bold && !b.is_bold);
    g_assert_cmphex(a.foreground, ==, 0xff0000);
    g_assert_cmphex(b.foreground, ==, 0xff0000);
    g_assert_cmphex(b.background, ==, 0x010203);
    g_assert_cmpint(terminal_span(terminal, 2)->style.foreground, ==, TERMINAL_DEFAULT_COLOUR);
}

static void test_any_output_stays_utf8(void)
{
    static const char *const parts[] = {"\033", "[", "]", "\\", "3",  ";",  "m",  "J",
                                        "K",    "H", "c", "\r", "\n", "\b", "\a", "你"};
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) output = g_string_new(NULL);
        for (int i = 0; i < 40; i++)
            g_string_append(output, parts[g_test_rand_int_range(0, G_N_ELEMENTS(parts))]);
        g_autoptr(Terminal) terminal = terminal_showing(output->str);
        g_assert_true(g_utf8_validate(terminal->text->str, -1, NULL));
        g_assert_null(strpbrk(terminal->text->str, "\033\r\b\a"));
        g_assert_true(terminal->text->len == 0 || terminal_span(terminal, 0)->start == 0);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/terminal/text", test_text);
    g_test_add_func("/terminal/styles", test_styles);
    g_test_add_func("/terminal/any-output", test_any_output_stays_utf8);
    return g_test_run();
}
