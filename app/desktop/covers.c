/* Filling the gallery. A lesson's picture is drawn from a real run of it, one lesson at a time and
 * only while the gallery is on screen, and is then kept in the cache. */
#include "app/desktop/tour.h"
#include "app/desktop/workbench.h"

#include "app/program/cache.h"
#include "ui/scene/picture.h"
#include "ui/widgets/canvas.h"

typedef struct {
    Workbench *bench;
    GPtrArray *lessons;
    guint next;
    Theme theme;
    GCancellable *cancellable; /* of the tour under way, or NULL */
} Covers;

static void draw_next(Covers *covers);

static char *cover_path(const Covers *covers, guint index)
{
    const Lesson *lesson = covers->lessons->pdata[index];
    g_autofree char *text = lesson_to_text(lesson);
    g_autofree char *facts =
        g_strdup_printf("%s %d %s %s", JVMSCOPE_VERSION, covers->theme, _("Overview"), text);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, facts, -1);
    return cache_path("covers", name);
}

static void on_arrived(guint index, const Page *page, View *view, gpointer data)
{
    Covers *covers = data;
    double height = (double)PAGE_MIN_WIDTH * GALLERY_PICTURE_HEIGHT / GALLERY_PICTURE_WIDTH;
    g_autoptr(Scene) scene = page_scene(page, view, PAGE_MIN_WIDTH, MAX(height, PAGE_MIN_HEIGHT));
    g_autoptr(GBytes) png =
        scene_to_png(scene, covers->theme, 2.0 * GALLERY_PICTURE_WIDTH / PAGE_MIN_WIDTH);
    g_autofree char *path = cover_path(covers, covers->next), *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    if (picture_save(png, path, NULL))
        gallery_set_picture(window_get_gallery(covers->bench->window), covers->next, path);
}

static void covers_clear(gpointer data)
{
    Covers *covers = data;
    g_clear_pointer(&covers->lessons, g_ptr_array_unref);
}

static void covers_release(gpointer covers)
{
    g_rc_box_release_full(covers, covers_clear);
}

static void on_ended(const GError *error, gpointer data)
{
    Covers *covers = data;
    covers->next += !g_cancellable_is_cancelled(covers->cancellable);
    g_clear_object(&covers->cancellable);
    if (covers->bench)
        draw_next(covers);
    covers_release(covers);
}

static void draw_next(Covers *covers)
{
    static const TourListener listener = {on_arrived, on_ended};
    Gallery *gallery = window_get_gallery(covers->bench->window);
    for (; !covers->cancellable && gtk_widget_get_mapped(GTK_WIDGET(gallery)) &&
           covers->next < covers->lessons->len;
         covers->next++) {
        const Lesson *lesson = covers->lessons->pdata[covers->next];
        g_autofree char *path = cover_path(covers, covers->next);
        if (cache_touch(path))
            continue;
        g_autoptr(Program) current = workbench_snapshot(covers->bench);
        Program *program = program_new(lesson->path);
        program->launch->jdk = g_strdup(current->launch->jdk);
        covers->cancellable = g_cancellable_new();
        tour_start(program, (LessonStop *const *)&lesson->stops->pdata[lesson->cover], 1,
                   covers->cancellable, &listener, g_rc_box_acquire(covers));
        return;
    }
}

static void on_map(Gallery *gallery, Covers *covers)
{
    bool is_first = !covers->lessons;
    if (is_first)
        covers->lessons = lesson_list_bundled();
    if (is_first || (covers->theme != current_theme() && !covers->cancellable)) {
        covers->theme = current_theme();
        covers->next = 0;
    }
    for (guint i = 0; i < covers->lessons->len; i++) {
        const Lesson *lesson = covers->lessons->pdata[i];
        g_autofree char *path = cover_path(covers, i);
        if (is_first)
            gallery_add(gallery, lesson_text(&lesson->topic), lesson_text(&lesson->title),
                        lesson_text(&lesson->summary), lesson->path);
        if (cache_touch(path))
            gallery_set_picture(gallery, i, path);
    }
    draw_next(covers);
}

static void on_unmap(Covers *covers)
{
    g_cancellable_cancel(covers->cancellable);
}

static void on_workbench_gone(GCancellable *lifetime, gpointer data)
{
    Covers *covers = data;
    covers->bench = NULL;
    g_cancellable_cancel(covers->cancellable);
}

void covers_init(Workbench *bench)
{
    Covers *covers = g_rc_box_new0(Covers);
    covers->bench = bench;
    GObject *gallery = G_OBJECT(window_get_gallery(bench->window));
    g_object_set_data_full(gallery, "covers", g_rc_box_acquire(covers), covers_release);
    g_signal_connect_after(gallery, "map", G_CALLBACK(on_map), covers);
    g_signal_connect_swapped(gallery, "unmap", G_CALLBACK(on_unmap), covers);
    g_cancellable_connect(bench->lifetime, G_CALLBACK(on_workbench_gone), covers, covers_release);
}
