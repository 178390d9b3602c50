#include "app/web/recorder.h"

#include "app/program/json_text.h"
#include "app/web/catalogue.h"
#include "app/web/edition.h"
#include "app/web/highlight.h"
#include "app/web/html.h"
#include "app/web/languages.h"
#include "app/web/transcript.h"
#include "ui/pages/listing.h"

enum {
    STEPS_IN_LESSON = 200, /* shared among its stops, */
    LEAST_BETWEEN = 20,    /* but at least these between two */
    STEPS_IN_STRETCH = 1000,
};

typedef struct {
    Session *session;
    const WebOptions *options;
    const LessonStop *const *stops;
    const Lesson *lesson; /* NULL for a stretch */
    Redaction *redaction;
    ElementTable *table;
    Edition *editions[LANGUAGE_COUNT];

    const Page *page; /* on show */
    Moment before;
    gint64 next_chunk, output_count;
    Catalogue *links, *files;
    GString *steps_json, *files_json, *outputs_json;
} Recorder;

/* A lesson may pass one moment twice. */
static void add_link(Recorder *recorder, const Waypoint *waypoint)
{
    Moment at = waypoint->overview->at;
    g_autoptr(GString) link = g_string_new(NULL);
    bool is_numbered = waypoint->is_stop && recorder->lesson;
    if (is_numbered)
        g_string_printf(link, "stop-%u", waypoint->stop + 1);
    else
        g_string_printf(link, "step-%" G_GINT64_FORMAT, at.step);
    if (!is_numbered && at.substep > 0)
        g_string_append_printf(link, ".%" G_GINT64_FORMAT, at.substep);
    bool is_new;
    catalogue_add(recorder->links, link->str, &is_new);
    if (!is_new)
        g_string_append_printf(link, "-%u", waypoint->stop + 1);
    json_add_string(recorder->steps_json, "link", link->str);
}

static void add_source(Recorder *recorder)
{
    View *view = edition_view(recorder->editions[0]);
    const FrameRecord *frame = view_frame(view);
    const char *const *lines = frame ? view_source(view, &frame->running) : NULL;
    if (!lines || !*lines)
        return;
    bool is_new;
    const char *path = frame->running.source ?: frame->running.class;
    guint file = catalogue_add(recorder->files, path, &is_new);
    if (is_new) {
        g_autofree char *name = g_path_get_basename(path);
        json_add_raw(recorder->files_json, NULL, "{");
        json_add_string(recorder->files_json, "name", name);
        highlight_add_lines(recorder->files_json, "lines", lines);
        g_string_append_c(recorder->files_json, '}');
    }
    json_add_int(recorder->steps_json, "file", file);
    json_add_int(recorder->steps_json, "nextLine", frame->line);
    json_add_int(recorder->steps_json, "markedLine", listing_marked_line(view));
}

static void add_output(Recorder *recorder, const Overview *overview)
{
    recorder->output_count +=
        transcript_add(recorder->outputs_json, recorder->session, overview, &recorder->next_chunk);
    json_add_int(recorder->steps_json, "output", recorder->output_count - 1);
}

/* The steps after a stop keep its page and selection. Those that lead up to the next one after a
 * gap have that one's page. */
static const char *choose_view(Recorder *recorder, const Waypoint *waypoint)
{
    const LessonStop *stop = recorder->stops[waypoint->stop];
    if (waypoint->is_stop) {
        recorder->page = page_find(stop->page);
        return stop->select ?: "";
    }
    const Page *next = page_find(recorder->stops[waypoint->stop + 1]->page);
    if (!waypoint->follows_gap || next == recorder->page)
        return NULL;
    recorder->page = next;
    return "";
}

static bool add_to_editions(Recorder *recorder, const Shot *shot, GError **error)
{
    bool is_added = true;
    for (int i = 0; is_added && i < LANGUAGE_COUNT; i++) {
        language_use(i);
        is_added = edition_add_step(recorder->editions[i], shot, error);
    }
    language_restore();
    return is_added;
}

static void add_caption(Recorder *recorder, const LessonStop *stop, const Reading *answer)
{
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        language_use(i);
        edition_add_caption(recorder->editions[i], stop, answer);
    }
    language_restore();
}

/* A caption has to wait for the next stop, which answers its question. */
static bool add_captions(Recorder *recorder, const Waypoint *waypoint, GError **error)
{
    guint reached = waypoint->stop;
    const char *subject =
        waypoint->unreached ? NULL : prediction_answered_at(recorder->lesson, reached);
    g_autoptr(Reading) answer = subject ? subject_read(recorder->session, subject, error) : NULL;
    if (reached > 0)
        add_caption(recorder, recorder->stops[reached - 1], answer);
    if (reached + 1 == recorder->lesson->stops->len)
        add_caption(recorder, recorder->stops[reached], NULL);
    return answer || !subject;
}

