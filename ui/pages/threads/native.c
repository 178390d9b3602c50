/* A thread's native method stack, and what the program holds outside the heap. */
#include "ui/pages/threads/areas.h"
#include "ui/words/names.h"

enum {
    CAPTION = 18,
    MOST_JNI_CALLS = 8,
};

/* "sum(3, 4)": the arguments are the native frame's locals. */
static const char *call_text(Scene *scene, const View *view, const NativeFrame *frame)
{
    GString *text = g_string_new(frame->method);
    g_string_append_c(text, '(');
    FOR_EACH_ITEM(local, frame->locals) {
        Value value = local->value;
        g_autofree char *argument = value_title(value);
        if (!text_is(local->name, "this"))
            g_string_append_printf(text, "%s%s", text->str[text->len - 1] == '(' ? "" : ", ",
                                   argument);
    }
    g_string_append_c(text, ')');
    return scene_take(scene, g_string_free(text, false));
}

/* The latest `rows` of the JNI calls that it has made, the last one highlighted. */
static void add_jni_calls(Scene *scene, Rect rest, const char *id, const NativeFrame *frame,
                          gsize rows)
{
    gsize count = frame->jni_calls.count;
    gint64 first_number = frame->jni_call_count - (gint64)count + 1;
    FOR_EACH_ITEM(call, frame->jni_calls) {
        if (call_index + rows < count)
            continue;
        gint64 number = first_number + (gint64)call_index;
        const char *subject = call->subject ?: "";
        const char *label = scene_format(scene, "%" G_GINT64_FORMAT " %s", number, call->function);
        add_row(scene, &rest,
                (Row){.id = scene_format(scene, "%s/jni:%" G_GINT64_FORMAT, id, number),
                      .label = label,
                      .value = subject,
                      .tooltip = scene_format(scene, "%s %s", label, subject),
                      .prose = true,
                      .changed = call_index + 1 == count});
    }
}

/* Only the innermost native frame lists its JNI calls, in at most two thirds of the room. */
static gsize jni_rows(const NativeFrame *frame, gsize index, double room)
{
    gsize fitting = CLAMP((int)((room * 2 / 3 - card_height(0)) / ROW_HEIGHT), 1, MOST_JNI_CALLS);
    return index == 0 ? MIN(frame->jni_calls.count, fitting) : 0;
}

void add_native_stack_of(Scene *scene, Rect *rest, double room, const View *view,
                         const ThreadColumn *column)
{
    const char *id = thread_part(scene, column, "native");
    gint64 depth = column->native_depth;
    double height = CAPTION;
    gsize shown = 0;
    FOR_EACH_ITEM(frame, column->native_frames) {
        double more = card_height((int)jni_rows(frame, frame_index, room)) + 3;
        if (frame_index == 0 || (frame_index == shown && height + more < room)) {
            height += more;
            shown++;
        }
    }
    Rect strip = cut_bottom(rest, height, 4), caption = cut_top(&strip, CAPTION, 3);
    const char *title = _("Native method stack");
    scene_text(scene, id, cut_left(&caption, text_width(FONT_LABEL, title), GAP),
               STYLE(.fill = COLOUR_DIM, .font = FONT_LABEL), title);
    scene_text(scene, NULL, caption,
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_RIGHT),
               depth ? scene_format(scene, _("depth %s"), scene_count(scene, depth)) : _("empty"));

    for (gsize i = 0; i < shown; i++) {
        const NativeFrame *frame = &column->native_frames.items[i];
        gsize rows = jni_rows(frame, i, room);
        const char *frame_id = scene_format(scene, "%s:%d", id, (int)(depth - (gint64)i));
        const char *call = call_text(scene, view, frame);
        const char *file = frame->file ?: _("the VM's own");
        Rect inside = add_card(scene, cut_top(&strip, card_height((int)rows), 3),
                               (Card){.id = frame_id,
                                      .hue = frame->library ? HUE_NEUTRAL : HUE_ENGINE,
                                      .title = call,
                                      .note = file,
                                      .tooltip = scene_format(scene, "%s · %s", call, file)});
        add_jni_calls(scene, inside, frame_id, frame, rows);
    }
}

static bool is_used(const NativeMemory *native)
{
    return native->libraries.count || native->direct_buffers || native->unsafe_bytes;
}

double native_area_height(const View *view)
{
    const NativeMemory *native = &threads_reply(view)->native;
    if (!is_used(native))
        return AREA_HEADER + 2;
    return AREA_HEADER + (double)(5 + native->makers.count) * ROW_HEIGHT + AREA_PADDING;
}

static void add_global_references(Scene *scene, Rect *rest, const NativeMemory *native)
{
    add_fact(scene, rest, "native/globals", _("JNI global references"),
             scene_count(scene, native->global_references));
    FOR_EACH_ITEM(maker, native->makers)
        add_fact(
            scene, rest, scene_format(scene, "native/maker:%d", (int)maker->method_id),
            scene_format(scene, _("  made by %s"), maker->library ? "JNI_OnLoad" : maker->method),
            scene_count(scene, maker->count));
    add_fact(scene, rest, "native/weak", _("JNI weak references"),
             scene_count(scene, native->weak_references));
}

void add_native_area(Scene *scene, Rect rect, const View *view)
{
    const NativeMemory *native = &threads_reply(view)->native;
    Rect rest = add_area(
        scene, rect,
        (Area){.id = "native",
               .hue = HUE_ENGINE,
               .title = _("Native interface"),
               .note = is_used(native) ? NULL : _("not used"),
               .help = _("The specification leaves native methods to the implementation. JNI is "
                         "the usual way to write them.\n\n"
                         "In HotSpot and here, a direct buffer's bytes lie outside the heap, and "
                         "are freed only after the buffer is collected. An object with a JNI "
                         "global reference is never collected.\n\n"
                         "jvmscope counts the references of your own libraries. It cannot see "
                         "what they take with malloc.")});
    if (!is_used(native))
        return;
    add_fact(scene, &rest, "native/libraries", _("libraries"),
             native->libraries.count ? scene_take(scene, items_joined(native->libraries, 4)) : "—");
    add_global_references(scene, &rest, native);
    add_fact(scene, &rest, "native/unsafe", _("memory outside the heap"),
             scene_size(scene, native->unsafe_bytes));

    gint64 used = native->direct_used, most = native->direct_max;
    double fraction = most > 0 ? (double)used / (double)most : 0;
    /* Translators: their number, then their bytes and the most that is allowed. */
    const char *label = scene_format(scene, _("%s direct buffers · %s of %s"),
                                     scene_count(scene, native->direct_buffers),
                                     scene_size(scene, used), scene_size(scene, most));
    add_meter(scene, "native/direct", cut_bottom(&rest, ROW_HEIGHT - 1, 0),
              fraction > 0.9 ? HUE_ALERT : HUE_ENGINE, fraction, label)
        ->tooltip = _("-XX:MaxDirectMemorySize sets the limit");
}
