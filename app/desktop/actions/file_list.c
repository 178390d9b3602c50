#include "app/desktop/actions/file_list.h"

#include "app/desktop/launching/entry_chooser.h"
#include "app/program/folder.h"

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Sorted, with duplicates. A lone file's project is the sources beside it. */
static GPtrArray *find_sources(const WindowContext *context)
{
    const Build *build = context->build;
    GPtrArray *paths = g_ptr_array_copy(build->source_files, (GCopyFunc)(void *)g_strdup, NULL);
    if (build->root && !context_plays_lesson(context)) {
        folder_find_sources(build->root, paths, NULL, NULL);
    } else if (paths->len > 0) {
        g_autofree char *folder = g_path_get_dirname(paths->pdata[0]);
        g_ptr_array_extend_and_steal(paths, folder_list(folder, ".java"));
    }
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

static Choice *choice_of_file(const char *path, const char *top)
{
    g_autofree char *folder = g_path_get_dirname(path);
    const char *place = path_is_within(folder, top) ? folder + strlen(top) : folder;
    Choice choice = {.title = g_filename_display_basename(path),
                     .detail = g_filename_display_name(place + (place != folder && *place == '/')),
                     .path = g_strdup(path)};
    return g_memdup2(&choice, sizeof choice);
}

static void on_chosen(const Choice *choice, gpointer data)
{
    WindowContext *context = data;
    g_settings_set_boolean(context->settings, "show-source", TRUE);
    editor_show(context->editor, choice->path);
    editor_focus(context->editor, false);
}

static void on_go_to_file(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    if (!context->build)
        return;
    g_autoptr(GPtrArray) paths = find_sources(context);
    g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func((GDestroyNotify)choice_free);
    g_autofree char *root = context->build->root
                                ? g_strdup(context->build->root)
                                : g_path_get_dirname(paths->len > 0 ? paths->pdata[0] : "/");
    g_autofree char *top = g_path_get_dirname(root);
    guint current = 0;
    for (guint i = 0; i < paths->len; i++) {
        if (i > 0 && g_str_equal(paths->pdata[i], paths->pdata[i - 1]))
            continue;
        if (g_strcmp0(paths->pdata[i], editor_get_shown(context->editor)) == 0)
            current = choices->len;
        g_ptr_array_add(choices, choice_of_file(paths->pdata[i], top));
    }
    ChooserLabels labels = {_("Go to File"), _("_Open"), _("File or folder"),
                            _("No source file was found")};
    entry_chooser_open(GTK_WINDOW(context->window), &labels, choices, current, on_chosen, context);
}

void file_list_init(WindowContext *context)
{
    context_add_actions(context, &(GActionEntry){.name = "go-to-file", .activate = on_go_to_file},
                        1);
}
