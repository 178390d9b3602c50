#include "ui/export.h"
#include "app/commands/commands.h"
#include "app/commands/slides.h"
#include "app/program/folder.h"
#include "app/program/paths.h"
#include "ui/scene/picture.h"

#include <glib/gi18n.h>

typedef struct {
    const char *moment;
    const char *page;
    const char *select;
    const char *output;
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
    return view && export_save(page, view, options->output, error);
}

static Scene *draw_stop(Session *session, Build *build, guint index, GError **error)
{
    const Lesson *lesson = build->lesson;
    const LessonStop *stop = lesson->stops->pdata[index];
    const Page *page = export_find_page(stop->page, error);
    g_autoptr(View) view =
        page ? visit(session, build, stop->moment, page, stop->select, error) : NULL;
    return view ? slide_of_stop(lesson, index, page, view) : NULL;
}

static bool export_slides(Session *session, Build *build, const char *path, GError **error)
{
    g_autoptr(GPtrArray) slides = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free);
    for (guint i = 0; i < build->lesson->stops->len; i++) {
        Scene *slide = draw_stop(session, build, i, error);
        if (!slide)
            return false;
        g_ptr_array_add(slides, slide);
    }
    g_autoptr(GBytes) pdf =
        scenes_to_pdf((const Scene *const *)slides->pdata, slides->len, THEME_LIGHT);
    return picture_save(pdf, path, error);
}

int command_export(const char *const *words)
{
    ExportOptions options = {.page = "overview"};
    const CommandOption own[] = {{"--at", &options.moment},
                                 {"--page", &options.page},
                                 {"--select", &options.select},
                                 {"-o", &options.output},
                                 {NULL, NULL}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = options_parse(words, own, &error);
    if (!program || !export_find_page(options.page, &error))
        return command_fail(error);
    if (!file_has_ending(options.output, "svg|png|pdf"))
        return command_fail_usage(_("name a .svg, .png or .pdf file with -o"));
    g_autoptr(Build) build = command_build(program, &error);
    if (!build)
        return command_fail(error);
    if (!options.moment &&
        !(build->lesson && build->lesson->stops->len > 0 && file_has_ending(options.output, "pdf")))
        return command_fail_usage(_("say when to look, for example --at Main.java:12 or --at end"));

    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(Session) session =
        session_new(engine, build->launch, options.moment ? SESSION_INHERIT : SESSION_ECHO, &error);
    bool exported =
        session && (options.moment ? export_moment(session, build, &options, &error)
                                   : export_slides(session, build, options.output, &error));
    return exported ? EXIT_SUCCESS : command_fail(error);
}
