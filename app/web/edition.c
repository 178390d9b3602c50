#include "app/web/edition.h"

#include "app/program/json_text.h"
#include "app/web/track.h"
#include "ui/pages/filling.h"
#include "ui/pages/graph/controls.h"
#include "ui/pages/listing.h"
#include "ui/pages/sentence.h"
#include "ui/view/staging.h"

enum {
    LAYOUT_COUNT = 2,
    LISTING_WIDTH = 390,
    LISTING_ROW = 22,
    MOST_LISTED = 60, /* instructions around the one that runs */
};

static const struct {
    const char *name;
    Point size;
    bool is_stacked; /* its areas go one below another, and the scene grows to hold them */
} layouts[LAYOUT_COUNT] = {{"wide", {960, 520}, false}, {"narrow", {420, 520}, true}};

struct Edition {
    Redaction *redaction;
    /* A view remembers where things were drawn, so each layout has its own. */
    View *views[LAYOUT_COUNT];
    Track *pictures[LAYOUT_COUNT], *listing;
    GString *steps, *captions;
};

Edition *edition_new(ElementTable *table, Redaction *redaction, SourceReader sources)
{
    Edition *edition = g_new(Edition, 1);
    *edition = (Edition){.redaction = redaction,
                         .listing = track_new(table),
                         .steps = g_string_new(NULL),
                         .captions = g_string_new(NULL)};
    for (int i = 0; i < LAYOUT_COUNT; i++) {
        edition->pictures[i] = track_new(table);
        edition->views[i] = view_new(NULL, NULL);
        edition->views[i]->sources = sources;
    }
    return edition;
}

void edition_free(Edition *edition)
{
    for (int i = 0; i < LAYOUT_COUNT; i++) {
        track_free(edition->pictures[i]);
        view_free(edition->views[i]);
    }
    track_free(edition->listing);
    g_string_free(edition->steps, TRUE);
    g_string_free(edition->captions, TRUE);
    g_free(edition);
}

View *edition_view(const Edition *edition)
{
    return edition->views[0];
}

/* Filling the views */

/* Consumes the request. The shot owns the reply. */
static Message *ask(const Shot *shot, Request *request, GError **error)
{
    g_autoptr(Request) held = request;
    for (guint i = 0; i < shot->answers->len; i += 2)
        if (RECORDS_EQUAL(Request, (const Request *)shot->answers->pdata[i], request))
            return shot->answers->pdata[i + 1];
    Message *reply = session_call(shot->session, message_ref(request), error);
    if (reply) {
        g_ptr_array_add(shot->answers, g_steal_pointer(&held));
        g_ptr_array_add(shot->answers, reply);
    }
    return reply;
}

static bool ask_overview(View *view, const Shot *shot, GError **error)
{
    g_auto(Arena) scratch = {0};
    OverviewParams parameters = view_overview_parameters(view, shot->page->most_objects, &scratch);
    Overview *overview = ask(shot, QUERY_OVERVIEW(&parameters), error);
    if (!overview)
        return false;
    /* The itinerary's breakpoint is none of the reader's business. */
    StopReason reason = shot->waypoint->overview->reason;
    overview->reason = reason == REASON_BREAKPOINT ? REASON_STEP : reason;
    MESSAGE_REPLACE(&view->overview, overview);
    return true;
}

/* What is staged is found in the overview, and may ask for more of it. */
static bool stage(View *view, const Shot *shot, GError **error)
{
    if (!ask_overview(view, shot, error))
        return false;
    Request *query = staging_query(shot->select);
    const PathsReply *paths = query ? ask(shot, query, error) : NULL;
    view_apply_selector(view, shot->select, paths);
    return paths || !query;
}

static bool fill(View *view, const Shot *shot, GError **error)
{
    bool has_jumped = shot->select || shot->waypoint->follows_gap;
    MESSAGE_REPLACE(&view->previous, has_jumped ? NULL : view->overview);
    if ((shot->select && !stage(view, shot, error)) || !ask_overview(view, shot, error))
        return false;
    Filling filling = {.view = view, .page = shot->page};
    for (Request *query; (query = filling_next_query(&filling));) {
        const Message *reply = ask(shot, query, error);
        if (!reply)
            return false;
        filling_take(&filling, reply);
    }
    view_read_timeline(view, shot->session);
    return true;
}

/* Steps */

/* In a recording they would do nothing, and on a phone they crowd out the title. */
static void hide_graph_buttons(Scene *scene)
{
    for (guint i = 0; i < scene->shapes->len; i++) {
        Shape *shape = scene->shapes->pdata[i];
        if (g_str_has_prefix(shape->id, GRAPH_BUTTON))
            shape->style.fade = 1;
    }
}

static void add_picture(Edition *edition, int layout, const Page *page)
{
    Point size = layouts[layout].size;
    view_set_int(edition->views[layout], SETTING_STACKED, layouts[layout].is_stacked);
    view_set_int(edition->views[layout], SETTING_RECORDED, true);
    Scene *scene = page_scene(page, edition->views[layout], size.x, size.y);
    hide_graph_buttons(scene);
    track_add(edition->pictures[layout], scene, (Rect){0, 0, scene->width, scene->height}, NULL);
}

