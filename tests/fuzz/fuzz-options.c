/* Options, a word to a line and as an @FILE. The engine must read its command line as the front end
 * meant it. */
#include "app/program/options.h"
#include "engine/protocol/flag_table.h"
#include "tests/fuzz/fuzz.h"

static void check(const char *const *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = options_parse(words, NULL, &error);
    g_assert_true(!program != !error);
    if (!program)
        return;
    g_auto(GStrv) sent = launch_to_argv(program->launch, "engine");
    g_autoptr(Launch) launch = launch_parse((const char *const *)sent + 1, &error);
    g_assert_no_error(error);
    g_auto(GStrv) understood = launch_to_argv(launch, "engine");
    g_assert_cmpstrv(sent, understood);
}

static void check_flag(const char *option)
{
    g_auto(GStrv) settings = flag_settings_of(option);
    for (char **text = settings; settings && *text; text++) {
        FlagSetting setting = flag_parse(*text);
        g_assert_true(setting.verdict != SETTING_VALID || setting.flag);
    }
    g_free(flag_nearest_option(option));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *text = g_strndup((const char *)bytes, length);
    g_auto(GStrv) words = g_strsplit(text, "\n", -1);
    if (words[0])
        check_flag(words[0]);
    if (!strchr(text, '@')) /* It would name a file to read. */
        check((const char *const *)words);
    g_autofree char *path = fuzz_file(bytes, length), *option = g_strconcat("@", path, NULL);
    check((const char *[]){option, NULL});
    return 0;
}
