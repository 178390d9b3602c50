#include "app/desktop/context/recent.h"

#include "app/program/paths.h"

enum {
    MOST_RECENT = 8
};

static void update_recent_menu(WindowContext *context)
{
    GMenu *menu = window_get_recent_menu(context->window);
    g_auto(GStrv) recent = g_settings_get_strv(context->settings, "recent");
    g_menu_remove_all(menu);
    for (char **uri = recent; *uri; uri++) {
        g_autofree char *path = g_filename_from_uri(*uri, NULL, NULL);
        if (!path)
            continue;
        g_autofree char *folder = g_path_get_dirname(path);
        g_autofree char *name = g_filename_display_basename(path),
                        *place = g_filename_display_basename(folder);
        g_autoptr(GString) label = g_string_new(NULL);
        g_string_printf(label, "%s  (%s)", name, place);
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "win.open-path", "^ay", path);
        g_menu_append_item(menu, item);
    }
}

void recent_add(WindowContext *context, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!g_file_test(absolute, G_FILE_TEST_EXISTS) || path_is_in_examples(absolute))
        return;
    g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
    g_auto(GStrv) older = g_settings_get_strv(context->settings, "recent");
    const char *recent[MOST_RECENT + 1] = {uri};
    for (int i = 0, count = 1; older[i] && count < MOST_RECENT; i++)
        if (!g_str_equal(older[i], uri))
            recent[count++] = older[i];
    g_settings_set_strv(context->settings, "recent", recent);
}

void recent_init(WindowContext *context)
{
    g_signal_connect_swapped(context->settings, "changed::recent", G_CALLBACK(update_recent_menu),
                             context);
    update_recent_menu(context);
}