/* The browser scrolls the listing under a title of its own, so the scene's is cut off. */
static void add_listing(Edition *edition)
{
    View *view = edition_view(edition);
    gsize rows = CLAMP(OR_EMPTY(CodeReply, view->code)->instructions.count, 2, MOST_LISTED);
    Scene *scene = page_scene(&listing_page, view, LISTING_WIDTH, (double)(rows + 2) * LISTING_ROW);
    const Shape *title = scene_find(scene, "listing/title");
    json_add_string(edition->steps, "listing", title->text);
    double top = rect_bottom(title->rect);
    track_add(edition->listing, scene, (Rect){0, top, scene->width, scene->height - top},
              "listing/pc");
}

static char *describe_moment(Moment moment)
{
    g_autofree char *step = format_count(moment.step);
    return moment.substep ? g_strdup_printf(_("step %s, event %d"), step, (int)moment.substep)
                          : g_strdup_printf(_("step %s"), step);
}

static void add_words(Edition *edition, const Shot *shot)
{
    const char *unreached = shot->waypoint->unreached;
    g_autofree char *sentence =
        unreached ? g_strdup_printf(_("The run never reaches the moment “%s”"), unreached)
                  : explain_moment(edition_view(edition));
    g_autofree char *now = describe_moment(shot->waypoint->overview->at);
    json_add_string(edition->steps, "sentence", redact(edition->redaction, sentence));
    json_add_string(edition->steps, "picture", _(shot->page->title));
    json_add_string(edition->steps, "position", now);
    if (shot->waypoint->follows_gap) {
        g_autofree char *before = describe_moment(shot->before);
        g_autofree char *gap =
            g_strdup_printf(_("The recording skips from %s to %s."), before, now);
        json_add_string(edition->steps, "gap", gap);
    }
}

bool edition_add_step(Edition *edition, const Shot *shot, GError **error)
{
    for (int i = 0; i < LAYOUT_COUNT; i++) {
        if (!fill(edition->views[i], shot, error))
            return false;
        add_picture(edition, i, shot->page);
    }
    json_add_raw(edition->steps, NULL, "{");
    add_listing(edition);
    add_words(edition, shot);
    g_string_append_c(edition->steps, '}');
    return true;
}

/* The rest */

static void add_check(GString *json, const Prediction *prediction)
{
    json_add_raw(json, "check", "{");
    json_add_string(json, "pattern", prediction->pattern);
    json_add_string(json, "hint", prediction->hint ?: "");
    json_add_raw(json, "choices", "[");
    for (char **choice = prediction->choices; choice && *choice; choice++)
        json_add_string(json, NULL, *choice);
    g_string_append_c(json, ']');
    json_add_string(json, "right", prediction->right);
    json_add_string(json, "wrong", prediction->wrong);
    json_add_string(json, "told", prediction->told);
    g_string_append_c(json, '}');
}

void edition_add_caption(Edition *edition, const LessonStop *stop, const Reading *answer)
{
    GString *json = edition->captions;
    g_autoptr(Prediction) prediction = prediction_new(stop, answer);
    json_add_raw(json, NULL, "{");
    json_add_string(json, "text", lesson_text(&stop->text));
    json_add_string(json, "question", prediction->text);
    if (prediction->pattern)
        add_check(json, prediction);
    g_string_append_c(json, '}');
}

static void add_labels(GString *json)
{
    const char *const labels[][2] = {
        {"recording", _("Recording")},
        {"about", _("This is a recording of a real run, made with jvmscope. The tabs and buttons "
                    "inside the picture work only in jvmscope itself.")},
        {"keys", _("Step with ← and →, or swipe. Page Up and Page Down go from stop to stop, and "
                   "Space plays.")},
        {"index", _("All lessons")},
        {"source", _("Source")},
        {"noSource", _("There is no source for this moment.")},
        {"console", _("Console")},
        {"earlierOutput", _("Earlier output is left out.")},
        {"previousStop", _("Previous stop (Page Up)")},
        {"nextStop", _("Next stop (Page Down)")},
        {"back", _("Step back (←)")},
        {"forward", _("Step forward (→)")},
        {"play", _("Play or pause (Space)")},
        {"slider", _("Place in the recording")},
        {"events", _("Events")},
        {"eventsHelp", _("Also stop at the events inside a step")},
        {"link", _("Copy a link to this step")},
        {"copied", _("The link is copied")},
        {"check", _("Check")},
    };
    json_add_raw(json, "labels", "{");
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++)
        json_add_string(json, labels[i][0], labels[i][1]);
    g_string_append_c(json, '}');
}

void edition_write(const Edition *edition, GString *json)
{
    add_labels(json);
    json_add_list(json, "steps", edition->steps);
    json_add_list(json, "captions", edition->captions);
    for (int i = 0; i < LAYOUT_COUNT; i++)
        track_write(edition->pictures[i], json, layouts[i].name);
    track_write(edition->listing, json, "listing");
}
