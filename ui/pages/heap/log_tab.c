/* The Log tab: the end of the collector's log, and below it one line with each of its numbers
 * explained. */
#include "ui/pages/heap/log_tab.h"

#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/tabs.h"
#include "ui/words/log_terms.h"

#include <math.h>

enum {
    LINE_HEIGHT = 19,
    LARGE_LINE_HEIGHT = 24,
    LEAST_TO_EXPLAIN = 200, /* in a lower area, only the list is shown */
    WIDEST_QUOTE = 270,
};

/* Terms that are explained together. */
typedef struct {
    const LogTerm *terms;
    gsize count;
    Hue hue;
    const char *id, *text;
} Group;

static char *name_of_place(const LogPlace *place)
{
    return g_strdup_printf("%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT, place->entry, place->line);
}

#define FILLS_PAGE "heap" SETTING_FILL

char *log_tab_selector(const LogPlace *place)
{
    g_autofree char *name = name_of_place(place);
    return g_strconcat("?" SETTING_HEAP_TAB "=log&" FILLS_PAGE "=heap/lower&" SETTING_HEAP_LOG "=",
                       place->is_java8 ? "java8" : "unified", "&" SETTING_HEAP_LINE "=", name,
                       NULL);
}

bool log_tab_activate(View *view, const char *link)
{
    const char *name = link_argument(link, LINK_LOG_LINE);
    if (name) {
        view_set(view, SETTING_HEAP_LINE, name);
        view_set(view, FILLS_PAGE, "heap/lower");
        view_changed(view);
    }
    return name != NULL;
}

static bool has_meaning(const LogLine *line, LogMeaning meaning)
{
    FOR_EACH_ITEM(term, line->terms)
        if (term->meaning == meaning)
            return true;
    return false;
}

/* The user's choice; failing that, the newest line that gives a pause. */
static const LogLine *chosen_line(const View *view, const LogRecord *log)
{
    const LogLine *usual = NULL;
    FOR_EACH_ITEM(line, log->lines) {
        g_autofree char *name = name_of_place(&line->place);
        if (text_is(view_get(view, SETTING_HEAP_LINE, NULL), name))
            return line;
        if (line->place.collection && has_meaning(line, LOG_PAUSE))
            usual = line;
    }
    return usual ?: &log->lines.items[log->lines.count - 1];
}

/* A page is not magnified if that would shorten its words, but these are whole once chosen. */
static const char *beginning_of(Scene *scene, const char *text, double width)
{
    glong room = (glong)(width / (text_width(FONT_CODE_SMALL, "0123456789") / 10)) - 2;
    if (room < 1 || g_utf8_strlen(text, -1) <= room)
        return text;
    return scene_format(scene, "%.*s…", (int)(g_utf8_offset_to_pointer(text, room) - text), text);
}

/* The lines around the chosen one, so choosing the first or the last brings more into view. */
static void add_list(Scene *scene, Rect rect, const LogRecord *log, const LogLine *chosen)
{
    scene_box(scene, "log/list", rect, STYLE(.fill = COLOUR_CARD, .radius = 6));
    Rect rest = rect_inset(rect, 4, 2);
    gsize rows = MIN((gsize)MAX(rest.height / LINE_HEIGHT, 0), log->lines.count);
    gsize above = MIN((gsize)(chosen - log->lines.items), rows / 2);
    const LogLine *first = MIN(chosen - above, log->lines.items + log->lines.count - rows);
    for (const LogLine *line = first; line < first + rows; line++) {
        const char *link =
            scene_format(scene, LINK_LOG_LINE "%s", scene_take(scene, name_of_place(&line->place)));
        Rect row = cut_top(&rest, LINE_HEIGHT, 0);
        scene_box(scene, link, row,
                  STYLE(.fill = line == chosen ? COLOUR_HIGHLIGHT : COLOUR_CARD, .radius = 4))
            ->link = link;
        scene_text(scene, NULL, rect_inset(row, 4, 0), STYLE(.font = FONT_CODE_SMALL),
                   beginning_of(scene, line->text, row.width - 8));
    }
}

static Hue hue_of(const LogTerm *term)
{
    switch (term->meaning) {
    case LOG_KIND:
    case LOG_CAUSE:
    case LOG_PHASE:
        return HUE_LOADER;
    case LOG_FAILURE:
        return HUE_ALERT;
    case LOG_PAUSE:
    case LOG_STOPPED:
    case LOG_STALL:
        return HUE_ENGINE;
    case LOG_BEFORE:
    case LOG_USED:
    case LOG_CAPACITY:
    case LOG_REGIONS_BEFORE:
        return text_is(term->subject, "heap")  ? HUE_THREAD
               : text_is(term->subject, "old") ? HUE_METHOD
                                               : HUE_HEAP;
    default:
        return HUE_NEUTRAL;
    }
}

static GArray *groups_of(Scene *scene, const LogLine *line)
{
    GArray *groups = g_array_new(false, false, sizeof(Group));
    const LogTerm *end = line->terms.items + line->terms.count;
    for (const LogTerm *first = line->terms.items, *next; first < end; first = next) {
        for (next = first + 1; next < end && log_terms_belong_together(first, next);)
            next++;
        const char *text = line->text + first->start;
        int length = (int)(next[-1].end - first->start);
        /* "6144K->0K(9216K" lacks its bracket. */
        length += text[length] == ')' && next[-1].start > first->start &&
                  line->text[next[-1].start - 1] == '(';
        Group group = {first, next - first, hue_of(first),
                       scene_format(scene, "log/term/%u", groups->len),
                       scene_format(scene, "%.*s", length, text)};
        g_array_append_val(groups, group);
    }
    return groups;
}

/* Adds a piece of the large line at `pen`, which it moves on, to a new row if need be. */
static void add_piece(Scene *scene, Rect rect, Point *pen, const char *text, const Group *group)
{
    double width = MIN(text_width(FONT_CODE, text), rect.width);
    if (pen->x + width > rect_right(rect))
        *pen = (Point){rect.x, pen->y + LARGE_LINE_HEIGHT};
    Rect place = {pen->x, pen->y, width, LARGE_LINE_HEIGHT - 3};
    if (group)
        scene_box(scene, group->id, place,
                  STYLE(.fill = TINT(group->hue), .radius = 4, .stroke = SOFT(group->hue)));
    place.width += 0.4;
    scene_text(scene, NULL, place,
               STYLE(.font = FONT_CODE, .fill = group ? INK(group->hue) : COLOUR_TEXT), text);
    pen->x += width;
}

static void add_large_line(Scene *scene, Rect *rest, const LogLine *line, const GArray *groups)
{
    Point pen = {rest->x, rest->y};
    Rect narrower = *rest;
    narrower.width -= text_width(FONT_CODE, ")], ");
    const char *done = line->text;
    for (guint i = 0; i <= groups->len; i++) {
        const Group *group = i < groups->len ? &g_array_index(groups, Group, i) : NULL;
        const char *next = group ? line->text + group->terms->start : strchr(done, '\0');
        /* Punctuation stays with what it follows, in the margin if need be. */
        int marks = (int)MIN(strspn(done, ",)] "), MIN((size_t)(next - done), 3));
        if (marks > 0)
            add_piece(scene, *rest, &pen, scene_format(scene, "%.*s", marks, done), NULL);
        done += marks;
        if (next > done)
            add_piece(scene, narrower, &pen, scene_format(scene, "%.*s", (int)(next - done), done),
                      NULL);
        if (group) {
            add_piece(scene, narrower, &pen, group->text, group);
            done = next + strlen(group->text);
        }
    }
    rest->y = pen.y + LARGE_LINE_HEIGHT + 4;
}

static void add_meaning(Scene *scene, Rect *rest, double quote_width, const Group *group,
                        const char *sentence)
{
    double width = rest->width - quote_width - GAP;
    double height = MAX(text_height(FONT_SMALL, sentence, width) + 2, LINE_HEIGHT);
    Shape *quote = scene_text(
        scene, scene_format(scene, "%s/quote", group->id),
        (Rect){rest->x, rest->y, quote_width, LINE_HEIGHT},
        STYLE(.font = FONT_CODE_SMALL, .fill = INK(group->hue), .align = ALIGN_RIGHT), group->text);
    quote->refers_to = group->id;
    scene_text(scene, NULL, (Rect){rest->x + quote_width + GAP, rest->y + 1, width, height - 1},
               STYLE(.font = FONT_SMALL, .wrap = true), sentence);
    rest->y += height;
}

/* A line may give the same time twice. */
static bool repeats(const GArray *groups, guint index)
{
    const Group *group = &g_array_index(groups, Group, index);
    for (const Group *earlier = group - index; earlier < group; earlier++)
        if (earlier->terms->meaning == group->terms->meaning &&
            g_strcmp0(earlier->terms->subject, group->terms->subject) == 0 &&
            (g_str_equal(earlier->text, group->text) || group->terms->meaning == LOG_UPTIME ||
             group->terms->meaning == LOG_DATE))
            return true;
    return false;
}

static void add_explanation(Scene *scene, Rect rect, View *view, const LogLine *line)
{
    g_autoptr(GArray) groups = groups_of(scene, line);
    Group promoted = {.hue = HUE_METHOD, .id = "log/promoted"};
    if (line->has_promoted && has_meaning(line, LOG_AFTER))
        promoted.text = scene_format(scene, "%" G_GINT64_FORMAT "K", line->promoted / 1024);
    double quote_width = promoted.text ? text_width(FONT_CODE_SMALL, promoted.text) + 1 : 0;
    for (guint i = 0; i < groups->len; i++)
        quote_width =
            MAX(quote_width, text_width(FONT_CODE_SMALL, g_array_index(groups, Group, i).text) + 1);
    quote_width = MIN(quote_width, MIN(WIDEST_QUOTE, rect.width / 2));

    scene_box(scene, "log/explained", rect, STYLE(.fill = COLOUR_CARD, .radius = 6));
    Rect rest = rect_inset(rect, CARD_PADDING, 6);
    scene_begin_viewport(scene, "heap.log_line", rest);
    add_large_line(scene, &rest, line, groups);
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = &g_array_index(groups, Group, i);
        if (!repeats(groups, i))
            add_meaning(scene, &rest, quote_width, group,
                        scene_take(scene, explain_log_terms(line, group->terms, group->count)));
    }
    if (promoted.text)
        add_meaning(scene, &rest, quote_width, &promoted,
                    _("Promoted. The line does not say so: it is what the young generation lost "
                      "and the heap did not."));
    view_end_viewport(view, scene, NULL);
}

