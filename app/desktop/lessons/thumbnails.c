#include "app/desktop/lessons/thumbnails.h"

#include "app/desktop/lessons/stop_capture.h"
#include "app/program/cache.h"
#include "app/program/paths.h"
#include "app/program/stamp.h"
#include "ui/scene/picture.h"
#include "ui/widgets/canvas.h"

typedef struct {
    WindowContext *context;
    GPtrArray *lessons;
    guint next;
    Theme theme;
    GCancellable *cancellable; /* of the capture under way, or NULL */
} Thumbnails;

static void draw_next(Thumbnails *thumbnails);

/* The engine and the window make the picture, and two builds may have one version number. */
static char *thumbnail_path(const Thumbnails *thumbnails, guint index)
{
    const Lesson *lesson = thumbnails->lessons->pdata[index];
    g_autofree char *text = lesson_to_text(lesson);
    g_autofree char *facts = g_strdup_printf("%d %s %s", thumbnails->theme, _("Overview"), text);
    g_autofree char *engine = paths_locate(PATH_ENGINE), *window = paths_locate(PATH_WINDOW);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    stamp_word(sum, facts);
    stamp_file(sum, engine);
    stamp_file(sum, window);
    return cache_path("covers", g_checksum_get_string(sum));
}

static void on_arrived(guint index, const Page *page, View *view, const Reading *reading,
                       gpointer data)
{
    Thumbnails *thumbnails = data;
    if (!view)
        return;
    double height = (double)PAGE_MIN_WIDTH * GALLERY_PICTURE_HEIGHT / GALLERY_PICTURE_WIDTH;
    g_autoptr(Scene) scene = page_scene(page, view, PAGE_MIN_WIDTH, MAX(height, PAGE_MIN_HEIGHT));
    g_autoptr(GBytes) png =
        scene_to_png(scene, thumbnails->theme, 2.0 * GALLERY_PICTURE_WIDTH / PAGE_MIN_WIDTH);
    g_autofree char *path = thumbnail_path(thumbnails, thumbnails->next),
                    *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    if (picture_save(png, path, NULL))
        gallery_set_picture(window_get_gallery(thumbnails->context->window), thumbnails->next,
                            path);
}

static void thumbnails_clear(gpointer data)
{
    Thumbnails *thumbnails = data;
    g_clear_pointer(&thumbnails->lessons, g_ptr_array_unref);
}

static void thumbnails_release(gpointer thumbnails)
{
    g_rc_box_release_full(thumbnails, thumbnails_clear);
}

static void on_ended(const GError *error, gpointer data)
{
    Thumbnails *thumbnails = data;
    thumbnails->next += !g_cancellable_is_cancelled(thumbnails->cancellable);
    g_clear_object(&thumbnails->cancellable);
    if (thumbnails->context)
        draw_next(thumbnails);
    thumbnails_release(thumbnails);
}

static void draw_next(Thumbnails *thumbnails)
{
    static const StopCaptureListener listener = {on_arrived, on_ended};
    Gallery *gallery = window_get_gallery(thumbnails->context->window);
    for (; !thumbnails->cancellable && gtk_widget_get_mapped(GTK_WIDGET(gallery)) &&
           thumbnails->next < thumbnails->lessons->len;
         thumbnails->next++) {
        const Lesson *lesson = thumbnails->lessons->pdata[thumbnails->next];
        g_autofree char *path = thumbnail_path(thumbnails, thumbnails->next);
        if (cache_touch(path))
            continue;
        g_autoptr(Program) current = context_snapshot(thumbnails->context);
        Program *program = program_new(lesson->path);
        program->launch->jdk = g_strdup(current->launch->jdk);
        thumbnails->cancellable = g_cancellable_new();
        stop_capture_start(program, (LessonStop *const *)&lesson->stops->pdata[lesson->cover], 1,
                           thumbnails->cancellable, &listener, g_rc_box_acquire(thumbnails));
        return;
    }
}

static void on_map(Gallery *gallery, Thumbnails *thumbnails)
{
    bool is_first = !thumbnails->lessons;
    if (is_first)
        thumbnails->lessons = lesson_list_bundled();
    if (is_first || (thumbnails->theme != current_theme() && !thumbnails->cancellable)) {
        thumbnails->theme = current_theme();
        thumbnails->next = 0;
    }
    for (guint i = 0; i < thumbnails->lessons->len; i++) {
        const Lesson *lesson = thumbnails->lessons->pdata[i];
        g_autofree char *path = thumbnail_path(thumbnails, i);
        if (is_first)
            gallery_add(gallery, lesson_text(&lesson->topic), lesson_text(&lesson->title),
                        lesson_text(&lesson->summary), lesson->path);
        if (cache_touch(path))
            gallery_set_picture(gallery, i, path);
    }
    draw_next(thumbnails);
}

static void on_unmap(Thumbnails *thumbnails)
{
    g_cancellable_cancel(thumbnails->cancellable);
}

static void on_context_gone(GCancellable *lifetime, gpointer data)
{
    Thumbnails *thumbnails = data;
    thumbnails->context = NULL;
    g_cancellable_cancel(thumbnails->cancellable);
}

void thumbnails_init(WindowContext *context)
{
    Thumbnails *thumbnails = g_rc_box_new0(Thumbnails);
    thumbnails->context = context;
    GObject *gallery = G_OBJECT(window_get_gallery(context->window));
    g_object_set_data_full(gallery, "covers", g_rc_box_acquire(thumbnails), thumbnails_release);
    g_signal_connect_after(gallery, "map", G_CALLBACK(on_map), thumbnails);
    g_signal_connect_swapped(gallery, "unmap", G_CALLBACK(on_unmap), thumbnails);
    g_cancellable_connect(context->lifetime, G_CALLBACK(on_context_gone), thumbnails,
                          thumbnails_release);
}
