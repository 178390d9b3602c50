#include "app/web/site.h"

#include "app/program/error.h"
#include "app/program/folder.h"
#include "app/web/html.h"

#include <glib/gi18n.h>

static void page_clear(gpointer data)
{
    SitePage *page = data;
    lesson_free(page->lesson);
    g_free(page->file_name);
}

/* "week1/stack.jvmlesson" gives "week1-stack.html", and "heap/lesson.jvmlesson" gives "heap.html".
 * Names that differ only in case would be one file on Windows and macOS. */
static char *name_page(const char *relative, GHashTable *taken)
{
    g_autofree char *stem = g_strndup(relative, strlen(relative) - strlen(LESSON_SUFFIX));
    if (g_str_has_suffix(stem, "/lesson"))
        *strrchr(stem, '/') = '\0';
    g_strdelimit(stem, "/", '-');
    char *name = g_strconcat(stem, ".html", NULL);
    for (int number = 2; !g_hash_table_add(taken, g_ascii_strdown(name, -1)); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d.html", stem, number);
    }
    return name;
}

GArray *site_list_pages(const char *folder, GError **error)
{
    g_autofree char *root = g_canonicalize_filename(folder, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!folder_search(root, LESSON_SUFFIX, paths, error))
        return NULL;
    if (paths->len == 0) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_USAGE,
                    _("%s holds no lessons. For a picture or a web page, name a .svg, .png, .pdf "
                      "or .html file with -o"),
                    folder);
        return NULL;
    }
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(taken, g_strdup("index.html"));
    g_autoptr(GArray) pages = g_array_new(FALSE, FALSE, sizeof(SitePage));
    g_array_set_clear_func(pages, page_clear);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        SitePage page = {lesson_load(path, error), NULL};
        if (!page.lesson)
            return NULL;
        page.file_name = name_page(g_path_skip_root(path + strlen(root)) ?: path + 1, taken);
        g_array_append_val(pages, page);
    }
    return g_steal_pointer(&pages);
}

static const char *site_title(gconstpointer unused)
{
    return _("Lessons");
}

static const char *text_of(gconstpointer text)
{
    return lesson_text(text);
}

static void append_element(GString *markup, const char *tag, const LessonText *text)
{
    g_string_append_printf(markup, "<%s>", tag);
    html_append_translated(markup, text_of, text);
    g_string_append_printf(markup, "</%s>", tag);
}

GBytes *site_index(const GArray *pages)
{
    g_autoptr(GString) markup = g_string_new("<h1>");
    html_append_translated(markup, site_title, NULL);
    g_string_append(markup, "</h1>\n<nav id=\"lessons\">\n");
    const char *topic = "";
    for (guint i = 0; i < pages->len; i++) {
        const SitePage *page = &g_array_index(pages, SitePage, i);
        if (!g_str_equal(topic, lesson_text(&page->lesson->topic)))
            append_element(markup, "h2", &page->lesson->topic);
        topic = lesson_text(&page->lesson->topic);
        g_autofree char *address = g_uri_escape_string(page->file_name, NULL, FALSE);
        g_string_append_printf(markup, "<a href=\"%s\">", address);
        append_element(markup, "h3", &page->lesson->title);
        append_element(markup, "p", &page->lesson->summary);
        g_string_append(markup, "</a>\n");
    }
    g_string_append(markup, "</nav>");
    return html_index(site_title(NULL), markup->str);
}
