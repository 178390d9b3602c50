#include "app/commands/export_web.h"

#include "app/commands/commands.h"
#include "app/program/folder.h"
#include "app/program/paths.h"
#include "app/web/languages.h"
#include "app/web/recorder.h"
#include "app/web/site.h"
#include "ui/scene/picture.h"

#include <glib/gi18n.h>
#include <unistd.h>

enum {
    MOST_STEPS = 20000
};

typedef struct {
    WebOptions options;
    FILE *progress_file;
    guint pages_done, page_count;
    int percent;
} WebExport;

/* A terminal shows it on a line that whatever is printed next overwrites. */
static void show_progress(double fraction, gpointer data)
{
    WebExport *export = data;
    int percent = (int)(100 * (export->pages_done + fraction) / export->page_count);
    if (percent == export->percent)
        return;
    export->percent = percent;
    if (export->progress_file) {
        (void)fprintf(export->progress_file, "%d\n", percent);
        (void)fflush(export->progress_file);
    } else if (isatty(STDERR_FILENO)) {
        g_printerr(percent < 100 ? "%3d%%\r" : "    \r", percent);
    }
}

static bool export_begin(WebExport *export, const WebExportWords *words, GError **error)
{
    guint64 steps = 0;
    if (words->steps &&
        !g_ascii_string_to_unsigned(words->steps, 10, 1, MOST_STEPS, &steps, NULL)) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_USAGE,
                    _("--steps takes a number from 1 to %d"), MOST_STEPS);
        return false;
    }
    export->page_count = 1;
    export->options = (WebOptions){.from = words->from,
                                   .to = words->to,
                                   .page = words->page,
                                   .select = words->select,
                                   .most_between = (guint)steps,
                                   .progress = show_progress,
                                   .data = export};
    export->progress_file = words->progress_file ? fopen(words->progress_file, "we") : NULL;
    command_leave_c_locale();
    language_restore();
    return true;
}

static void export_clear(WebExport *export)
{
    if (export->progress_file)
        (void)fclose(export->progress_file);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebExport, export_clear)

/* A lesson brings its own input. Any other program may be typed to, as it would be when run. */
static bool export_page(const Program *program, WebOptions options, const char *path,
                        GError **error)
{
    g_autoptr(Build) build = command_build(program, error);
    if (!build)
        return false;
    if (!options.to && (!build->lesson || build->lesson->stops->len == 0 || options.from))
        options.to = "end";
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(Session) session =
        session_new(engine, build->launch, build->lesson ? SESSION_CONSOLE : SESSION_ECHO, error);
    if (session && build->lesson)
        session_send_input(session, NULL);
    g_autoptr(GBytes) page = session ? web_record(session, build, &options, error) : NULL;
    if (session)
        session_close(session);
    return page && picture_save(page, path, error);
}

static int export_single_page(const Program *program, const WebExportWords *words)
{
    g_autoptr(GError) error = NULL;
    g_auto(WebExport) export = {0};
    return export_begin(&export, words, &error) &&
                   export_page(program, export.options, words->output, &error)
               ? EXIT_SUCCESS
               : command_fail(error);
}

static bool export_site_page(const Program *folder, const SitePage *page, const WebExport *export,
                             const char *output, GError **error)
{
    g_autoptr(Program) program = program_copy(folder);
    g_free(program->launch->program);
    program->launch->program = g_strdup(page->lesson->path);
    g_autofree char *path = g_build_filename(output, page->file_name, NULL);
    if (export_page(program, export->options, path, error))
        return true;
    g_prefix_error(error, "%s: ", page->lesson->path);
    return false;
}

/* A lesson that fails is reported and left out, so that it does not hold up the others. */
static int export_site(const Program *program, const WebExportWords *words)
{
    g_autoptr(GError) error = NULL;
    g_auto(WebExport) export = {0};
    g_autoptr(GArray) pages = export_begin(&export, words, &error)
                                  ? site_list_pages(program->launch->program, &error)
                                  : NULL;
    g_autoptr(GFile) folder = g_file_new_for_path(words->output);
    if (!pages || !(g_file_test(words->output, G_FILE_TEST_IS_DIR) ||
                    g_file_make_directory_with_parents(folder, NULL, &error)))
        return command_fail(error);

    int status = EXIT_SUCCESS;
    export.options.has_index = true;
    export.page_count = pages->len;
    for (guint i = 0; i < pages->len; export.pages_done++) {
        g_autoptr(GError) failure = NULL;
        if (export_site_page(program, &g_array_index(pages, SitePage, i), &export, words->output,
                             &failure)) {
            i++;
        } else {
            status = command_fail(failure);
            g_array_remove_index(pages, i);
        }
    }
    g_autoptr(GBytes) index = site_index(pages);
    g_autofree char *path = g_build_filename(words->output, "index.html", NULL);
    return picture_save(index, path, &error) ? status : command_fail(error);
}

int export_web(const Program *program, const WebExportWords *words)
{
    const char *source = program->launch->program;
    bool is_page = file_has_ending(words->output, "html|htm");
    if (!is_page && !(words->output && source && g_file_test(source, G_FILE_TEST_IS_DIR)))
        return command_fail_usage(_("name a .svg, .png, .pdf or .html file with -o"));
    if (words->has_picture_options)
        return command_fail_usage(
            _("--at and --size are for pictures; a web page takes --from and --to"));
    return is_page ? export_single_page(program, words) : export_site(program, words);
}
