#include "app/web/languages.h"

#include <glib/gi18n.h>

const Language languages[LANGUAGE_COUNT] = {{"en", "en", "English"}, {"zh_CN", "zh-CN", "中文"}};

static const char *users_language(void)
{
    static const char *language;
    if (!language)
        language = g_intern_string(g_getenv("LANGUAGE") ?: "");
    return language;
}

/* The variable is never removed, since replacing it is safe while other threads read it. */
static void switch_to(const char *language)
{
    users_language();
    g_setenv("LANGUAGE", language, TRUE);
    /* This makes gettext forget the translations that it has looked up. */
    textdomain(GETTEXT_PACKAGE);
}

void language_use(int index)
{
    switch_to(languages[index].locale);
}

void language_restore(void)
{
    switch_to(users_language());
}