static void add_controls(Scene *scene, Rect line, const LogRecord *log, const LogLine *chosen)
{
    const char *const formats[][2] = {{"unified", _("Since Java 9")}, {"java8", _("Java 8")}};
    for (gsize i = 0; i < G_N_ELEMENTS(formats) && log->has_java8; i++)
        add_pill(scene, scene_format(scene, "log/format/%s", formats[i][0]),
                 cut_left(&line, pill_width(formats[i][1]), 5), HUE_NEUTRAL, formats[i][1],
                 log->is_java8 == (i == 1),
                 scene_format(scene, LINK_SET SETTING_HEAP_LOG "=%s", formats[i][0]));
    const char *go = _("Go to This Pause");
    if (chosen->place.collection && line.width >= pill_width(go))
        add_pill(
            scene, "log/go", cut_right(&line, pill_width(go), 0), HUE_HEAP, go, false,
            scene_format(scene, LINK_GO "gc.start#%" G_GINT64_FORMAT, chosen->place.collection));
}

static void add_log_tab(Scene *scene, Rect rect, View *view)
{
    const LogRecord *log = OR_EMPTY(LogRecord, heap_reply(view)->log);
    if (log->lines.count == 0) {
        add_placeholder(scene, "log/none", rect, _("No collection has finished yet."));
        return;
    }
    const LogLine *chosen = chosen_line(view, log);
    if (rect.height < LEAST_TO_EXPLAIN) {
        add_list(scene, rect, log, chosen);
        return;
    }
    add_controls(scene, cut_top(&rect, PILL_HEIGHT, 6), log, chosen);
    double rows = MIN(MAX(floor((rect.height - 290) / LINE_HEIGHT), 3), (double)log->lines.count);
    add_list(scene, cut_top(&rect, rows * LINE_HEIGHT + 4, 6), log, chosen);
    add_explanation(scene, rect, view, chosen);
}

const HeapTab log_tab = {
    .name = "log", .title = N_("Log"), .add = add_log_tab, .least = {660, 340}};
