/* The keys follow IntelliJ IDEA's, and Ctrl turns a move round. gtk/help-overlay.ui lists them,
 * for the window and for the manual. */
#include "ui/widgets/access.h"
#include "ui/widgets/message_layout.h"
#include "ui/window/private.h"

#include <gtksourceview/gtksource.h>

static const struct {
    const char *action;
    const char *keys[3];
} bindings[] = {
    {"win.step-into", {"F7"}},
    {"win.back-into", {"<Control>F7"}},
    {"win.step-over", {"F8"}},
    {"win.back-over", {"<Control>F8"}},
    {"win.step-out", {"<Shift>F8"}},
    {"win.back-out", {"<Control><Shift>F8"}},
    {"win.run", {"F9"}},
    {"win.run-back", {"<Control>F9"}},
    {"win.play", {"F5"}},
    {"win.play-back", {"<Control>F5"}},
    {"win.next-event::", {"F6"}},
    {"win.previous-event::", {"<Control>F6"}},
    {"win.rewind", {"<Alt>Home"}},
    {"win.newest", {"<Alt>End"}},
    {"win.restart", {"<Control>r"}},
    {"win.run-again", {"<Control><Shift>r"}},
    {"win.choose-entry-point", {"<Control>p"}},
    {"win.run-at-cursor", {"<Control>Return", "<Control><Shift>F10"}},
    {"win.run-options", {"<Control>t"}},
    {"win.break-on-line", {"<Control>b"}},
    {"win.break-if", {"<Control><Shift>b"}},
    {"win.run-to-here", {"F4"}},
    {"win.run-back-to-here", {"<Control>F4"}},
    {"win.add-watch", {"<Control>i"}},
    {"win.run-expression", {"<Control><Shift>p"}},
    {"win.compare", {"<Control><Shift>g"}},
    {"win.explore", {"<Control><Shift>x"}},
    {"win.bookmark", {"<Control>m"}},
    {"win.resume", {"<Control><Alt>r"}},
    {"win.find", {"<Control>f"}},
    {"win.find-next", {"F3"}},
    {"win.find-previous", {"<Shift>F3"}},
    {"win.replace", {"<Control>h"}},
    {"win.go-to-line", {"<Control>g"}},
    {"win.go-to-file", {"<Control><Shift>n"}},
    {"win.new", {"<Control>n"}},
    {"win.open", {"<Control>o"}},
    {"win.open-folder", {"<Control><Shift>o"}},
    {"win.save", {"<Control>s"}},
    {"win.save-as", {"<Control><Shift>s"}},
    {"win.export", {"<Control>e"}},
    {"win.export-web", {"<Control><Shift>e"}},
    {"win.copy-picture", {"<Control><Shift>c"}},
    {"win.lessons", {"<Control>l"}},
    {"win.present", {"F11"}},
    {"win.fill-page", {"F12", "<Control><Shift>F12"}},
    {"win.show-tools", {"<Control>j"}},
    {"win.show-controls", {"<Control>k"}},
    {"win.zoom(1)", {"<Control>plus", "<Control>equal"}},
    {"win.zoom(-1)", {"<Control>minus"}},
    {"win.zoom(0)", {"<Control>0"}},
    {"win.preferences", {"<Control>comma"}},
    {"win.quit", {"<Control>q", "<Control>w"}},
};

/* Left to itself, Pango may draw Chinese with Japanese glyph forms. */
static void prefer_chinese_glyphs(void)
{
    g_autofree char *name = NULL;
    g_object_get(gtk_settings_get_default(), "gtk-font-name", &name, NULL);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(name);
    g_autofree char *families = g_strconcat(pango_font_description_get_family(font) ?: "Sans",
                                            ",Cantarell,Noto Sans CJK SC", NULL);
    pango_font_description_set_family(font, families);
    g_autofree char *preferred = pango_font_description_to_string(font);
    g_object_set(gtk_settings_get_default(), "gtk-font-name", preferred, "gtk-hint-font-metrics",
                 TRUE, NULL);
}

void window_set_up(GtkApplication *application, const char *styles_folder)
{
    prefer_chinese_glyphs();
    access_name_all_windows();
    message_layout_install();
    gtk_source_init();
    gtk_source_style_scheme_manager_append_search_path(
        gtk_source_style_scheme_manager_get_default(), styles_folder);
    gtk_window_set_default_icon_name("org.jvmscope.Jvmscope");
    for (guint i = 0; i < G_N_ELEMENTS(bindings); i++)
        gtk_application_set_accels_for_action(application, bindings[i].action, bindings[i].keys);
    for (int i = 0; pages[i]; i++) {
        g_autofree char *action = g_strconcat("win.page::", pages[i]->name, NULL);
        g_autofree char *key = g_strdup_printf("<Alt>%d", i);
        gtk_application_set_accels_for_action(application, action, (const char *[]){key, NULL});
    }
}
