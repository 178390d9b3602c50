/* The one selection that all pages share, and the thread and frame that follow from it. */
#include "ui/view/view.h"

void view_select(View *view, const char *link)
{
    char *selection = g_strdup(link);
    g_free(view->selection);
    view->selection = selection;
}

bool view_is_selected(const View *view, const char *link)
{
    const char *rest = link ? link_argument(view->selection, link) : NULL;
    return rest && (*rest == '\0' || *rest == '/');
}

char *view_selected(const View *view, const char *prefix)
{
    const char *rest = link_argument(view->selection, prefix);
    return rest ? g_strndup(rest, strcspn(rest, "/")) : NULL;
}

gint64 view_selected_object(const View *view)
{
    const char *id = link_argument(view->selection, "object:");
    return id ? g_ascii_strtoll(id, NULL, 10) : 0;
}

GVariant *view_thread(const View *view)
{
    const char *name = link_argument(view->selection, "thread:");
    const char *frame = link_argument(view->selection, "frame:");
    FOR_EACH_ITEM(thread, view->overview, "threads")
        if ((name && record_is(thread, "name", name)) ||
            (frame && record_int(thread, "id", -1) == g_ascii_strtoll(frame, NULL, 10)))
            return g_variant_ref(thread);
    return item_with_id(view->overview, "threads", record_int(view->overview, "thread", -1));
}

char *frame_link(GVariant *thread, gsize index)
{
    gint64 depth = record_int(thread, "depth", (gint64)item_count(thread, "frames"));
    return g_strdup_printf("frame:%" G_GINT64_FORMAT ":%" G_GINT64_FORMAT,
                           record_int(thread, "id", 0), depth - 1 - (gint64)index);
}

static int compare_slots(gconstpointer a, gconstpointer b)
{
    return (int)(record_int(*(GVariant *const *)a, "slot", 0) -
                 record_int(*(GVariant *const *)b, "slot", 0));
}

GPtrArray *frame_slots(GVariant *frame)
{
    GPtrArray *slots = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    FOR_EACH_ITEM(local, frame, "locals")
        g_ptr_array_add(slots, g_variant_ref(local));
    FOR_EACH_ITEM(temporary, frame, "temporaries")
        g_ptr_array_add(slots, g_variant_ref(temporary));
    g_ptr_array_sort(slots, compare_slots);
    return slots;
}

GVariant *view_frame(const View *view)
{
    g_autoptr(GVariant) thread = view_thread(view);
    FOR_EACH_ITEM(frame, thread, "frames") {
        g_autofree char *link = frame_link(thread, frame_index);
        if (view_is_selected(view, link))
            return g_variant_ref(frame);
    }
    FOR_EACH_ITEM(frame, thread, "frames")
        if (!record_bool(frame, "native") &&
            (!record_bool(frame, "library") || view_flag(view, "library")))
            return g_variant_ref(frame);
    return NULL;
}
