#include "ui/export.h"
#include "app/commands/commands.h"
#include "app/commands/export_web.h"
#include "app/commands/slides.h"
#include "app/program/folder.h"
#include "app/program/paths.h"
#include "app/questions/prediction.h"
#include "ui/scene/picture.h"

#include <glib/gi18n.h>

typedef struct {
    const char *moment;
    const char *page;
    const char *select;
    const char *output;
    const char *answers;
    const char *size_text;
    Point size; /* 0 without --size */
} ExportOptions;

static char *read_source(const char *class, const char *source, gpointer build)
{
    return build_find_source(build, class, source, NULL);
}

static View *visit(Session *session, Build *build, const char *moment, const Page *page,
                   const char *select, GError **error)
{
    g_autoptr(Overview) arrival = session_call(session, request_go(moment), error);
    View *view = arrival ? export_fetch(session, page, select, error) : NULL;
    if (view)
        view->sources = (SourceReader){read_source, build};
    return view;
}

static bool export_moment(Session *session, Build *build, const ExportOptions *options,
                          GError **error)
{
    const Page *page = page_find(options->page);
    g_autoptr(View) view = visit(session, build, options->moment, page, options->select, error);
    if (!view)
        return false;
    /* What follows a question mark only sets up the page. */
    int name_length = options->select ? (int)strcspn(options->select, "?") : 0;
    if (name_length > 0 && !view->selection)
        g_printerr(_("jvmscope: nothing is selected, since there is no “%.*s” at that moment\n"),
                   name_length, options->select);
    g_autoptr(Scene) scene = options->size_text ? export_scene(page, view, options->size)
                                                : export_whole_scene(session, page, view, error);
    double png_scale = options->size_text ? 1 : PNG_FILE_SCALE;
    if (!scene || !scene_save(scene, THEME_LIGHT, png_scale, options->output, error))
        return false;
    if (scene_is_cropped(scene))
        g_printerr(_("jvmscope: at %d×%d, part of the page is out of view\n"), (int)scene->width,
                   (int)scene->height);
    return true;
}

static Session *start_run(const Build *build, bool is_for_moment, GError **error)
{
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    return session_new(engine, build->launch, is_for_moment ? SESSION_INHERIT : SESSION_ECHO,
                       error);
}

static bool draw_stop(Session *session, Build *build, Deck *deck, guint index, GError **error)
{
    const LessonStop *stop = build->lesson->stops->pdata[index];
    const Page *page = export_find_page(stop->page, error);
    g_autoptr(View) view =
        page ? visit(session, build, stop->moment, page, stop->select, error) : NULL;
    const char *subject = deck->answers_path ? prediction_answered_at(build->lesson, index) : NULL;
    g_autoptr(Reading) reading = view && subject ? subject_read(session, subject, error) : NULL;
    if (!view || (subject && !reading))
        return false;
    deck_add_stop(deck, index, page, view, reading);
    return true;
}

/* A stop that history has lost is found again by a new run. */
static bool add_stop(Session **session, Build *build, Deck *deck, guint index, GError **error)
{
    g_autoptr(GError) failure = NULL;
    draw_stop(*session, build, deck, index, &failure);
    if (g_error_matches(failure, SESSION_ERROR, SESSION_ERROR_DROPPED)) {
        g_clear_error(&failure);
        g_clear_object(session);
        *session = start_run(build, false, &failure);
        if (*session)
            draw_stop(*session, build, deck, index, &failure);
    }
    if (g_error_matches(failure, SESSION_ERROR, SESSION_ERROR_NOT_REACHED)) {
        deck_add_stop(deck, index, NULL, NULL, NULL);
    } else if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    return true;
}

static bool export_slides(Session **session, Build *build, const ExportOptions *options,
                          GError **error)
{
    g_autoptr(Deck) deck = deck_new(build->lesson, options->size_text ? options->size : SLIDE_SIZE,
                                    options->output, options->answers, error);
    if (!deck)
        return false;
    for (guint i = 0; i < build->lesson->stops->len; i++)
        if (!add_stop(session, build, deck, i, error))
            return false;
    if (!deck_save(deck, error))
        return false;
    g_autofree char *warning = deck_warning(deck);
    if (warning)
        g_printerr("jvmscope: %s\n", warning);
    if (deck->cropped->len)
        g_printerr(_("jvmscope: part of the page is out of view on these slides: %s\n"),
                   deck->cropped->str);
    return true;
}

static bool parse_size(const char *text, Point *size)
{
    g_auto(GStrv) sides = g_strsplit(text, "x", 2);
    guint64 width, height;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[0], 10, EXPORT_SMALLEST, EXPORT_LARGEST, &width, NULL) ||
        !g_ascii_string_to_unsigned(sides[1], 10, EXPORT_SMALLEST, EXPORT_LARGEST, &height, NULL))
        return false;
    *size = (Point){(double)width, (double)height};
    return true;
}

int command_export(const char *const *words)
{
    ExportOptions options = {.page = "overview"};
    WebExportWords web = {0};
    const CommandOption own[] = {
        {"--at", &options.moment},
        {"--page", &options.page},
        {"--select", &options.select},
        {"--size", &options.size_text},
        {"--from", &web.from},
        {"--to", &web.to},
        {"--steps", &web.steps},
        {"--progress", &web.progress_file},
        {"--answers", &options.answers},
        {"-o", &options.output},
        {NULL, NULL},
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = options_parse(words, own, &error);
    if (!program || !export_find_page(options.page, &error))
        return command_fail(error);
    if (options.answers && (options.moment || !file_has_ending(options.output, "pdf") ||
                            !file_has_ending(options.answers, "pdf")))
        return command_fail_usage(
            _("a worksheet is made with -o SHEET.pdf --answers ANSWERS.pdf LESSON"));
    if (!file_has_ending(options.output, "svg|png|pdf")) {
        web.page = options.page;
        web.select = options.select;
        web.output = options.output;
        web.has_picture_options = options.moment || options.size_text;
        return export_web(program, &web);
    }
    if (web.from || web.to || web.steps)
        return command_fail_usage(_("--from, --to and --steps are for a web page: -o FILE.html"));
    if (options.size_text && !parse_size(options.size_text, &options.size)) {
        g_autofree char *message =
            g_strdup_printf(_("--size takes a width and a height from %d to %d, such as 1280x720"),
                            EXPORT_SMALLEST, EXPORT_LARGEST);
        return command_fail_usage(message);
    }
    g_autoptr(Build) build = command_build(program, &error);
    if (!build)
        return command_fail(error);
    if (!options.moment &&
        !(build->lesson && build->lesson->stops->len > 0 && file_has_ending(options.output, "pdf")))
        return command_fail_usage(_("say when to look, for example --at Main.java:12 or --at end"));

    g_autoptr(Session) session = start_run(build, options.moment != NULL, &error);
    bool exported = session && (options.moment ? export_moment(session, build, &options, &error)
                                               : export_slides(&session, build, &options, &error));
    return exported ? EXIT_SUCCESS : command_fail(error);
}
