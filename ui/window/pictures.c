/* Exporting the page as it is on screen. */
#include "ui/scene/picture.h"
#include "ui/widgets/chooser.h"
#include "ui/window/private.h"

static void export_to(const char *path, gpointer data)
{
    Window *window = data;
    const Scene *scene = canvas_get_scene(window->canvas);
    g_autoptr(GError) error = NULL;
    if (!scene)
        return;
    if (!scene_save(scene, current_theme(), PNG_FILE_SCALE, path, &error))
        window_toast(window, error->message);
    else
        window_toast(window, scene_is_cropped(scene)
                                 ? _("The picture is saved, without what is scrolled out of view")
                                 : _("The picture is saved"));
}

static void on_export(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Window *window = data;
    g_autofree char *name = g_strconcat(player_get_page(window->player)->name, ".svg", NULL);
    choose_file(GTK_WINDOW(window),
                (FileChoice){GTK_FILE_CHOOSER_ACTION_SAVE, _("Export as SVG, PNG or PDF"), name,
                             "*.svg *.png *.pdf"},
                export_to, window);
}

static void on_copy(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Window *window = data;
    const Scene *scene = canvas_get_scene(window->canvas);
    if (!scene)
        return;
    g_autoptr(GBytes) png = scene_to_png(scene, current_theme(), 2);
    g_autoptr(GdkContentProvider) content = gdk_content_provider_new_for_bytes("image/png", png);
    gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(window)), content);
    window_toast(window, _("The picture is copied"));
}

void window_init_pictures(Window *window)
{
    static const GActionEntry actions[] = {
        {.name = "export", .activate = on_export},
        {.name = "copy-picture", .activate = on_copy},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
