#include "app/desktop/launching/trust.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define TRUSTED_KEY "trusted"

static char *uri_of(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_filename_to_uri(absolute, NULL, NULL);
}

bool trust_is_remembered(GSettings *settings, const char *path)
{
    g_autofree char *uri = uri_of(path);
    g_auto(GStrv) trusted = g_settings_get_strv(settings, TRUSTED_KEY);
    return g_strv_contains((const char *const *)trusted, uri);
}

void trust_remember(GSettings *settings, const char *path, bool trusts)
{
    g_autofree char *uri = uri_of(path);
    g_auto(GStrv) older = g_settings_get_strv(settings, TRUSTED_KEY);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **each = older; *each; each++)
        if (!g_str_equal(*each, uri))
            g_strv_builder_add(builder, *each);
    if (trusts)
        g_strv_builder_add(builder, uri);
    g_auto(GStrv) trusted = g_strv_builder_end(builder);
    g_settings_set_strv(settings, TRUSTED_KEY, (const char *const *)trusted);
}

void trust_ask(GtkWindow *parent, const char *path, void (*trusted)(gpointer data), gpointer data)
{
    g_autofree char *name = g_filename_display_name(path);
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, _("Trust This Project?"), NULL));
    adw_message_dialog_format_body(
        dialog,
        _("%s needs an annotation processor or a compiler plug-in, such as Lombok. That code runs "
          "while the project is compiled, and can do anything that you can. Trust the project only "
          "if you know where it came from."),
        name);
    adw_message_dialog_add_responses(dialog, "close", _("_Don’t Trust"), "trust",
                                     _("_Trust and Compile"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "trust", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_default_response(dialog, "close");
    g_signal_connect_swapped(dialog, "response::trust", G_CALLBACK(trusted), data);
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    gtk_window_present(GTK_WINDOW(dialog));
}
