#include "ui/export.h"

#include "ui/pages/filling.h"
#include "ui/pages/listing.h"
#include "ui/pages/sentence.h"
#include "ui/scene/picture.h"

enum {
    SLIDE_WIDTH = 1440,
    SLIDE_HEIGHT = 810,
    SLIDE_LISTING = 440,
    SOURCE_LINE = 19,
    TEXT_MARGIN = 8,
    WIDEST_LARGE_SOURCE = 46, /* columns */
    MOST_OUTPUT_LINES = 4,
    MOST_OUTPUT_BYTES = 2000,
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
    g_autoptr(GString) output = g_string_new(NULL);
    FOR_EACH_ITEM(chunk, console->chunks)
        g_string_append(output, chunk->text);
    g_string_replace(output, "\t", "  ", 0);
    view_set(view, SETTING_EXPORT_OUTPUT, g_strchomp(output->str));
}

View *export_fetch(Session *session, const Page *page, const char *select, GError **error)
{
    g_autoptr(View) view = view_new(NULL, NULL);
    if (!fill_overview(view, page, session, error))
        return NULL;
    /* What is staged is found in the overview, and may ask for more of it. */
    view_stage(view, select);
    if (select && !fill_overview(view, page, session, error))
        return NULL;
    fetch_output(session, view);
    return fill_view(view, page, session, error) ? g_steal_pointer(&view) : NULL;
}

static void add_paragraph(Scene *scene, Rect *rest, Style style, const char *text)
{
    style.wrap = true;
    double height = text_height(style.font, text, rest->width - 2 * TEXT_MARGIN);
    Rect rect = cut_bottom(rest, MIN(height, rest->height - PAGE_MIN_HEIGHT), GAP);
    scene_text(scene, NULL, rect_inset(rect, TEXT_MARGIN, 0), style, text);
}

Scene *export_scene(const Page *page, View *view)
{
    Scene *scene = scene_new(EXPORT_WIDTH, EXPORT_HEIGHT);
    Rect rest = rect_inset((Rect){0, 0, scene->width, scene->height}, PAGE_MARGIN, PAGE_MARGIN);
    add_paragraph(scene, &rest, STYLE(.font = FONT_CAPTION),
                  scene_take(scene, explain_moment(view)));
    page->build(scene, rest, view);
    scene_finish(scene);
    return scene;
}

static Rect add_pane(Scene *scene, const char *id, Rect rect)
{
    scene_box(scene, id, rect, STYLE(.stroke = COLOUR_FAINT, .radius = 12));
    return rect_inset(rect, PAGE_MARGIN, PAGE_MARGIN);
}

static void add_source_line(Scene *scene, Rect row, int number, Font font, const char *line,
                            int next, int marked)
{
    g_autoptr(GString) text = g_string_new(line);
    g_string_replace(text, "\t", "  ", 0);
    if (number == marked)
        scene_box(scene, NULL, rect_inset(row, -4, 0),
                  STYLE(.fill = COLOUR_HIGHLIGHT, .radius = 5));
    scene_text(scene, NULL, cut_left(&row, 12, 0),
               STYLE(.fill = INK(HUE_THREAD), .font = FONT_CODE), number == next ? "▶" : "");
    scene_text(scene, NULL, cut_left(&row, 22, 8),
               STYLE(.fill = COLOUR_DIM, .font = FONT_CODE_SMALL, .align = ALIGN_RIGHT),
               scene_format(scene, "%d", number));
    scene_text(scene, NULL, row, STYLE(.font = font), text->str);
}

static void add_source(Scene *scene, Rect rest, View *view)
{
    const FrameRecord *frame = OR_EMPTY(FrameRecord, view_frame(view));
    const char *const *lines = view_source(view, &frame->running);
    int next = (int)frame->line, marked = listing_marked_line(view);
    int count = (int)g_strv_length((GStrv)lines), room = (int)(rest.height / SOURCE_LINE);
    int first = MAX(MIN(next - room / 2, count - room), 1);
    Font font = FONT_CODE;
    for (int line = first; line < first + room && line <= count; line++)
        if (g_utf8_strlen(lines[line - 1], -1) > WIDEST_LARGE_SOURCE)
            font = FONT_CODE_SMALL;
    for (int line = first;
         line < first + room && line <= count && (line < count || *lines[line - 1]); line++)
        add_source_line(scene, cut_top(&rest, SOURCE_LINE, 0), line, font, lines[line - 1], next,
                        marked);
}

static void add_output(Scene *scene, Rect *side, const View *view)
{
    g_auto(GStrv) lines = g_strsplit(view_get(view, SETTING_EXPORT_OUTPUT, ""), "\n", -1);
    int count = (int)g_strv_length(lines), shown = MIN(count, MOST_OUTPUT_LINES);
    if (count == 0)
        return;
    Rect rest = add_pane(scene, "output",
                         cut_bottom(side, (shown + 1) * SOURCE_LINE + 2 * PAGE_MARGIN, GAP));
    scene_text(scene, NULL, cut_top(&rest, SOURCE_LINE, 0),
               STYLE(.fill = COLOUR_DIM, .font = FONT_LABEL), _("Console"));
    for (int i = count - shown; i < count; i++)
        scene_text(scene, NULL, cut_top(&rest, SOURCE_LINE, 0), STYLE(.font = FONT_CODE_SMALL),
                   lines[i]);
}

Scene *export_slide(const Page *page, View *view, const char *heading, const char *caption)
{
    Scene *scene = scene_new(SLIDE_WIDTH, SLIDE_HEIGHT);
    Rect rest =
        rect_inset((Rect){0, 0, scene->width, scene->height}, 2 * PAGE_MARGIN, 2 * PAGE_MARGIN);
    scene_text(scene, "heading", rect_inset(cut_top(&rest, 28, GAP), TEXT_MARGIN, 0),
               STYLE(.font = FONT_LARGE), heading);
    add_paragraph(scene, &rest, STYLE(.font = FONT_CAPTION), caption);
    if (view->code) {
        Rect side = cut_left(&rest, SLIDE_LISTING, GAP);
        add_output(scene, &side, view);
        if (view_source(view, &view->code->listed)[0])
            add_source(scene, add_pane(scene, "source", cut_top(&side, side.height * 0.55, GAP)),
                       view);
        listing_page.build(scene, add_pane(scene, "bytecode", side), view);
    } else {
        add_output(scene, &rest, view);
    }
    page->build(scene, rest, view);
    scene_finish(scene);
    return scene;
}

gboolean export_save(const Page *page, View *view, const char *path, GError **error)
{
    g_autoptr(Scene) scene = export_scene(page, view);
    return scene_save(scene, THEME_LIGHT, path, error);
}
