#include "ui/pages/methods/archive.h"

#include "engine/classfile/jar.h"
#include "ui/pages/methods/inspector.h"

#include <math.h>

#define ENTRIES "archive.entries"

typedef struct {
    LibraryOpener open_library;
    gpointer opener_data;
    Jar *jar;           /* NULL for a class file on its own */
    GPtrArray *matches; /* names that the jar owns */
    char *name;
    GBytes *bytes; /* of `name`; or NULL, and then `problem` says why */
    char *problem;
} Archive;

static void archive_clear(void *data)
{
    Archive *archive = data;
    g_clear_pointer(&archive->matches, g_ptr_array_unref);
    g_clear_pointer(&archive->jar, jar_close);
    g_clear_pointer(&archive->bytes, g_bytes_unref);
    g_free(archive->name);
    g_free(archive->problem);
}

static Archive *archive_of(View *view)
{
    return view_memory(view, "archive", sizeof(Archive), archive_clear);
}

/* `bytes` is taken. */
static void show(Archive *archive, const char *name, GBytes *bytes, const GError *error)
{
    g_clear_pointer(&archive->bytes, g_bytes_unref);
    g_free(archive->name);
    g_free(archive->problem);
    archive->name = g_utf8_make_valid(name, -1);
    archive->bytes = bytes;
    archive->problem = error ? g_utf8_make_valid(error->message, -1) : NULL;
}

/* A war holds the jars that it uses. */
static bool is_library(const char *name)
{
    return g_str_has_suffix(name, ".jar");
}

static void show_entry(Archive *archive, guint index)
{
    g_autoptr(GError) error = NULL;
    GBytes *bytes = jar_read(archive->jar, archive->matches->pdata[index], &error);
    show(archive, archive->matches->pdata[index], bytes, error);
}

static void find_entries(Archive *archive, const char *text)
{
    g_autofree char *as_path = g_strdelimit(g_strdup(text), ".", '/');
    g_ptr_array_set_size(archive->matches, 0);
    for (const char *const *name = jar_names(archive->jar); *name; name++)
        if ((g_str_has_suffix(*name, ".class") || is_library(*name)) &&
            (strcasestr(*name, text) || strcasestr(*name, as_path)))
            g_ptr_array_add(archive->matches, (void *)*name);
}

static GBytes *read_class_file(const char *path, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
    return stream
               ? g_input_stream_read_bytes(G_INPUT_STREAM(stream), JAR_MAX_ENTRY_SIZE, NULL, error)
               : NULL;
}

bool archive_open(View *view, const char *path, LibraryOpener open_library, gpointer data)
{
    Archive *archive = archive_of(view);
    archive->open_library = open_library;
    archive->opener_data = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_filename_display_basename(path);
    bool is_class = g_str_has_suffix(path, ".class");
    GBytes *bytes = is_class ? read_class_file(path, &error) : NULL;
    archive->jar = is_class ? NULL : jar_open(path, &error);
    archive->matches = g_ptr_array_new();
    show(archive, name, bytes, error);
    if (archive->jar)
        find_entries(archive, "");
    for (guint i = 0; i < archive->matches->len && !archive->bytes && !archive->problem; i++)
        if (!is_library(archive->matches->pdata[i]))
            show_entry(archive, i);
    return archive->jar != NULL;
}

void archive_search(View *view, const char *text)
{
    find_entries(archive_of(view), text);
    table_reset(view, ENTRIES);
    view_changed(view);
}

static void add_entry(Scene *scene, Rect line, gint64 index, const Table *table)
{
    static const Column columns[] = {{NULL, 1, FONT_CODE_SMALL, ALIGN_LEFT, false}, {0}};
    const Archive *archive = table->data;
    g_autofree char *name = g_utf8_make_valid(archive->matches->pdata[index], -1);
    add_cells(scene, line, columns,
              (Cells){{!strchr(name, '/') ? name : strrchr(name, '/') + 1},
                      .link = scene_format(scene, LINK_ENTRY "%d", (int)index),
                      .tooltip = name,
                      .changed = g_str_equal(name, archive->name)});
}

static void build(Scene *scene, Rect rest, View *view)
{
    Archive *archive = archive_of(view);
    Pane entries = {"entries",
                    _("Classes"),
                    HUE_LOADER,
                    {180, 120},
                    .wanted = rest.width * 0.26,
                    .is_absent = !archive->jar};
    Pane file = {"file", _("Class file"), HUE_METHOD, {540, 200}, .importance = 1};
    arrange_panes(scene, rest, view, "archive", PANE_ROW(0, &entries, &file));
    if (entries.is_shown) {
        gint64 count = archive->matches->len;
        Rect list = add_area(scene, entries.rect,
                             (Area){.id = "entries",
                                    .hue = HUE_LOADER,
                                    .title = _("Classes"),
                                    .note = scene_count(scene, count)});
        add_table(scene, list, view,
                  (Table){ENTRIES, NULL, count, table_first(view, ENTRIES, list, count, -1), -1,
                          add_entry, archive, _("No class matches")});
    }
    if (!file.is_shown)
        return;
    rest = add_area(scene, file.rect,
                    (Area){.id = "file",
                           .hue = HUE_METHOD,
                           .title = archive->name,
                           .note = archive->bytes
                                       ? scene_size(scene, (gint64)g_bytes_get_size(archive->bytes))
                                       : NULL});
    if (archive->bytes)
        add_inspector(scene, rest, view, archive->bytes, archive->name);
    else
        add_placeholder(scene, "file/problem", rest,
                        archive->problem ? archive->problem : _("There are no classes in it"));
}

static void open_library(Archive *archive, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = jar_read(archive->jar, name, &error);
    if (!bytes || !archive->open_library(name, bytes, archive->opener_data, &error))
        show(archive, name, NULL, error);
}

static bool activate(View *view, const char *link)
{
    const char *entry = link_argument(link, LINK_ENTRY);
    guint index = entry ? g_ascii_strtoull(entry, NULL, 10) : G_MAXUINT;
    if (index >= archive_of(view)->matches->len)
        return table_activate(view, link) || inspector_activate(view, link);
    const char *name = archive_of(view)->matches->pdata[index];
    if (is_library(name))
        open_library(archive_of(view), name);
    else
        show_entry(archive_of(view), index);
    view_changed(view);
    return true;
}

const Page archive_page = {
    .name = "archive",
    .title = N_("Class file"),
    .build = build,
    .activate = activate,
    .wheel = table_wheel,
    .drag = table_drag,
};
