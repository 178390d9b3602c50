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
    const char *id = link_argument(view->selection, LINK_OBJECT);
    return id ? g_ascii_strtoll(id, NULL, 10) : 0;
}

const ThreadRecord *view_thread(const View *view)
{
    const Overview *overview = OR_EMPTY(Overview, view->overview);
    const char *name = link_argument(view->selection, LINK_THREAD);
    const char *frame = link_argument(view->selection, LINK_FRAME);
    FOR_EACH_ITEM(thread, overview->threads)
        if (text_is(name, thread->name) ||
            (frame && thread->id == g_ascii_strtoll(frame, NULL, 10)))
            return thread;
    return LIST_WITH_ID(overview->threads, overview->thread);
}

char *frame_link(const ThreadRecord *thread, gsize index)
{
    gint64 depth = thread->depth;
    return g_strdup_printf(LINK_FRAME "%" G_GINT64_FORMAT ":%" G_GINT64_FORMAT, thread->id,
                           depth - 1 - (gint64)index);
}

static int compare_slots(gconstpointer a, gconstpointer b)
{
    return (int)((*(const LocalRecord *const *)a)->slot - (*(const LocalRecord *const *)b)->slot);
}

GPtrArray *frame_slots(const FrameRecord *frame)
{
    GPtrArray *slots = g_ptr_array_new();
    FOR_EACH_ITEM(local, frame->locals)
        g_ptr_array_add(slots, (gpointer)local);
    FOR_EACH_ITEM(temporary, frame->temporaries)
        g_ptr_array_add(slots, (gpointer)temporary);
    g_ptr_array_sort(slots, compare_slots);
    return slots;
}

const FrameRecord *view_frame(const View *view)
{
    const ThreadRecord *thread = OR_EMPTY(ThreadRecord, view_thread(view));
    FOR_EACH_ITEM(frame, thread->frames) {
        g_autofree char *link = frame_link(thread, frame_index);
        if (view_is_selected(view, link))
            return frame;
    }
    FOR_EACH_ITEM(frame, thread->frames)
        if (!frame->native && (!frame->library || view_flag(view, SETTING_LIBRARY)))
            return frame;
    return NULL;
}

FrameChoice view_frame_choice(const View *view)
{
    const ThreadRecord *thread = view_thread(view);
    const FrameRecord *frame = view_frame(view);
    return (FrameChoice){.thread = thread ? thread->id : 0,
                         .depth = frame ? thread->depth - (frame - thread->frames.items) : 0};
}