static bool record_step(const Waypoint *waypoint, gpointer data, GError **error)
{
    Recorder *recorder = data;
    const Overview *overview = waypoint->overview;
    g_autoptr(GPtrArray) answers = g_ptr_array_new_with_free_func(message_unref);
    const char *select = choose_view(recorder, waypoint);
    Shot shot = {waypoint, recorder->before, recorder->page, select, recorder->session, answers};
    if (!add_to_editions(recorder, &shot, error))
        return false;
    if (waypoint->is_stop && recorder->lesson && !add_captions(recorder, waypoint, error))
        return false;
    recorder->before = overview->at;

    GString *json = recorder->steps_json;
    json_add_raw(json, NULL, "{");
    json_add_string(json, "kind", waypoint->is_stop ? "stop" : overview->event ? "event" : "step");
    json_add_int(json, "stop", waypoint->stop);
    add_link(recorder, waypoint);
    add_source(recorder);
    add_output(recorder, overview);
    g_string_append_c(json, '}');
    recorder->options->progress(waypoint->progress, recorder->options->data);
    return true;
}

static char *title_of(const Build *build)
{
    if (build->lesson)
        return g_strdup(lesson_text(&build->lesson->title));
    /* A jar or a module has no main name, and its path is not to be told. */
    return g_filename_display_basename(build->main_name ?: build->launch->program);
}

static GBytes *write_page(const Recorder *recorder, const Build *build)
{
    g_autoptr(GString) json = g_string_new("{");
    json_add_raw(json, "hasIndex", recorder->options->has_index ? "true" : "false");
    json_add_list(json, "steps", recorder->steps_json);
    json_add_list(json, "files", recorder->files_json);
    json_add_list(json, "outputs", recorder->outputs_json);
    element_table_write(recorder->table, json);
    json_add_raw(json, "editions", "[");
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        language_use(i);
        g_autofree char *title = title_of(build);
        json_add_raw(json, NULL, "{");
        json_add_string(json, "title", title);
        edition_write(recorder->editions[i], json);
        g_string_append_c(json, '}');
    }
    g_string_append(json, "]}");
    language_restore();
    g_autofree char *title = title_of(build);
    return html_player(title, element_table_styles(recorder->table), json);
}

static char *read_source(const char *class, const char *source, gpointer build)
{
    return build_find_source(build, class, source, NULL);
}

static void recorder_init(Recorder *recorder, Build *build)
{
    recorder->redaction = redaction_new(build->launch);
    recorder->table = element_table_new(recorder->redaction);
    for (int i = 0; i < LANGUAGE_COUNT; i++)
        recorder->editions[i] =
            edition_new(recorder->table, recorder->redaction, (SourceReader){read_source, build});
    recorder->links = catalogue_new();
    recorder->files = catalogue_new();
    recorder->next_chunk = -1;
    recorder->steps_json = g_string_new(NULL);
    recorder->files_json = g_string_new(NULL);
    recorder->outputs_json = g_string_new(NULL);
}

static void recorder_clear(Recorder *recorder)
{
    for (int i = 0; i < LANGUAGE_COUNT; i++)
        edition_free(recorder->editions[i]);
    element_table_free(recorder->table);
    redaction_free(recorder->redaction);
    g_hash_table_unref(recorder->links);
    g_hash_table_unref(recorder->files);
    g_string_free(recorder->steps_json, TRUE);
    g_string_free(recorder->files_json, TRUE);
    g_string_free(recorder->outputs_json, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recorder, recorder_clear)

/* A stretch is recorded as a lesson of two stops without captions. */
static Lesson *lesson_of_stretch(const WebOptions *options)
{
    Lesson *lesson = lesson_new();
    lesson_add_stop(lesson, options->from, options->page)->select = g_strdup(options->select);
    lesson_add_stop(lesson, options->to ?: "end", options->page)->select =
        g_strdup(options->select);
    return lesson;
}

GBytes *web_record(Session *session, Build *build, const WebOptions *options, GError **error)
{
    g_autoptr(Lesson) stretch = options->from || options->to ? lesson_of_stretch(options) : NULL;
    const GPtrArray *stops = (stretch ?: build->lesson)->stops;
    g_auto(Recorder) recorder = {.session = session,
                                 .options = options,
                                 .stops = (const LessonStop *const *)stops->pdata,
                                 .lesson = stretch ? NULL : build->lesson};
    recorder_init(&recorder, build);

    g_autofree const char **moments = g_new(const char *, stops->len);
    for (guint i = 0; i < stops->len; i++)
        moments[i] = recorder.stops[i]->moment;
    guint usual =
        stretch ? STEPS_IN_STRETCH : MAX(STEPS_IN_LESSON / MAX(stops->len - 1, 1), LEAST_BETWEEN);
    Itinerary itinerary = {.stops = moments,
                           .stop_count = stops->len,
                           .most_between = options->most_between ?: usual,
                           .must_advance = stretch != NULL,
                           .visit = record_step,
                           .data = &recorder};
    return itinerary_follow(&itinerary, session, error) ? write_page(&recorder, build) : NULL;
}
