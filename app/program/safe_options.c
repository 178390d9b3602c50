#include "app/program/safe_options.h"

#include "engine/protocol/flag_table.h"
#include "engine/protocol/launch.h"
#include "engine/protocol/xlog_option.h"

/* Each pattern must match a whole option. A value in the next word is joined on with "=". */
static const char *const safe_options[] = {
    "--(gc|seed|schedule|history|memory)=.*",

    "-verbose:(gc|class)",

    /* Where classes and libraries are found. The program runs them; opening it does not. */
    "(-cp|-classpath|--class-path|--ext-dir|-p|--module-path)=.*",
    "(-Xbootclasspath/a:|-Djava\\.ext\\.dirs=|-Djava\\.library\\.path=).*",
    "--(add-opens|add-exports|add-reads|add-modules|limit-modules|enable-native-access)=.*",
    "--(illegal-native-access|sun-misc-unsafe-memory-access)=\\w+",

    /* Properties. Many of the JDK's name a class to run as it boots, so those are listed singly. */
    "-D(?!(javax?|jdk|sun|com\\.sun)\\.|user\\.dir(=|\\z)).*",
    "-D(java\\.awt\\.headless|java\\.lang\\.Integer\\.IntegerCache\\.high)=\\w+",
    "-Djava\\.util\\.concurrent\\.ForkJoinPool\\.common\\.parallelism=\\d+",
    "-Dsun\\.reflect\\.(noInflation|inflationThreshold)=\\w+",

    /* The rest */
    "-(ea|da|enableassertions|disableassertions)(:.*)?",
    "-(esa|dsa|enablesystemassertions|disablesystemassertions)",
    "--enable-preview|-server|-client",
};

static GRegex *compile_patterns(void)
{
    g_autoptr(GString) any = g_string_new("\\A(?:");
    for (gsize i = 0; i < G_N_ELEMENTS(safe_options); i++)
        g_string_append_printf(any, "%s%s", i > 0 ? "|" : "", safe_options[i]);
    g_string_append(any, ")\\z");
    return g_regex_new(any->str, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
}

/* A switch or a number can name neither a file nor a command. */
static bool sets_no_text(GStrv settings)
{
    for (char **text = settings; *text; text++) {
        FlagSetting setting = flag_parse(*text);
        bool is_parsed = setting.verdict == SETTING_VALID || setting.verdict == SETTING_FOREIGN ||
                         setting.verdict == SETTING_OUT_OF_RANGE;
        if (!is_parsed || setting.kind == FLAG_TEXT)
            return false;
    }
    return true;
}

bool option_is_safe(const char *const *words, int *used)
{
    static GRegex *safe;
    if (g_once_init_enter(&safe))
        g_once_init_leave(&safe, compile_patterns());

    g_autoptr(Launch) scratch = launch_new();
    int taken = launch_take_option(scratch, words, NULL);
    *used = MAX(taken, 1);
    g_autofree char *option = g_strjoin("=", words[0], taken == 2 ? words[1] : NULL, NULL);
    g_auto(GStrv) settings = flag_settings_of(option);
    if (settings)
        return sets_no_text(settings);
    g_autoptr(XlogOption) log = xlog_option_parse(option);
    if (log)
        return !log->path && !strpbrk(option, " \t\r\n");
    return taken > 0 && g_regex_match(safe, option, 0, NULL);
}
