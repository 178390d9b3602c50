#include "ui/export.h"

#include "ui/pages/filling.h"
#include "ui/pages/sentence.h"
#include "ui/view/staging.h"
#include "ui/words/terminal.h"

#include <math.h>

enum {
    MOST_OUTPUT_BYTES = 2000,
    MOST_ENLARGEMENTS = 16,
    MOST_IN_VAIN = 4, /* in a row */
};

const Page *export_find_page(const char *name, GError **error)
{
    if (page_find(name))
        return page_find(name);
    g_autoptr(GString) names = g_string_new(NULL);
    for (const Page *const *page = pages; *page; page++)
        g_string_append_printf(names, page == pages ? "%s" : ", %s", (*page)->name);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                _("There is no page “%s”. The pages are: %s"), name, names->str);
    return NULL;
}

/* The last lines that had been printed or typed by the view's moment. */
static void fetch_output(Session *session, View *view)
{
    gint64 step = view->overview->ended ? G_MAXINT64 : view->overview->step;
    g_autoptr(ConsoleText) console = session_get_console_tail(session, 0, step, MOST_OUTPUT_BYTES);
    g_autoptr(Terminal) terminal = terminal_new();
    FOR_EACH_ITEM(chunk, console->chunks)
        terminal_write(terminal, chunk);
    GString *output = terminal->text;
    g_string_replace(output, "\t", "  ", 0);
    view_set(view, SETTING_EXPORT_OUTPUT, g_strchomp(output->str));
}

View *export_fetch(Session *session, const Page *page, const char *select, GError **error)
{
    g_autoptr(View) view = view_new(NULL, NULL);
    if (!fill_overview(view, page, session, error))
        return NULL;
    /* What is staged is found in the overview, and may ask for more of it. */
    Request *query = staging_query(select);
    g_autoptr(PathsReply) paths = query ? session_call(session, query, error) : NULL;
    if (query && !paths)
        return NULL;
    view_apply_selector(view, select, paths);
    if (select && !fill_overview(view, page, session, error))
        return NULL;
    fetch_output(session, view);
    return fill_view(view, page, session, error) ? g_steal_pointer(&view) : NULL;
}

void add_caption_below(Scene *scene, Rect *rest, const char *text)
{
    double width = rest->width - 2 * CAPTION_MARGIN;
    double height = text_height(FONT_CAPTION, text, width);
    Rect rect = cut_bottom(rest, MIN(height, rest->height / 2), GAP);
    scene->hidden.y = MAX(scene->hidden.y, height - rect.height);
    scene_text(scene, "caption", rect_inset(rect, CAPTION_MARGIN, 0),
               STYLE(.font = FONT_CAPTION, .wrap = true), text);
}

Scene *export_scene(const Page *page, View *view, Point size)
{
    Scene *scene = scene_new(size.x, size.y);
    Rect rest = rect_inset((Rect){0, 0, size.x, size.y}, PAGE_MARGIN, PAGE_MARGIN);
    add_caption_below(scene, &rest, scene_take(scene, explain_moment(view)));
    page_add(scene, rest, page, view);
    scene_finish(scene);
    return scene;
}

/* An area gets only its share of what is added, and some take it only in whole rows, so this takes
 * several rounds. The result is the smallest picture that hides the least. */
Scene *export_whole_scene(Session *session, const Page *page, View *view, GError **error)
{
    Point size = EXPORT_SIZE;
    Scene *scene = export_scene(page, view, size);
    for (int round = 0, in_vain = 0;
         round < MOST_ENLARGEMENTS && in_vain < MOST_IN_VAIN && scene_is_cropped(scene); round++) {
        Point hidden = scene_hidden(scene);
        double eagerness = 1 + round / 2.0;
        size = (Point){MIN(size.x + ceil(hidden.x * eagerness), EXPORT_LARGEST),
                       MIN(size.y + ceil(hidden.y * eagerness), EXPORT_LARGEST)};
        /* A table asks for the rows that its last picture had room for. */
        scene_free(export_scene(page, view, size));
        if (!fill_view(view, page, session, error)) {
            scene_free(scene);
            return NULL;
        }
        Scene *larger = export_scene(page, view, size);
        Point left = scene_hidden(larger);
        bool has_helped = left.x < hidden.x || left.y < hidden.y;
        scene_free(has_helped ? scene : larger);
        scene = has_helped ? larger : scene;
        in_vain = has_helped ? 0 : in_vain + 1;
    }
    return scene;
}
